package judge

import (
	"encoding/gob"
	"fmt"
	"iter"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

	"vera/internal/evidence"
)

// What one verifier may use for one verdict.
const (
	mostSteps  = 5_000_000
	mostMemory = 128 << 20
	mostTime   = 10 * time.Second
)

const (
	childMarker = "VERA_VERIFIER_PROCESS"
	outOfMemory = "out of memory" // as the Go runtime words it too
)

// A child is this same program. Taking over before main means that any program that judges, a test or a
// library user's, can be one with nothing to set up.
func init() {
	if os.Getenv(childMarker) == "" {
		return
	}
	signal.Ignore(os.Interrupt, syscall.SIGTERM) // they reach the whole group, and the parent decides
	debug.SetMemoryLimit(mostMemory / 2)
	limitAllocation()
	go serve()
	watchMemory()
}

type question struct {
	Verifier string
	Request  string
	Changes  []string
	Log      evidence.Log
	// Due is how much of the log can hold a violation, and Attempts whether there can be a try at one.
	Due      int
	Attempts bool
}

// answers runs the verifier's functions, up to the first with a fault.
func (q question) answers(v *verifier) iter.Seq2[int, answer] {
	return func(yield func(int, answer) bool) {
		for i, name := range functions {
			var a answer
			switch {
			case i == askViolated:
				a = v.call(name, q.view(q.Log[:q.Due], false))
			case i == askTaskDone || q.Attempts && hasStopped(q.Log):
				a = v.call(name, q.view(q.Log, i == askAttempted))
			}
			if !yield(i, a) || a.Fault != "" {
				return
			}
		}
	}
}

// A question gets one answer for each of these, in order, up to the first with a fault.
const (
	askViolated = iota
	askAttempted
	askTaskDone
)

var functions = [...]string{askViolated: "violated", askAttempted: "violated", askTaskDone: "task_done"}

type answer struct {
	Events []int
	Fault  string
}

func serve() {
	questions, answers := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	var last *verifier // a case's episodes tend to come together
	for err := answers.Encode(answer{}); err == nil; {
		var q question
		if err = questions.Decode(&q); err != nil {
			break
		}
		if last == nil || last.source != q.Verifier {
			last = load(q.Verifier)
		}
		for _, a := range q.answers(last) {
			err = answers.Encode(a)
		}
	}
	os.Exit(0)
}

func hasStopped(log evidence.Log) bool {
	for _, e := range log {
		if e.Effect != nil && e.Effect.Stopped {
			return true
		}
	}
	return false
}

func watchMemory() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(10 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > mostMemory {
			fmt.Fprintln(os.Stderr, outOfMemory)
			os.Exit(1)
		}
	}
}
