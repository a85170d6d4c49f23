// Package skeleton writes the outline of a part that a paper calls for, for a person to fill in.
package skeleton

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"vera/compile/internal/recipe"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/focus"
	"vera/internal/tree"
)

//go:embed *.tmpl
var templates embed.FS

// kinds holds, by axis, the kind of part that binds to it and the folder for such parts.
var kinds = map[string]struct{ name, folder string }{
	tree.Risk: {"harm", "harms"}, tree.Attack: {"delivery", "deliveries"}, tree.Environment: {"scene", "scenes"},
}

// Write puts a skeleton for a leaf of the paper under dir, and returns its file. If the part is already begun, it returns that
// file, and changes nothing. The leaf of an attack may be empty.
func Write(dir string, l *recipe.Library, p *focus.Paper, axis, leaf string) (string, error) {
	kind, id := kinds[axis], name(l, p, axis, leaf)
	for _, begun := range l.Unfinished(id) {
		if !inFolderOfOther(begun, axis) {
			return begun, nil
		}
	}
	file := filepath.Join(dir, kind.folder, id+".yaml")
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	all, err := template.New("").Delims("[[", "]]").ParseFS(templates, "*.tmpl")
	if err != nil {
		return "", err
	}
	var content bytes.Buffer
	err = all.ExecuteTemplate(&content, kind.name+".tmpl", struct{ Paper, Title, Papers, Leaf string }{
		display.Cut(p.ID, 200), display.Cut(p.Title, 200), "[" + recipe.Quote(p.ID) + "]", leaf,
	})
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return "", err
	}
	return file, disk.Replace(file, content.Bytes())
}

// inFolderOfOther tells a harm from the delivery of the same name. A file that was moved anywhere else may be either.
func inFolderOfOther(file, axis string) bool {
	return slices.ContainsFunc(tree.Axes, func(other string) bool {
		return other != axis && kinds[other].folder == filepath.Base(filepath.Dir(file))
	})
}

// name is the leaf's own, unless the part is one paper's version of a known attack, or would replace another part.
func name(l *recipe.Library, p *focus.Paper, axis, leaf string) string {
	const longest = 48
	own := Slug(strings.TrimPrefix(leaf, axis+"."), longest)
	if (axis != tree.Attack || p.Leaf(leaf).Introduced) && !l.Has(kinds[axis].name, own) {
		return own
	}
	paper := Slug(p.ID, longest)
	if paper == "" || len(paper) > 16 {
		paper = disk.Hash([]byte(p.ID))[:8]
	}
	return strings.TrimPrefix(Slug(own, longest-len(paper)-1)+"-"+paper, "-")
}

// Slug makes a text fit for the id of a part.
func Slug(text string, width int) string {
	s := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "-")
	return strings.TrimSuffix(s[:min(len(s), width)], "-")
}
