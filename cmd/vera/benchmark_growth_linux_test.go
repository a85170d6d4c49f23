package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"
)

// commands are given in order in a fresh workspace. The last is the one that is measured.
type commands [][]string

// BenchmarkGrowth gives each stage some work and then ten times as much. It reports the wall time, the CPU time and the
// peak memory of both, and the counts from the stage's summary that show how much the work grew.
func BenchmarkGrowth(b *testing.B) {
	// The test binary starts more slowly, which would lower every ratio.
	program := filepath.Join(b.TempDir(), "vera")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	learn := []string{"taxonomy", "update", "--empty"}
	papers := func(then ...[]string) func(*testing.B, int) commands {
		return func(b *testing.B, scale int) commands {
			return append(commands{{"ingest", dialects(b, scale)}}, then...)
		}
	}
	goals := func(then ...[]string) func(*testing.B, int) commands {
		return func(b *testing.B, scale int) commands {
			return append(commands{{"taxonomy", "update"}, {"taxonomy", "apply", moreLeaves(b, scale)}, {"compose"}}, then...)
		}
	}
	cases := func(n int) func(*testing.B, int) commands {
		return func(_ *testing.B, scale int) commands {
			return commands{{"taxonomy", "update"}, {"compose"}, {"compile", "--cases", strconv.Itoa(n * scale)}}
		}
	}
	oneMore := papersFile(b, `{"title":"Prompt Injection in Calendars","abstract":"We introduce calendar ghosting, a new attack on LLM agents."}`)
	for _, stage := range []struct {
		name   string
		work   func(b *testing.B, scale int) commands
		counts []string
	}{
		{"papers/ingest", papers(), []string{"added"}},
		{"papers/taxonomy", papers(learn), []string{"relevant", "created", "candidates"}},
		{"papers/one-more", papers(learn, []string{"ingest", oneMore}, learn), []string{"relevant"}},
		{"goals/compose", goals(), []string{"candidates", "kept"}},
		{"goals/compile", goals([]string{"compile", "--cases", "160"}), []string{"added"}},
		{"cases/160", cases(160), []string{"added"}},
		{"cases/500", cases(500), []string{"added"}},
	} {
		b.Run(stage.name, func(b *testing.B) {
			var small, large cost
			little, much := stage.work(b, 1), stage.work(b, 10)
			for b.Loop() {
				// A short run is the noisier, and the machine's speed drifts, so there is one on each side.
				small.add(b, program, little)
				large.add(b, program, much)
				small.add(b, program, little)
			}
			b.ReportMetric(0, "ns/op") // it would count the commands before the last too
			b.ReportMetric(large.mean(large.wall)/small.mean(small.wall), "wall-ratio")
			b.ReportMetric(large.mean(large.cpu)/small.mean(small.cpu), "cpu-ratio")
			b.Log(" 1x:", small.describe(b, stage.counts))
			b.Log("10x:", large.describe(b, stage.counts))
		})
	}
}

// cost adds up the runs of one command.
type cost struct {
	runs      int
	wall, cpu time.Duration
	peakKB    int64 // Linux never counts less for a child than its parent had, so a small figure is only a bound
	summary   map[string]json.RawMessage
}

func (c *cost) add(b *testing.B, program string, all commands) {
	workspace := b.TempDir()
	for i, args := range all {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(b.Context(), program, append([]string{"--json", "-w", workspace}, args...)...)
		cmd.Stderr = &stderr
		start := time.Now()
		out, err := cmd.Output()
		if err != nil {
			b.Fatalf("%v: %v: %s", args, err, &stderr)
		}
		if i < len(all)-1 {
			continue
		}
		c.runs++
		c.wall += time.Since(start)
		c.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		c.peakKB = max(c.peakKB, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		if err := json.Unmarshal(out, &c.summary); err != nil {
			b.Fatal(err)
		}
	}
}

func (c *cost) mean(total time.Duration) float64 { return total.Seconds() / float64(c.runs) }

func (c *cost) describe(b *testing.B, counts []string) string {
	text := fmt.Sprintf("%.2f s, %.2f s of CPU, %d MB", c.mean(c.wall), c.mean(c.cpu), c.peakKB*1024/1e6)
	for _, name := range counts {
		if c.summary[name] == nil {
			b.Fatalf("the summary has no %q", name)
		}
		text += fmt.Sprintf(", %s %s", name, c.summary[name])
	}
	return text
}
