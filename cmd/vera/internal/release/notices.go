package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// goPackage is what `go list -json` says of one. Those of the standard library have no Module.
type goPackage struct {
	Dir, Root string
	Module    *goModule
}

type goModule struct {
	Path, Version, Dir string
	Main               bool
}

// notices gives the licence texts of all that is linked into the target's binary.
func notices(target string) ([]byte, error) {
	listing, err := goTool(target, "list", "-buildvcs=false", "-deps", "-json=Dir,Root,Module", "./cmd/vera")
	if err != nil {
		return nil, err
	}
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return noticesOf(packages)
}

const preface = `Vera is licensed under Apache-2.0; see LICENSE. Its binary also holds the software below, unchanged.
"go mod download MODULE@VERSION" fetches the source of each module.

github.com/klippa-app/go-pdfium embeds a WebAssembly build of PDFium, and gives its licence as Apache-2.0. That module
has no notices for PDFium or for the libraries built into it, so they are not below: see PDFium's own source.
`

// borrowed is the folder in which a module such as gonum keeps the licences of code that it has taken over.
const borrowed = "THIRD_PARTY_LICENSES"

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|unlicense)([-_.][\w.-]*)?$`)

// noticesOf looks in each package's folder and those above it, since code that a module has copied in keeps its own licence.
func noticesOf(packages []goPackage) ([]byte, error) {
	texts := map[string][]byte{}
	for _, p := range packages {
		name, root := "Go", p.Root
		if p.Module != nil {
			if p.Module.Main {
				continue
			}
			name, root = p.Module.Path+" "+p.Module.Version, p.Module.Dir
		}
		paths := licenceFiles(p.Dir, root)
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s, and cannot be passed on without one", name, root)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			texts[name+": "+filepath.ToSlash(path[len(root)+1:])] = bytes.TrimSpace(text)
		}
	}
	all := []byte(preface)
	for _, title := range slices.Sorted(maps.Keys(texts)) {
		all = fmt.Appendf(all, "\n%s\n%s\n\n%s\n", strings.Repeat("=", 78), title, texts[title])
	}
	return all, nil
}

func licenceFiles(dir, root string) (paths []string) {
	for ; len(dir) >= len(root) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir) // the caller fails if nothing is found
		for _, e := range entries {
			if !e.IsDir() && licenceName.MatchString(e.Name()) && filepath.Ext(e.Name()) != ".go" {
				paths = append(paths, filepath.Join(dir, e.Name()))
			}
		}
		entries, _ = os.ReadDir(filepath.Join(dir, borrowed))
		for _, e := range entries {
			paths = append(paths, filepath.Join(dir, borrowed, e.Name()))
		}
	}
	return paths
}
