package sandbox

import (
	"fmt"
	"os/exec"
	"testing"
	"time"
)

// BenchmarkOverhead sets a container's whole life beside a bare docker run, turn by turn so that both meet the same load.
func BenchmarkOverhead(b *testing.B) {
	e := testEngine(b)
	var ours, bare time.Duration
	for b.Loop() {
		began := time.Now()
		box, err := e.Start(b.Context(), Spec{Image: testImage})
		check(b, err)
		check(b, box.Put(b.Context(), text("a", "one")))
		_, err = box.Run(b.Context(), Command{Args: []string{"true"}})
		check(b, err)
		check(b, box.Close())
		ours += time.Since(began)

		began = time.Now()
		check(b, exec.CommandContext(b.Context(), "docker", "run", "--rm", "--network=none", testImage, "true").Run())
		bare += time.Since(began)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.Seconds()*1000/float64(b.N), "sandbox-ms")
	b.ReportMetric(bare.Seconds()*1000/float64(b.N), "docker-run-ms")
	b.ReportMetric(float64(ours)/float64(bare), "ratio")
}

func BenchmarkSync(b *testing.B) {
	box, err := testEngine(b).Start(b.Context(), Spec{Image: testImage})
	check(b, err)
	defer func() { check(b, box.Close()) }()
	var files []File
	for i := range 100 {
		files = append(files, File{Path: fmt.Sprintf("%s/%d/%d", Work, i/10, i), Content: make([]byte, 4<<10)})
	}
	check(b, box.Put(b.Context(), files...))
	for b.Loop() {
		check(b, box.Sync(b.Context()))
	}
}
