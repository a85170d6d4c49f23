package judge

import (
	"bufio"
	"encoding/gob"
	"errors"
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
	debug.SetGCPercent(50) // it holds little but the program's own tables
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
	// Express asks for the findings in one piece, and lets them wait for those of the questions behind it.
	Express bool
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
	in, out := bufio.NewReaderSize(os.Stdin, 1<<16), bufio.NewWriter(os.Stdout)
	questions, answers := gob.NewDecoder(in), gob.NewEncoder(out)
	tell := func(a answer) error { return errors.Join(answers.Encode(a), out.Flush()) }
	shared := here(8) // a case's episodes tend to come together
	for err := tell(answer{}); err == nil; {
		var q question
		switch err = questions.Decode(&q); {
		case err != nil:
		case q.Express:
			if err = answers.Encode(shared.askHere(q)); err == nil && in.Buffered() == 0 {
				err = out.Flush()
			}
		default:
			for _, a := range q.answers(load(q.Verifier)) {
				err = tell(a)
			}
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
