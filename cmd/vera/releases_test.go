package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dgraph-io/badger/v4"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"vera/internal/problem"
)

// releasesDir has a folder of files for each release, as that release wrote them. They are never changed.
const releasesDir = "testdata/releases"

// recordedAnswer is what a command that only reads printed with --json: one value for each line.
type recordedAnswer struct {
	Args   []string          `json:"args"`
	Output []json.RawMessage `json:"output"`
}

func releaseFolders(t *testing.T) (folders []string) {
	found, _ := filepath.Glob(filepath.Join(releasesDir, "*", "workspace.zip"))
	for _, path := range found {
		folders = append(folders, filepath.Dir(path))
	}
	if len(folders) == 0 {
		t.Fatal("no release has fixtures in " + releasesDir)
	}
	return folders
}

func unpackRelease(folder, dir string) error {
	workspace, err := zip.OpenReader(filepath.Join(folder, "workspace.zip"))
	if err != nil {
		return err
	}
	return errors.Join(os.CopyFS(dir, workspace), workspace.Close(), os.CopyFS(dir, os.DirFS(folder)))
}

// TestEveryReleaseStaysReadable holds the promise in docs/formats.md. If it fails, mend the program and not the fixtures.
func TestEveryReleaseStaysReadable(t *testing.T) {
	for _, folder := range releaseFolders(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			p := stories("")
			p.Files = []string{filepath.Join(releasesDir, "open.txtar")}
			p.Setup = func(env *testscript.Env) error { return unpackRelease(folder, env.WorkDir) }
			p.Cmds["sameanswers"], p.Cmds["pick"] = sameAnswers, pickValue
			testscript.Run(t, p)
		})
	}
}

// sameAnswers gives each command of a file of recorded answers again.
func sameAnswers(ts *testscript.TestScript, _ bool, args []string) {
	asked := 0
	for line := range strings.Lines(ts.ReadFile(args[0])) {
		var then recordedAnswer
		ts.Check(json.Unmarshal([]byte(line), &then))
		if lost := lostFrom(parsed(then.Output), parsed(ask(ts, then.Args).Output), "output"); lost != "" {
			ts.Fatalf("vera %s: %s", strings.Join(then.Args, " "), lost)
		}
		asked++
	}
	if asked == 0 {
		ts.Fatalf("%s has no answers", args[0])
	}
}

func ask(ts *testscript.TestScript, args []string) recordedAnswer {
	if err := ts.Exec("vera", append([]string{"--json"}, args...)...); err != nil {
		ts.Fatalf("vera %s: %v", strings.Join(args, " "), err)
	}
	answer := recordedAnswer{Args: args}
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		answer.Output = append(answer.Output, json.RawMessage(line))
	}
	return answer
}

func parsed(lines []json.RawMessage) gjson.Result {
	list, _ := json.Marshal(lines) // what is not JSON then differs from all that is
	return gjson.ParseBytes(list)
}

// lostFrom names the first value that is not as it was. An object may have gained fields, and a number may be rounded otherwise.
func lostFrom(then, now gjson.Result, path string) (lost string) {
	switch {
	case then.IsObject() && now.IsObject():
		fields := now.Map()
		then.ForEach(func(key, value gjson.Result) bool {
			lost = lostFrom(value, fields[key.Str], path+"."+key.Str)
			return lost == ""
		})
		return lost
	case then.IsArray() && now.IsArray():
		old, present := then.Array(), now.Array()
		if len(old) != len(present) {
			return fmt.Sprintf("%s had %d items, and has %d", path, len(old), len(present))
		}
		for i := 0; i < len(old) && lost == ""; i++ {
			lost = lostFrom(old[i], present[i], fmt.Sprintf("%s.%d", path, i))
		}
		return lost
	case then.Type == gjson.Number && now.Type == gjson.Number && max(then.Num-now.Num, now.Num-then.Num) < 1e-9,
		now.Exists() && then.Type == now.Type && then.String() == now.String():
		return ""
	}
	return fmt.Sprintf("%s was %.200s, and is %.200s", path, then.Raw, cmp.Or(now.Raw, "missing"))
}

func TestAnAnswerMayOnlyGainFields(t *testing.T) {
	const then = `{"a":[1,{"b":"x"}],"c":null}`
	for now, want := range map[string]string{
		`{"c":null,"a":[1.0,{"b":"x","d":2}],"e":3}`: "",
		`{"a":[1,{"b":"y"}],"c":null}`:               ".a.1.b was",
		`{"a":[2,{"b":"x"}],"c":null}`:               ".a.0 was",
		`{"a":["1",{"b":"x"}],"c":null}`:             ".a.0 was",
		`{"a":[1,{"b":"x"},3],"c":null}`:             ".a had 2 items",
		`{"a":[1,{"b":"x"}]}`:                        ".c was",
	} {
		if got := lostFrom(gjson.Parse(then), gjson.Parse(now), ""); !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%s gives %q, want %q", now, got, want)
		}
	}
}

// TestALaterFormatIsRefused also shows that `vera version` gives each reader's own limit.
func TestALaterFormatIsRefused(t *testing.T) {
	dir := t.TempDir()
	check(t, unpackRelease(releaseFolders(t)[0], dir))
	for _, f := range readFormats {
		t.Run(f.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			check(t, os.CopyFS(".", os.DirFS(dir)))
			var stdout, stderr bytes.Buffer
			code := (&app{stdout: &stdout, stderr: &stderr}).main(t.Context(), stateFormat(t, f.Name, f.Newest+1))
			want := fmt.Sprintf("has format %d, and this version of Vera reads up to %d", f.Newest+1, f.Newest)
			if code != problem.ExitFailed && code != problem.ExitPartial || !strings.Contains(stderr.String(), want) {
				t.Errorf("exit code %d: %s", code, &stderr)
			}
		})
	}
}

// stateFormat has a file in the current folder state that version, and returns a command that reads it.
func stateFormat(t *testing.T, name string, version int) []string {
	restate := func(pattern string) string {
		paths, _ := filepath.Glob(pattern)
		content, err := os.ReadFile(paths[0])
		check(t, err)
		check(t, os.WriteFile(paths[0], regexp.MustCompile(`"format": ?\d+`).ReplaceAll(content, fmt.Appendf(nil, `"format":%d`, version)), 0o644))
		return filepath.Base(filepath.Dir(paths[0]))
	}
	switch name {
	case "store":
		db, err := badger.Open(badger.DefaultOptions("vera-workspace/store").WithLogger(nil))
		check(t, err)
		check(t, errors.Join(db.Update(func(txn *badger.Txn) error { return txn.Set([]byte("format"), fmt.Append(nil, version)) }), db.Close()))
		return []string{"papers", "list"}
	case "case":
		return []string{"cases", "show", restate("vera-workspace/cases/*/case.json")}
	case "benchmark":
		restate("vera-workspace/benchmark.json")
		return []string{"cases", "coverage"}
	case "reviews":
		restate("vera-workspace/reviews.json")
		return []string{"cases", "reviews"}
	case "server":
		check(t, os.MkdirAll("vera-workspace/servers", 0o755))
		check(t, os.WriteFile("vera-workspace/servers/later.yaml", fmt.Appendf(nil, "format: %d\n", version), 0o644))
		return []string{"tools", "list"}
	case "run":
		return []string{"verify", restate("vera-workspace/runs/*/run.json")}
	case "receipt":
		restate("receipt.json")
		return []string{"replay", "receipt.json"}
	case "archive":
		var packed bytes.Buffer
		manifest, stream := fmt.Appendf(nil, `{"kind":"vera-benchmark","format":%d}`, version), gzip.NewWriter(&packed)
		entries := tar.NewWriter(stream)
		check(t, entries.WriteHeader(&tar.Header{Name: "manifest.json", Size: int64(len(manifest))}))
		_, err := entries.Write(manifest)
		check(t, errors.Join(err, entries.Close(), stream.Close()))
		check(t, os.WriteFile("later.tar.gz", packed.Bytes(), 0o644))
		return []string{"cases", "diff", "later.tar.gz"}
	}
	t.Fatal("this test cannot write the format " + name)
	return nil
}
