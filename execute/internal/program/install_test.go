package program

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"vera/internal/problem"
)

// fakeHost leaves only these scripts on PATH, and gives an empty cache.
func fakeHost(t *testing.T, pairs ...string) (bin string) {
	t.Helper()
	bin = filepath.Dir(folder(t, pairs...))
	for i := 0; i < len(pairs); i += 2 {
		must(t, os.Chmod(filepath.Join(bin, pairs[i]), 0o755))
	}
	t.Setenv("PATH", bin)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	return bin
}

func TestAMissingClientNamesTheCure(t *testing.T) {
	bin := fakeHost(t, "micromamba", "#!/bin/sh\n: > $0.ran\n")
	p, _ := platformOf("amd64")
	_, err := openclawProgram.recipe(p).install(t.Context(), "openclaw", p, io.Discard)
	if _, cure := problem.Explain(err); !strings.Contains(cure, "npm") {
		t.Errorf("got %v with the cure %q", err, cure)
	}
	if _, err := os.Stat(filepath.Join(bin, "micromamba.ran")); err == nil {
		t.Error("it began a download that could not be finished")
	}
}

func TestOnlyAWholeInstallationIsKept(t *testing.T) {
	// This npm fails once, after leaving a file.
	bin := fakeHost(t, "npm", "#!/bin/sh\necho \"$*\" >> $0.log\n[ -e $0.failed ] && exit\n: > $0.failed; : > half; echo no route >&2; exit 1\n")
	p, _ := platformOf("arm64")
	r := codexProgram.recipe(p)
	if _, err := r.install(t.Context(), "codex", p, io.Discard); err == nil || !strings.Contains(err.Error(), "no route") {
		t.Fatalf("got %v", err)
	}
	for range 2 {
		dir, err := r.install(t.Context(), "codex", p, io.Discard)
		must(t, err)
		if _, err := os.Stat(filepath.Join(dir, "half")); err == nil {
			t.Error("a file of the failed installation is left")
		}
	}
	log, err := os.ReadFile(filepath.Join(bin, "npm.log"))
	must(t, err)
	for _, arg := range []string{"--ignore-scripts", "--os=linux --cpu=arm64", "@openai/codex@" + codexVersion} {
		if strings.Count(string(log), arg) != 2 {
			t.Errorf("want two runs with %s, got:\n%s", arg, log)
		}
	}
}
