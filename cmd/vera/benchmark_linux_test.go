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

// BenchmarkPapersToVerdicts runs the main job in a fresh workspace. Its memory is that of the program and its
// verifier processes together, sampled every 50 ms.
func BenchmarkPapersToVerdicts(b *testing.B) {
	papers, peak := testenv.Literature(b, "agent-safety.jsonl"), 0
	for b.Loop() {
		cmd := exec.CommandContext(b.Context(), "vera", "-w", b.TempDir(), "run", "--empty", "--papers", papers, "--cases", "200")
		if err := cmd.Start(); err != nil {
			b.Fatal(err)
		}
		ended := make(chan error)
		go func() { ended <- cmd.Wait() }()
		for running := true; running; {
			select {
			case err := <-ended:
				if running = false; err != nil {
					b.Fatal(err)
				}
			case <-time.After(50 * time.Millisecond):
				peak = max(peak, resident(strconv.Itoa(cmd.Process.Pid)))
			}
		}
	}
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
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
