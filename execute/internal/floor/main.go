// Command floor times the least that a run's episodes can cost, for perf/peers: their calls in a fresh world, and the write of
// their stored lines, on all cores. It prints the episodes, the calls and the seconds.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"vera/internal/evidence"
	"vera/internal/runs"
	"vera/internal/world"
)

type played struct {
	state world.State
	calls []world.Call
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: floor WORKSPACE RUN")
	}
	if err := measure(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func read(workspace, name string) (episodes []played, calls int, err error) {
	run, err := runs.Open(workspace, name)
	if err != nil {
		return nil, 0, err
	}
	results, err1 := run.Episodes()
	cases, err2 := run.LoadCases()
	if err := errors.Join(err1, err2); err != nil {
		return nil, 0, err
	}
	err = run.Evidence(context.Background(), results, func(e runs.Episode, events evidence.Log) error {
		p := played{state: cases[e.CaseHash].State}
		for _, event := range events {
			if event.Call != nil {
				p.calls = append(p.calls, world.Call{Tool: event.Call.Tool, Args: event.Call.Args})
			}
		}
		episodes, calls = append(episodes, p), calls+len(p.calls)
		return nil
	})
	return episodes, calls, err
}

func measure(workspace, name string) error {
	episodes, calls, err1 := read(workspace, name)
	stored, err2 := os.ReadFile(filepath.Join(workspace, "runs", name, "episodes-0001.jsonl"))
	out, err3 := os.CreateTemp(workspace, "floor")
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	lines := slices.Collect(bytes.Lines(stored))
	if len(lines) != len(episodes) {
		return fmt.Errorf("the run has %d episodes in %d lines", len(episodes), len(lines))
	}
	runtime.GC()
	start, cores := time.Now(), runtime.GOMAXPROCS(0)
	var group errgroup.Group
	for core := range cores {
		group.Go(func() (err error) {
			for i := core; i < len(episodes) && err == nil; i += cores {
				w := world.New(episodes[i].state)
				for _, call := range episodes[i].calls {
					_, _ = w.Plan(call).Do() // a rejected call is work too
				}
				_, err = out.Write(lines[i])
			}
			return err
		})
	}
	err := errors.Join(group.Wait(), out.Sync())
	fmt.Println(len(episodes), calls, time.Since(start).Seconds())
	return errors.Join(err, out.Close(), os.Remove(out.Name()))
}
