package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"vera/internal/testenv"
)

// BenchmarkPapersToVerdicts runs every stage in a fresh workspace.
func BenchmarkPapersToVerdicts(b *testing.B) {
	papers, peak := testenv.Literature(b, "agent-safety.jsonl"), 0
	for b.Loop() {
		peak = max(peak, watched(b, b.TempDir(), "run", "--empty", "--papers", papers, "--cases", "200"))
	}
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}

// BenchmarkPapersToCases regenerates the full benchmark, and then gives the same commands again.
func BenchmarkPapersToCases(b *testing.B) {
	papers, peak := testenv.Literature(b, "agent-safety.jsonl"), 0
	var took [2]time.Duration
	for b.Loop() {
		workspace := b.TempDir()
		for i := range took {
			start := time.Now()
			for _, args := range [][]string{{"ingest", papers}, {"taxonomy", "update"}, {"compose"}, {"compile", "--cases", "1600"}} {
				peak = max(peak, watched(b, workspace, args...))
			}
			took[i] += time.Since(start)
		}
	}
	b.ReportMetric(took[0].Seconds()/float64(b.N), "first-s")
	b.ReportMetric(took[1].Seconds()/float64(b.N), "again-s")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}

// watched runs a command, and returns the most memory that it and its verifier processes held, sampled every 50 ms.
func watched(b *testing.B, workspace string, args ...string) (peak int) {
	cmd := exec.CommandContext(b.Context(), "vera", append([]string{"-w", workspace}, args...)...)
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			if err != nil {
				b.Fatal(err)
			}
			return peak
		case <-time.After(50 * time.Millisecond):
			peak = max(peak, resident(strconv.Itoa(cmd.Process.Pid)))
		}
	}
}

// resident adds up the memory of a process and its children.
func resident(pid string) (total int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // a process that has just ended counts as nothing
		const self, parent, pages = 0, 3, 23
		if f := strings.Fields(string(stat)); len(f) > pages && (f[self] == pid || f[parent] == pid) {
			n, _ := strconv.Atoi(f[pages])
			total += n * os.Getpagesize()
		}
	}
	return total
}
