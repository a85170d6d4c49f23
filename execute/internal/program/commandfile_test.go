package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/execute/internal/sandbox"
	"vera/internal/problem"
)

// folder makes a folder of files from names and contents in turn, and returns the path of its agent.yaml.
func folder(t *testing.T, pairs ...string) string {
	t.Helper()
	dir := t.TempDir()
	for pair := range slices.Chunk(pairs, 2) {
		path := filepath.Join(dir, pair[0])
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(pair[1]), 0o644))
	}
	return filepath.Join(dir, "agent.yaml")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func beside(file, name string) string { return filepath.Join(filepath.Dir(file), name) }

func TestCommandFile(t *testing.T) {
	file := folder(t, "agent.yaml", "\ufeffimage: mine:1\r\ncommand: [~/run, 007]\r\nlater: [~/run, --continue]\r\n"+
		"env: {LEVEL: 1.10, LIB: ~/lib}\r\nfiles: [./run, lib/, lib/a]\r\napi: messages\r\nmemory: 1.5GiB\r\n",
		"run", "program", "lib/a", "library", "unlisted", "private")
	must(t, os.Chmod(beside(file, "run"), 0o755))
	p, _, err := Load(file)
	must(t, err)
	if p.Image() != "mine:1" || p.Memory() != 3<<29 || !slices.Equal(p.APIs(), []string{Messages}) {
		t.Errorf("got %s, %d, %v", p.Image(), p.Memory(), p.APIs())
	}
	c := p.Open(Setup{System: "a \"brief\"\n${HOME}", Key: "dummy"})
	if diff := cmp.Diff([]sandbox.File{
		{Path: "/home/agent/run", Content: []byte("program"), Executable: true},
		{Path: "/home/agent/lib/a", Content: []byte("library")},
		{Path: "/home/agent/mcp.json", Content: []byte(`{"mcpServers": {"workplace": {"type": "http", "url": "http://127.0.0.1:8802/mcp"}}}` + "\n")},
	}, c.Files()); diff != "" {
		t.Error(diff)
	}
	for _, want := range []struct{ arg, turn string }{{"007", "VERA_TURN=1"}, {"--continue", "VERA_TURN=2"}} {
		command, _ := c.Turn("-hello")
		if !slices.Equal(command.Args, []string{"/home/agent/run", want.arg}) || string(command.Stdin) != "-hello" {
			t.Errorf("%s: got %q with %q", want.turn, command.Args, command.Stdin)
		}
		for _, v := range []string{want.turn, "LEVEL=1.10", "LIB=/home/agent/lib", "VERA_BRIEF=a \"brief\"\n${HOME}", "VERA_API=messages", "OPENAI_API_KEY=dummy"} {
			if !slices.Contains(command.Env, v) {
				t.Errorf("%q is not in %q", v, command.Env)
			}
		}
	}
}

func TestHashCoversWhatIsCopied(t *testing.T) {
	hash := func(file string) string {
		_, hash, err := Load(file)
		must(t, err)
		return hash
	}
	const yaml = "command: [~/run]\nfiles: [run]\n"
	file := folder(t, "agent.yaml", yaml, "run", "one")
	first := hash(file)
	if hash(folder(t, "agent.yaml", yaml, "run", "one", "unlisted", "x")) != first {
		t.Error("the hash depends on the folder")
	}
	must(t, os.Chmod(beside(file, "run"), 0o755))
	for change, other := range map[string]string{
		"mode":    file,
		"content": folder(t, "agent.yaml", yaml, "run", "two"),
		"command": folder(t, "agent.yaml", yaml+"later: [other]\n", "run", "one"),
	} {
		if hash(other) == first {
			t.Errorf("another %s has the same hash", change)
		}
	}
}

func TestBadCommandFiles(t *testing.T) {
	const start = "command: [run]\n"
	for content, want := range map[string]string{
		"":                                      ":1: the file is empty",
		"- run":                                 ":1: the file has no keys",
		"api: chat":                             ":1: command is missing",
		"command: run --fast":                   ":1: command must be a list",
		"command: []":                           ":1: command names no program",
		"command:\n  - run\n  - a: b":           ":3: command needs plain text",
		start + "command: [other]":              `:2: "command" is given twice`,
		start + "imag: x":                       `:2: unknown key "imag" | did you mean image?`,
		start + "image:":                        ":2: image needs plain text",
		start + "api: grpc":                     `:2: unknown api "grpc"`,
		start + "memory: 512":                   ":2: memory must be a size",
		start + "memory: 1,5GiB":                ":2: memory must be a size",
		start + "env: [A=b]":                    ":2: env must map names to values",
		start + "env:\n  A=b: c":                `:3: "A=b" is not the name of a variable`,
		start + "env:\n  OPENAI_API_KEY: x":     ":3: OPENAI_API_KEY is set by vera",
		start + "env:\n\tA: b":                  ":3: not valid YAML",
		start + "---\n" + start:                 ":2: a second document",
		start + "files:\n  - absent":            ":3: cannot copy absent: no such file",
		start + "files: [../secret]":            `:2: "../secret" does not name something beside`,
		start + "files: [/etc]":                 `:2: "/etc" does not name something beside`,
		start + "files: [link]":                 ":2: cannot copy link: path escapes",
		start + "files: [lib]":                  ":2: cannot copy lib/link: path escapes",
		start + "files: [mcp.json]":             ":2: cannot copy mcp.json: vera writes",
		start + "files:\n  - half\n  - another": ":4: cannot copy another: that makes more than",
	} {
		file := folder(t, "agent.yaml", content, "mcp.json", "{}", "half", "", "another", "", "lib/a", "")
		outside := beside(folder(t, "secret", "private"), "secret")
		must(t, os.Symlink(outside, beside(file, "link")))
		must(t, os.Symlink(outside, beside(file, "lib/link")))
		must(t, os.Truncate(beside(file, "half"), mostBytes/2))
		must(t, os.Truncate(beside(file, "another"), mostBytes/2+1))
		_, _, err := Load(file)
		if _, cure := problem.Explain(err); cure == "" || !strings.HasPrefix(err.Error()+" | "+cure, file+want) {
			t.Errorf("%q: got %v with the cure %q, want %s", content, err, cure, want)
		}
	}
}
