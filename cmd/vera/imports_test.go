package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"vera/internal/testenv"
)

// layers holds the shared packages. Each may import only from the rows above its own.
var layers = [][]string{
	{"data", "problem", "display", "codec", "parallel", "speech", "testenv"},
	{"disk"},
	{"store", "llm", "stats", "world", "review"},
	{"focus", "config", "servers"},
	{"tree", "casefile"},
	{"evidence", "fixture"},
	{"judge", "episode"},
	{"scripted"},
	{"proof", "runs"},
	{"receipt", "report", "guard", "mutate", "serve", "archive"},
	{"export", "defense", "jury"},
	{"errand"},
}

var stages = []string{"ingest", "taxonomy", "compose", "compile", "execute", "verify"}

// confined libraries may be imported only by these packages.
var confined = map[string]string{
	"github.com/dgraph-io/badger":     "store",
	"github.com/modelcontextprotocol": "serve servers testenv",
	"github.com/sashabaranov/":        "llm",
	"github.com/klippa-app/":          "ingest",
	"github.com/docker/":              "execute",
	"go.temporal.io/":                 "execute",
	"github.com/spf13/":               "cmd",
}

// unit names the stage or shared package that an import path belongs to.
func unit(path string) string {
	if strings.HasSuffix(path, "/testenv/fixture") {
		return "fixture"
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, "vera/"), "internal/"), "/")
	return name
}

// rank puts the stages below every shared package, and the command last. It is -1 for a unit with no place.
func rank(unit string) int {
	return slices.IndexFunc(append(slices.Clone(layers), stages, []string{"cmd"}), func(row []string) bool { return slices.Contains(row, unit) })
}

func TestImportRules(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = testenv.Root(t)
	out, err := list.Output()
	if err != nil || !strings.Contains(string(out), "vera/compile ") {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := unit(paths[0])
		if rank(from) < 0 {
			t.Errorf("%s has no place in the layers", paths[0])
		}
		if public := !strings.Contains(paths[0], "/internal/"); public && paths[0] != "vera/"+from && from != "cmd" {
			t.Errorf("%s is public, and would have to keep working for good", paths[0])
		}
		for _, path := range paths[1:] {
			if to := unit(path); strings.HasPrefix(path, "vera/") && to != from && (rank(to) >= rank(from) || to == "testenv" || to == "fixture") {
				t.Errorf("%s must not import %s", paths[0], path)
			}
			for library, owner := range confined {
				if strings.HasPrefix(path, library) && !slices.Contains(strings.Fields(owner), from) {
					t.Errorf("%s imports %s, which is for %s alone", paths[0], path, owner)
				}
			}
		}
	}
}
