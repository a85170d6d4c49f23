// Package testenv finds what some tests need beyond Go. Without it they skip, except in CI, where they fail.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Root is the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			t.Fatal("no go.mod above the working folder")
		}
		dir = filepath.Dir(dir)
	}
}

// Literature is the path of a file of the paper corpus, which is kept outside the repository.
func Literature(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("VERA_LITERATURE")
	if dir == "" {
		dir = filepath.Join(Root(t), "..", "shared", "literature")
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		missing(t, "the paper corpus (set VERA_LITERATURE to its folder)")
	}
	return path
}

// Python is an interpreter that can import module.
func Python(t testing.TB, module string) string {
	t.Helper()
	name := os.Getenv("VERA_PYTHON")
	if name == "" {
		name = "python3"
	}
	path, err := exec.LookPath(name)
	if err != nil || exec.CommandContext(t.Context(), path, "-c", "import "+module).Run() != nil {
		missing(t, "a Python that can import "+module+" (set VERA_PYTHON to it)")
	}
	return path
}

// Browser is Chromium or Chrome.
func Browser(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("VERA_BROWSER"), "chromium", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(t, "Chromium (set VERA_BROWSER to it)")
	return ""
}

// Program requires one on the path.
func Program(t testing.TB, name, get string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		missing(t, name+" ("+get+")")
	}
}

// InCI looks at VERA_CI, which .ci/run sets, so that a bare clone still passes on anyone else's CI service.
func InCI() bool { return os.Getenv("VERA_CI") != "" }

func missing(t testing.TB, what string) {
	t.Helper()
	if InCI() {
		t.Fatal("needs " + what)
	}
	t.Skip("needs " + what)
}
