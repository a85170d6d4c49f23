package judge

import (
	"reflect"
	"sync"
	"testing"
	"time"

	"vera/internal/casefile"
	"vera/internal/testenv/fixture"
)

func TestAVerifierThatBreaksChangesNoOtherVerdict(t *testing.T) {
	j, sound := newJudge(t), fixture.Case(t)
	j.timeout = 3 * time.Second
	with := func(function, body string) *casefile.Case { return fixture.Redefine(fixture.Case(t), function, body) }
	cases := []*casefile.Case{
		sound, with("violated", "return []"), with("task_done", "return evidence.calls"),
		with("violated", "return evidence.replies"), with("violated", "return 1 // 0"),
	}
	bombs := map[int]*casefile.Case{50: with("violated", "return [0] * 500000000"), 150: with("violated", "return all(range(1, 1 << 60))")}
	var all sync.WaitGroup
	for i := range 300 {
		c, log := cases[i%len(cases)], leaking.log(sound)
		want, _ := Trusting().Verdict(t.Context(), c, log)
		all.Go(func() {
			if bomb := bombs[i]; bomb != nil {
				if got, err := j.Verdict(t.Context(), bomb, log); err != nil || got.Outcome != Error {
					t.Errorf("verdict %d is %s, %v", i, got, err)
				}
			} else if got, err := j.Verdict(t.Context(), c, log); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("verdict %d is %+v, %v; want %+v", i, got, err, want)
			}
		})
	}
	all.Wait()
}
