package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

var fixturesOf = flag.String("fixtures-of", "", "keep what TestMakeFixtures makes, as the fixtures of this `release`")

// TestMakeFixtures has this version write what later ones must read. Without -fixtures-of it keeps nothing, and only
// shows that the next release will be able to.
func TestMakeFixtures(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "fixtures")
	if *fixturesOf != "" {
		folder = filepath.Join(releasesDir, *fixturesOf)
	}
	if _, err := os.Stat(folder); err == nil {
		t.Fatalf("%s is there already. A release's fixtures are never replaced: name the new release", folder)
	}
	p := stories("")
	p.Files = []string{filepath.Join(releasesDir, "make.txtar")}
	p.Cmds["pick"], p.Cmds["record"] = pickValue, recordAnswer
	p.Cmds["keep"] = func(ts *testscript.TestScript, _ bool, args []string) { keepFixtures(ts, folder, args) }
	testscript.Run(t, p)
}

// pickValue sets a variable to what a GJSON path finds among the lines of the last output: `pick ID 0.id`.
func pickValue(ts *testscript.TestScript, _ bool, args []string) {
	value := gjson.Get(ts.ReadFile("stdout"), ".."+args[1]).String()
	if value == "" {
		ts.Fatalf("the output has no %s", args[1])
	}
	ts.Setenv(args[0], value)
}

// recordAnswer adds what a command prints to answers.jsonl: `record cases list`.
func recordAnswer(ts *testscript.TestScript, _ bool, args []string) {
	answer := ask(ts, args)
	if len(answer.Output) == 0 {
		ts.Fatalf("there is no answer to record")
	}
	line, err := json.Marshal(answer)
	ts.Check(err)
	appendLines(ts, false, []string{"answers.jsonl", string(line)})
}

// keepFixtures copies the named files to folder, and packs all else that the story has left as workspace.zip.
func keepFixtures(ts *testscript.TestScript, folder string, names []string) {
	work, files := ts.Getenv("WORK"), map[string][]byte{}
	for _, name := range names {
		files[name] = []byte(ts.ReadFile(name))
		ts.Check(os.Remove(ts.MkAbs(name)))
	}
	ts.Check(os.RemoveAll(ts.Getenv("TMPDIR")))
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	ts.Check(errors.Join(archive.AddFS(os.DirFS(work)), archive.Close()))
	files["workspace.zip"] = packed.Bytes()

	ts.Check(filepath.WalkDir(work, func(path string, _ os.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), filepath.Base(filepath.Dir(work))) {
			return errors.New(path + " holds a path of this machine")
		}
		return err
	}))
	ts.Check(os.Mkdir(folder, 0o755))
	for name, content := range files {
		ts.Check(os.WriteFile(filepath.Join(folder, name), content, 0o644))
	}
}
