// Command release builds the release archives from the clean checkout that it is run in. Use it through .ci/release.
//
// One commit and one version of Go give the same bytes on any machine, at any time.
package main

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"vera/internal/disk"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// completionFiles are named as each shell looks for them.
var completionFiles = map[string]string{"bash": "vera.bash", "zsh": "_vera", "fish": "vera.fish", "powershell": "vera.ps1"}

type release struct {
	out, scratch string
	trim         bool
}

func main() {
	var r release
	flag.StringVar(&r.out, "out", "dist", "`folder` for the archives and SHA256SUMS")
	flag.BoolVar(&r.trim, "trimpath", true, "false reuses the build cache of a plain `go build`, and gives bytes that hold this machine's paths")
	flag.Parse()
	if err := r.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func (r release) run(targets []string) (err error) {
	if len(targets) == 0 {
		targets = platforms
	}
	for _, target := range targets {
		if !slices.Contains(platforms, target) {
			return fmt.Errorf("there is no platform %q; name some of %s, or none for all", target, strings.Join(platforms, ", "))
		}
	}
	if old, _ := os.ReadDir(r.out); len(old) > 0 {
		return fmt.Errorf("%s is not empty; remove it, so that two releases do not mix", r.out)
	}
	if r.scratch, err = os.MkdirTemp("", "vera-release-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(r.scratch)) }()

	host, err := r.build(runtime.GOOS + "/" + runtime.GOARCH)
	if err != nil {
		return err
	}
	version, committed, err := stamp(host)
	if err != nil {
		return err
	}
	common, err := commonFiles(host)
	if err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		name, content, err := r.archive(target, version, committed, common)
		if err == nil {
			err = r.write(name, content)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Fprintf(&sums, "%s  %s\n", disk.Hash(content), name)
	}
	return r.write("SHA256SUMS", []byte(sums.String()))
}

func (r release) write(name string, content []byte) error {
	path := filepath.Join(r.out, name)
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	fmt.Println(path)
	return disk.Replace(path, content)
}

func (r release) archive(target, version string, committed time.Time, common []file) (name string, content []byte, err error) {
	binary, err := r.build(target)
	if err != nil {
		return "", nil, err
	}
	program, err := os.ReadFile(binary)
	if err != nil {
		return "", nil, err
	}
	licences, err := notices(target)
	if err != nil {
		return "", nil, err
	}
	files := append([]file{{filepath.Base(binary), 0o755, program}, {"THIRD-PARTY-NOTICES.txt", 0o644, licences}}, common...)
	folder := "vera_" + version + "_" + strings.ReplaceAll(target, "/", "_")
	pack, ending := packTar, ".tar.gz"
	if strings.HasPrefix(target, "windows/") {
		pack, ending = packZip, ".zip"
	}
	var packed bytes.Buffer
	err = pack(&packed, folder, committed, files)
	return folder + ending, packed.Bytes(), err
}

// build returns the path of the target's binary. A second call finds it up to date.
func (r release) build(target string) (string, error) {
	binary := filepath.Join(r.scratch, target, "vera")
	if strings.HasPrefix(target, "windows/") {
		binary += ".exe"
	}
	_, err := goTool(target, "build", "-buildvcs=true", fmt.Sprintf("-trimpath=%t", r.trim), "-ldflags=-s -w", "-o", binary, "./cmd/vera")
	return binary, err
}

// goTool overrides the settings of this machine that would change what is built.
func goTool(target string, args ...string) ([]byte, error) {
	system, arch, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0",
		"GOFLAGS=-mod=readonly", "GOWORK=off", "GOEXPERIMENT=", "GOFIPS140=off")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}

// stamp reads what Go recorded of the checkout, which is also what `vera version` prints.
func stamp(binary string) (version string, committed time.Time, err error) {
	build, err := buildinfo.ReadFile(binary)
	if err != nil {
		return "", committed, err
	}
	settings := map[string]string{}
	for _, s := range build.Settings {
		settings[s.Key] = s.Value
	}
	if settings["vcs.modified"] != "false" {
		return "", committed, errors.New("this is no clean git checkout; run .ci/release, which makes one")
	}
	committed, err = time.Parse(time.RFC3339, settings["vcs.time"])
	return build.Main.Version, committed, err
}

// commonFiles are the same in every archive.
func commonFiles(host string) (files []file, err error) {
	pages, _ := filepath.Glob("docs/*") // the pattern is sound
	for _, path := range append(pages, "LICENSE", "README.md") {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, file{filepath.ToSlash(path), 0o644, content})
	}
	for shell, name := range completionFiles {
		script, err := exec.Command(host, "completion", shell).Output()
		if err != nil {
			return nil, fmt.Errorf("vera completion %s: %w", shell, err)
		}
		files = append(files, file{"completions/" + name, 0o644, script})
	}
	return files, nil
}
