// Package crash disturbs the built program with kills, a full disk and a second command, and compares what it leaves with
// the result of an undisturbed run. Every model and service in it is scripted.
package crash

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"vera/internal/testenv/mirror"
	"vera/internal/testenv/scriptmodel"
)

var (
	rounds  = flag.Int("rounds", 0, "trials of every stage and pair; with 0, a few of them get one")
	seed    = flag.Uint64("seed", 1, "seed of the moments and of the free space")
	program = flag.String("vera", "", "absolute path of the program to test (default: one built from this checkout)")
)

// rig is what all trials share. A workspace remembers its model's host, so there is one.
var rig struct {
	dir    string
	model  *scriptmodel.Server
	mirror *mirror.Server
	env    []string
}

type cleanups []func()

func (c *cleanups) Cleanup(f func()) { *c = append(*c, f) }

func TestMain(m *testing.M) {
	flag.Parse()
	var undo cleanups
	err := setUp(&undo)
	if err == nil {
		m.Run()
	}
	for _, f := range slices.Backward(undo) {
		f()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func setUp(undo *cleanups) (err error) {
	if rig.dir, err = os.MkdirTemp("", "vera-crash-"); err != nil {
		return err
	}
	undo.Cleanup(func() { _ = os.RemoveAll(rig.dir) })
	rig.model, rig.mirror = scriptmodel.Start(undo.Cleanup, answer), mirror.Start(undo)
	rig.mirror.Papers, rig.mirror.Notes, rig.mirror.PageSize = mirror.Papers(6), mirror.Notes(venue, 12), 4
	trap, stop := mirror.Trap(func(format string, args ...any) {
		fmt.Fprintf(os.Stderr, format+"\n", args...)
		os.Exit(1)
	})
	undo.Cleanup(stop)
	rig.env = []string{"OPENAI_BASE_URL=" + rig.model.URL, "HOME=" + rig.dir, "TMPDIR=" + rig.dir, "PATH=" + rig.dir + ":/usr/bin:/bin"}
	for name, value := range trap {
		rig.env = append(rig.env, name+"="+value)
	}
	link := filepath.Join(rig.dir, "vera") // on the path of a shell that follows a cure
	if *program != "" {
		return os.Symlink(*program, link)
	}
	*program = link
	if out, err := exec.CommandContext(context.Background(), "go", "build", "-ldflags=-s -w", "-o", *program, "vera/cmd/vera").CombinedOutput(); err != nil {
		return errors.Join(err, errors.New(string(out)))
	}
	return nil
}

// sample runs a test for each item, or without -rounds for those that are quick. It returns when all have ended.
func sample[T fmt.Stringer](t *testing.T, items []T, quick func(T) bool, trial func(*testing.T, T, *rand.Rand)) {
	dependOnSources(t)
	t.Run("of", func(t *testing.T) {
		for _, item := range items {
			if *rounds == 0 && !quick(item) {
				continue
			}
			t.Run(item.String(), func(t *testing.T) {
				t.Parallel()
				name := fnv.New64()
				_, _ = name.Write([]byte(t.Name())) // a hash takes every write
				random := rand.New(rand.NewPCG(*seed, name.Sum64()))
				for range max(*rounds, 1) {
					trial(t, item, random)
				}
			})
		}
	})
}

// dependOnSources keeps `go test` from reusing a result after the program has changed: it knows only of the files that
// the test itself looks at.
func dependOnSources(t *testing.T) {
	must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && entry.Name()[0] == '.' {
			return fs.SkipDir
		}
		return err
	}))
}

const root = "../../../.."

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
