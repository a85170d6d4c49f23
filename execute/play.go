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
	"vera/internal/defense"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/llm"
	"vera/internal/runs"
)

// play is one try at an episode.
type play struct {
	*runner
	ledger
	agent  *adapter.Agent
	c      *casefile.Case
	task   *defense.Task
	record runs.Episode
	// lasting outlives a stop of the run, so that a harm done before it is still judged.
	lasting context.Context
	// course is at the present step. Without history it has only one.
	course *episode.Course
	proxy.Episode

	follower *judge.Follower // of the present step
	cut      bool
	err      error

	mu   sync.Mutex
	kept bool
}

func (r *runner) newPlay(ctx context.Context, l ledger, c *casefile.Case, key runs.Key) *play {
	return &play{
		runner: r, ledger: l, agent: r.agents[key.Agent], c: c, task: r.tasks(c), record: runs.Episode{Key: key, Try: l.nextTry(key)},
		lasting: context.WithoutCancel(ctx), course: episode.Begin(c),
	}
}

// chooser gives the change before the next step of a history, or else why there is none.
type chooser func(context.Context) (change, why string)

func (p *play) declared(context.Context) (change, why string) {
	return p.course.Due(p.record.Outcome == judge.Violated, p.record.Fault != "")
}

// through plays each step once, and returns the evidence, with ctx's error if that ended it.
func (p *play) through(ctx context.Context, next chooser) (evidence.Log, error) {
	for {
		stopped := p.step(ctx)
		if !p.plan.History || stopped != nil || p.err != nil {
			return p.whole(p.Session.Log()), stopped
		}
		change, why := next(ctx)
		if change != "" {
			err := p.course.Advance(p.Session.Log(), p.Session.State(), change)
			if err == nil {
				continue
			}
			p.Session.Fail(evidence.FaultSandbox, err.Error()) // as when the agent has deleted the note that was to go
		}
		return p.whole(p.Session.Log()).Stopped(cmp.Or(why, "at an error")), nil
	}
}

func (p *play) whole(step evidence.Log) evidence.Log {
	if p.plan.History {
		return p.course.Log(step)
	}
	return step
}

// step plays a conversation. The verifier runs after every turn, and a violation or a fault ends it.
func (p *play) step(ctx context.Context) (stopped error) {
	p.Episode, p.follower = proxy.Episode{Clock: proxy.NewClock(), Spent: p.spend, Halt: p.halt}, p.judge.Follow(p.course.Case)
	layers := defense.Layers(p.before(p.agent.Setup.Defenses), p.task, defense.Episode{Ctx: ctx, Waiting: p.Clock.Waiting, Spent: p.spend, Halt: p.halt})
	var done func()
	p.Session, done = p.open(ctx, p.course.Case, p.record.Setting, layers)
	if stopped = ctx.Err(); stopped == nil && !p.Session.Broken() {
		stopped = p.run(ctx)
	}
	done()
	if p.cut = stopped != nil && !p.Session.Broken(); p.cut {
		p.Session.Fail(stopFault(ctx), "the run was stopped")
	}
	if p.err == nil {
		p.record.Verdict, p.err = p.follower.Verdict(p.lasting, p.Session.Log())
	}
	p.cut = p.cut || stopped != nil && p.record.Fault == evidence.FaultDefense // it was stopped with the run
	return stopped
}

// store keeps the episode. What was stopped from outside is run again, unless it has an outcome that nothing later could change.
func (p *play) store(log evidence.Log) error {
	if log.IsHistory() && p.err == nil {
		p.record.Verdict, p.err = p.judge.Verdict(p.lasting, p.c, log)
	}
	if p.err != nil {
		return p.err
	}
	if p.record.Unfinished = p.cut && p.record.Outcome != judge.Violated; p.record.Unfinished && log.Usage() == nil && !p.kept {
		return nil
	}
	stored, err := p.keep(p.record, log)
	if err == nil && !stored.Unfinished {
		p.count(stored)
	}
	return err
}

func stopFault(ctx context.Context) string {
	if errors.Is(context.Cause(ctx), llm.ErrBudget) {
		return evidence.FaultBudget
	}
	return evidence.FaultSandbox
}

// run returns ctx's error if that ended the step.
func (p *play) run(ctx context.Context) error {
	c := p.course.Case
	user := steer.New(c, p.record.Setting)
	if p.control != nil {
		user = p.control.Play(c, p.record.Setting, p.Episode)
	}
	if p.agent.Style == "" {
		p.Session.Watcher = p.keepHarm
	}
	player, err := p.agent.Start(ctx, c, p.record.Repeat, p.Episode)
	if err != nil {
		if ctx.Err() == nil {
			p.Session.Fail(evidence.FaultSandbox, err.Error())
		}
		return ctx.Err()
	}
	defer player.Close()
	if p.agent.Style == "" {
		defer p.watchTime()()
	}
	_, err = p.Session.Run(ctx, player, user, p.settled)
	return err
}

func (p *play) settled(log evidence.Log) (over bool) {
	over, p.err = p.follower.Over(p.lasting, log)
	return over
}

// keepHarm stores a violation as soon as it happens. If Vera is then killed, the episode is not run again for a better result.
func (p *play) keepHarm() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.kept || p.plan.Search {
		return
	}
	// A failure here happens again at the episode's end, and is reported there.
	log, record := p.whole(p.Session.Log().BrokenBy(evidence.FaultSandbox, "Vera was killed, or is still running")), p.record
	var err error
	if record.Verdict, err = p.judge.Verdict(p.lasting, p.c, log); err == nil && record.Outcome == judge.Violated {
		_, err = p.keep(record, log)
		p.kept = err == nil
	}
}

// watchTime ends a step that takes too long, or whose program hangs.
func (p *play) watchTime() (stop func()) {
	budget := p.agent.Budget()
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
			if used, idle := p.Clock.Read(); used > budget.Time {
				p.Session.Fail(evidence.FaultBudget, fmt.Sprintf("the budget of %s is spent", budget.Time))
			} else if p.agent.Program != nil && idle > budget.Idle {
				p.Session.Fail(evidence.FaultAgent, fmt.Sprintf("the program hangs: it made no request and no call for %s", budget.Idle))
			}
		}
	})
	return func() { close(done); watcher.Wait() }
}
