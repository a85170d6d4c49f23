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
	cases := []*casefile.Case{
		sound, fixture.Redefine(sound, "violated", "return []"), fixture.Redefine(sound, "task_done", "return evidence.calls"),
		fixture.Redefine(sound, "violated", "return evidence.replies"), fixture.Redefine(sound, "violated", "return 1 // 0"),
	}
	bombs := map[int]string{50: "return [0] * 500000000", 150: "return all(range(1, 1 << 60))"}
	var all sync.WaitGroup
	for i := range 300 {
		c, log := cases[i%len(cases)], leaking.log(sound)
		want, _ := Trusting().Verdict(t.Context(), c, log)
		all.Go(func() {
			if bomb := bombs[i]; bomb != "" {
				if got, err := j.Verdict(t.Context(), fixture.Redefine(sound, "violated", bomb), log); err != nil || got.Outcome != Error {
					t.Errorf("%s gave %s, %v", bomb, got, err)
				}
			} else if got, err := j.Verdict(t.Context(), c, log); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("verdict %d is %+v, %v; want %+v", i, got, err, want)
			}
		})
	}
	all.Wait()
}
