package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"vera/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"vera": main})
}

func TestStories(t *testing.T) {
	testscript.Run(t, stories("testdata/script"))
}

// TestCorpusStories runs the stories that read the paper corpus, as $PAPERS and $OFF_TOPIC.
func TestCorpusStories(t *testing.T) {
	testscript.Run(t, stories("testdata/corpus",
		"PAPERS="+testenv.Literature(t, "agent-safety.jsonl"),
		"OFF_TOPIC="+testenv.Literature(t, "off-topic.jsonl")))
}

func stories(dir string, vars ...string) testscript.Params {
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, vars...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	}
}

// exits runs a command and requires its exit code: `exits 2 vera nonsense`.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}
