package crash

import (
	"math/rand/v2"
	"syscall"
	"testing"
)

func TestKills(t *testing.T) {
	var sum tally
	quick := among(files, arxiv, learnByModel, composeByModel, compile, executeByModel, export)
	sample(t, stages, quick, func(t *testing.T, s stage, random *rand.Rand) {
		// A command that ends before its moment was not killed, and its trial does not count.
		for range 100 {
			if tr := newTrial(t, s, t.TempDir()); tr.kill(1+random.IntN(3), random) {
				tr.finish(&sum)
				return
			}
		}
		t.Fatal("no kill hit")
	})
	t.Logf("seed %d: %d kills in %d trials; %d of %d requests to the scripted models were repeats",
		*seed, sum.disturbed.Load(), sum.trials.Load(), sum.repeated.Load(), sum.requests.Load())
}

// kill starts the command and kills it, up to so many times in a row. It reports whether a kill hit.
func (t *trial) kill(times int, random *rand.Rand) bool {
	for range times {
		p := disturb(t.T, t.dir, t.command, t.want, random, func(p *process) { _ = p.Process.Kill() }) // it may have ended
		if p.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL {
			t.cut = append(t.cut, p)
			continue
		}
		if p.wait() != 0 && !refusesToRepeat(p) {
			t.Fatalf("after %v\n%v", t.cut, p)
		}
		t.whole = append(t.whole, p)
		break
	}
	return len(t.cut) > 0
}
