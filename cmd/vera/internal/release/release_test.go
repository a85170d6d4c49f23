package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestArchivesDependOnNeitherOrderNorTimeZone(t *testing.T) {
	program, page := file{"vera", 0o755, []byte("program")}, file{"docs/a.md", 0o644, []byte("page")}
	when := time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC)
	packed := func(pack func(io.Writer, string, time.Time, []file) error) *bytes.Reader {
		var first, second bytes.Buffer
		must(t, pack(&first, "v", when, []file{program, page}))
		must(t, pack(&second, "v", when.In(time.FixedZone("east", 7200)), []file{page, program}))
		if !bytes.Equal(first.Bytes(), second.Bytes()) {
			t.Error("the same files gave two archives")
		}
		return bytes.NewReader(first.Bytes())
	}

	stream, err := gzip.NewReader(packed(packTar))
	must(t, err)
	entries := tar.NewReader(stream)
	for _, want := range []file{page, program} {
		header, err := entries.Next()
		must(t, err)
		content, _ := io.ReadAll(entries)
		if header.Name != "v/"+want.name || header.Mode != int64(want.mode) || !header.ModTime.Equal(when) || !bytes.Equal(content, want.content) {
			t.Errorf("the tar file has %+v with %q", header, content)
		}
	}

	content := packed(packZip)
	zipped, err := zip.NewReader(content, content.Size())
	must(t, err)
	if got, err := fs.ReadFile(zipped, "v/vera"); string(got) != "program" || len(zipped.File) != 2 {
		t.Errorf("the zip file has %d entries, and the program is %q: %v", len(zipped.File), got, err)
	}
}

func TestNoticesHaveTheLicencesOfWhatIsLinked(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, fstest.MapFS{
		"lib/LICENSE.md":               {Data: []byte("of the module")},
		"lib/copied/COPYING":           {Data: []byte("of copied code")},
		"lib/copied/notice.go":         {Data: []byte("source")},
		"lib/unused/LICENSE":           {Data: []byte("of unlinked code")},
		"lib/THIRD_PARTY_LICENSES/old": {Data: []byte("of ported code")},
		"bare/a.go":                    {},
		"LICENSE":                      {Data: []byte("of a neighbour")},
	}))
	in := func(module, folder string) goPackage {
		return goPackage{Dir: filepath.Join(dir, module, folder), Module: &goModule{Path: module, Version: "v1", Dir: filepath.Join(dir, module)}}
	}
	all, err := noticesOf([]goPackage{in("lib", "copied"), in("lib", "")})
	must(t, err)
	got := strings.ReplaceAll(strings.TrimPrefix(string(all), preface), "=", "")
	if want := "\n\nlib v1: LICENSE.md\n\nof the module\n\n\nlib v1: THIRD_PARTY_LICENSES/old\n\nof ported code\n\n\nlib v1: copied/COPYING\n\nof copied code\n"; got != want {
		t.Errorf("the notices are %q, want %q", got, want)
	}
	if _, err := noticesOf([]goPackage{in("bare", "")}); err == nil || !strings.Contains(err.Error(), "bare v1 has no licence") {
		t.Errorf("a module with no licence gave %v", err)
	}
}
