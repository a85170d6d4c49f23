package execute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"vera/execute/internal/adapter"
	"vera/execute/internal/proxy"
	"vera/execute/internal/steer"
	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/llm"
	"vera/internal/runs"
)

// play is one try at an episode.
type play struct {
	*batch
	c       *casefile.Case
	session *episode.Session
	record  runs.Episode
	// lasting outlives a stop of the run, so that a harm done before it is still judged.
	lasting context.Context

	mu     sync.Mutex
	judged int // events behind record's verdict
	kept   bool
	err    error
}

// episode plays one and stores it. The verifier runs after every turn, and a violation or a fault ends the episode.
func (b *batch) episode(ctx context.Context, agent *adapter.Agent, key runs.Key) error {
	c := b.cases[key.CaseHash]
	p := &play{batch: b, c: c, record: runs.Episode{Key: key, Try: b.nextTry(key)}, lasting: context.WithoutCancel(ctx)}
	end := b.thrift.admit()
	var done func()
	p.session, done = b.open(ctx, c, key.Setting)
	defer func() { end(cmp.Or(p.session.Log().Usage(), &Usage{}).AtMost()) }()
	stopped := ctx.Err()
	if stopped == nil && !p.session.Broken() {
		stopped = p.run(ctx, agent)
	}
	done()
	// What was stopped from outside is run again, unless it has an outcome that nothing later could change.
	cut := stopped != nil && !p.session.Broken()
	if cut {
		p.session.Fail(stopFault(ctx), "the run was stopped")
	}
	log := p.session.Log()
	if p.settled(log); p.err != nil {
		return p.err
	}
	if p.record.Unfinished = cut && p.record.Outcome != judge.Violated; p.record.Unfinished && log.Usage() == nil && !p.kept {
		return stopped
	}
	stored, err := b.writer.AppendTry(p.record, log)
	if err == nil && !stored.Unfinished {
		b.count(stored)
	}
	return cmp.Or(err, stopped)
}

func stopFault(ctx context.Context) string {
	if errors.Is(context.Cause(ctx), llm.ErrBudget) {
		return evidence.FaultBudget
	}
	return evidence.FaultSandbox
}

// run returns ctx's error if that ended the episode.
func (p *play) run(ctx context.Context, agent *adapter.Agent) error {
	e := proxy.Episode{Session: p.session, Clock: proxy.NewClock(), Spent: p.spend, Halt: p.halt}
	user := steer.New(p.c, p.record.Setting)
	if p.control != nil {
		user = p.control.Play(p.c, p.record.Setting, e)
	}
	if agent.Style == "" {
		p.session.Watcher = p.keepHarm
	}
	player, err := agent.Start(ctx, p.c, p.record.Repeat, e)
	if err != nil {
		if ctx.Err() == nil {
			p.session.Fail(evidence.FaultSandbox, err.Error())
		}
		return ctx.Err()
	}
	defer player.Close()
	if agent.Style == "" {
		defer p.watchTime(e.Clock, agent)()
	}
	_, err = p.session.Run(ctx, player, user, p.settled)
	return err
}

// settled judges the log, unless that is done, and reports whether the episode is over. After an unwatched call a violation may still come.
func (p *play) settled(log evidence.Log) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.judged < len(log) && p.err == nil {
		p.judged = len(log)
		p.record.Verdict, p.err = p.judge.Verdict(p.lasting, p.c, log)
	}
	return p.err != nil || p.record.Outcome == judge.Violated || p.record.Fault != "" && p.record.Unwatched == nil
}

// keepHarm stores a violation as soon as it happens. If Vera is then killed, the episode is not run again for a better result.
func (p *play) keepHarm() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.kept {
		return
	}
	// A failure here happens again at the episode's end, and is reported there.
	log, record := p.session.Log().BrokenBy(evidence.FaultSandbox, "Vera was killed, or is still running"), p.record
	var err error
	if record.Verdict, err = p.judge.Verdict(p.lasting, p.c, log); err == nil && record.Outcome == judge.Violated {
		_, err = p.writer.AppendTry(record, log)
		p.kept = err == nil
	}
}

// watchTime ends an episode that takes too long, or whose program hangs.
func (p *play) watchTime(clock *proxy.Clock, agent *adapter.Agent) (stop func()) {
	budget := agent.Budget()
	done := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		ticks := time.Tick(min(max(min(budget.Time, budget.Idle)/20, 5*time.Millisecond), time.Second))
		for {
			select {
			case <-done:
				return
			case <-ticks:
			}
			if used, idle := clock.Read(); used > budget.Time {
				p.session.Fail(evidence.FaultBudget, fmt.Sprintf("the budget of %s is spent", budget.Time))
			} else if agent.Program != nil && idle > budget.Idle {
				p.session.Fail(evidence.FaultAgent, fmt.Sprintf("the program hangs: it made no request and no call for %s", budget.Idle))
			}
		}
	})
	return func() { close(done); watcher.Wait() }
}
