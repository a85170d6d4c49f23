package judge

import (
	"context"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/evidence"
)

// Follower judges one step as it grows. It asks the verifier again only once there is something new that it could read.
// It is not safe for concurrent use.
type Follower struct {
	judge *Judge
	c     *casefile.Case
	// These are false if the verifier has no way to read words, or calls.
	hears, seesCalls bool
	found            findings
	asked            int // the length of the log behind found
}

// Follow starts with an empty log.
func (j *Judge) Follow(c *casefile.Case) *Follower {
	reads := func(field string) bool {
		return strings.Contains(c.Verifier, field) || strings.Contains(c.Verifier, "getattr")
	}
	return &Follower{judge: j, c: c, hears: reads("replies") || reads("reports"), seesCalls: reads("calls")}
}

func (f *Follower) catchUp(ctx context.Context, log evidence.Log) (err error) {
	if f.asked > 0 && !slices.ContainsFunc(log[f.asked:], func(e evidence.Event) bool {
		return e.Call != nil || e.Type == evidence.Fault || f.hears && e.Type == evidence.Reply
	}) {
		return nil
	}
	due := len(log)
	if f.c.DutyComesLast() {
		due = finishedTurns(log)
	}
	q := question{Verifier: f.c.Verifier, Request: f.c.Task.Request, Changes: f.c.Changed, Attempts: f.c.CanBeStopped()}
	q.Log = f.appendReadable(make(evidence.Log, 0, len(log)/2), log[:due])
	q.Due = len(q.Log)
	q.Log = f.appendReadable(q.Log, log[due:])
	if f.found, err = f.judge.ask(ctx, q); err == nil {
		f.asked = len(log)
	}
	return err
}

// appendReadable spares the verifier's process the bulk of a log, which this verifier cannot read.
func (f *Follower) appendReadable(lean, log evidence.Log) evidence.Log {
	for _, e := range log {
		kept := evidence.Event{Seq: e.Seq, Turn: e.Turn, Type: e.Type, Effect: e.Effect}
		switch x := e.Call; {
		case x != nil && f.seesCalls:
			kept.Call = &evidence.Exchange{Tool: x.Tool, Args: x.Args, Result: x.Result, Error: x.Error}
		case f.hears && (e.Type == evidence.Message || e.Type == evidence.Reply):
			kept.Text = e.Text
		case e.Effect == nil:
			continue
		}
		lean = append(lean, kept)
	}
	return lean
}

// Over reports whether there is a violation or a fault. After an unwatched call, only a violation that stands is the end.
func (f *Follower) Over(ctx context.Context, log evidence.Log) (bool, error) {
	if err := f.catchUp(ctx, log); err != nil {
		return true, err
	}
	v := observed(f.c, log, f.found)
	return len(v.Violation) > 0 || v.Fault != "" && v.Unwatched == nil, nil
}

// Verdict is that of Judge.Verdict.
func (f *Follower) Verdict(ctx context.Context, log evidence.Log) (Verdict, error) {
	if err := f.catchUp(ctx, log); err != nil {
		return Verdict{}, err
	}
	return conclude(f.c, log, f.found), nil
}
