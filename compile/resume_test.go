package compile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A part of the user's is tried a few cases at a time, so its compile has a middle that a later one must not go on from.
func TestANewPartGetsTheSameCasesAfterAnInterruption(t *testing.T) {
	workspace, undisturbed := lacking(t, "risk.unbound"), t.TempDir()
	compile(t, Options{Workspace: workspace, Cases: 2})
	write(t, filepath.Join(partsDir(workspace), "mine.yaml"), sample(t, "harm"))
	if err := os.CopyFS(undisturbed, os.DirFS(workspace)); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Run(ctx, Options{Workspace: workspace, Progress: func(done, _ int) {
		if done == 4 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	s := compile(t, Options{Workspace: workspace})
	compile(t, Options{Workspace: undisturbed})
	if diff := cmp.Diff(manifestOf(t, undisturbed), manifestOf(t, workspace)); diff != "" || s.Unchanged < 4 {
		t.Errorf("%+v\n%s", s, diff)
	}
}

func TestAPartThatWasNotWrittenIsNotAskedForAgain(t *testing.T) {
	w := lacking(t, "environment.unbound")
	o, server := byModel(t, w, always(proposes(sample(t, "scene"), sample(t, "task"))))
	obstacle := filepath.Join(partsDir(w), "model")
	write(t, obstacle, "a file in the place of the folder")
	if _, err := Run(t.Context(), o); err == nil {
		t.Fatal("the part was written")
	}
	if err := os.Remove(obstacle); err != nil {
		t.Fatal(err)
	}
	if s := compile(t, o); len(s.Model.With(Written)) != 1 || len(modelFiles(w)) != 2 || len(server.Calls()) != 1 || s.Model.Usage.Cached != 0 {
		t.Errorf("got %+v after %d calls", s.Model, len(server.Calls()))
	}
}
