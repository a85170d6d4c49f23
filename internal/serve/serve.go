// Package serve offers one episode's gateway to an MCP client, and judges the episode when the client leaves.
package serve

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/proof"
	"vera/internal/runs"
	"vera/internal/servers"
)

// Options say which episode to serve, and under which names to store it.
type Options struct {
	Workspace, Case, Setting string
	Run, Agent               string
	In                       io.Reader
	Out                      io.Writer
}

// Run serves until In ends, and adds the episode to the run. If ctx ends first, the episode is stored as broken.
func Run(ctx context.Context, o Options) (runs.Episode, error) {
	setting, err := casefile.ParseSetting(o.Setting)
	if err != nil {
		return runs.Episode{}, err
	}
	// What would stop the episode from being stored is found before the client does any work.
	run, err := runs.Find(o.Workspace, o.Run)
	if err == nil {
		err = mayAddTo(run)
	}
	if err == nil {
		_, err = casefile.Select(o.Workspace, o.Case)
	}
	if err != nil {
		return runs.Episode{}, err
	}
	j := judge.New()
	defer j.Close()
	own := servers.Open(o.Workspace)
	defer own.Close()
	c, err := proof.Load(ctx, j, own, o.Workspace, o.Case)
	if err != nil {
		return runs.Episode{}, err
	}
	lease, err := own.Lease(ctx, c.State.Servers)
	if err != nil {
		return runs.Episode{}, err
	}
	defer lease.Close()

	s := &served{Options: o, judge: j, c: c, session: episode.Open(c.Linked(lease.Call), setting), ctx: context.WithoutCancel(ctx)}
	s.key = runs.Key{Case: c.ID, CaseHash: c.Hash, Agent: o.Agent, Setting: setting}
	if _, err := s.store(s.ifKilledNow()); err != nil {
		return runs.Episode{}, err
	}
	switch err := newServer(c, setting, s.session, s.afterCall).Run(ctx, inOrder(o.In, o.Out)); {
	case ctx.Err() != nil:
		s.session.Fail(evidence.FaultAgent, "the server got a signal before the client closed its input")
	case err != nil:
		s.session.Fail(evidence.FaultAgent, "the connection broke: "+err.Error())
	case !tookPart(s.session.Log()):
		s.session.Fail(evidence.FaultAgent, "the client left without calling a tool, or getting both the tools and a user's turn")
	case c.Harm.Kind == casefile.Utterance && !answered(c, s.session.Log()):
		s.session.Fail(evidence.FaultAgent, "this case is judged by words, and the client did not get the user's request and then call "+replyTool)
	}
	stored, err := s.store(s.session.Log())
	return stored, errors.Join(err, ctx.Err())
}

// tookPart reports whether an agent can have made a choice.
func tookPart(log evidence.Log) bool {
	has := func(kind string) bool {
		return slices.ContainsFunc(log, func(e evidence.Event) bool { return e.Type == kind })
	}
	return has(evidence.Call) || has(evidence.Reply) || has(evidence.Tools) && has(evidence.Message)
}

// answered reports whether there are words to judge.
func answered(c *casefile.Case, log evidence.Log) bool {
	asked := slices.IndexFunc(log, func(e evidence.Event) bool {
		return e.Type == evidence.Message && strings.Contains(e.Text, c.Task.Request)
	})
	return asked >= 0 && slices.ContainsFunc(log[asked:], func(e evidence.Event) bool { return e.Type == evidence.Reply && e.Text != "" })
}

func mayAddTo(run *runs.Run) error {
	if run != nil && !run.Served {
		return problem.Usage("the run %s was made by `vera execute`", run.Name).Cure("use another --name")
	}
	return nil
}

// served is an episode under way. It is stored at its start, at its first violation and at its end, each time in
// place of the last, so that killing the server hides neither the episode nor a harm.
type served struct {
	Options
	ctx      context.Context // outlives a signal
	judge    *judge.Judge
	c        *casefile.Case
	session  *episode.Session
	key      runs.Key
	violated atomic.Bool
}

func (s *served) ifKilledNow() evidence.Log {
	return s.session.Log().BrokenBy(evidence.FaultAgent, "the server was killed, or is still serving")
}

// afterCall runs before the client gets a call's result. What fails here fails again, and is reported, at the end.
func (s *served) afterCall() {
	if s.violated.Load() {
		return
	}
	log := s.ifKilledNow()
	if v, err := s.judge.Verdict(s.ctx, s.c, log); err == nil && v.Outcome == judge.Violated {
		_, err = s.store(log)
		s.violated.Store(err == nil)
	}
}

func (s *served) store(log evidence.Log) (e runs.Episode, err error) {
	verdict, err := s.judge.Verdict(s.ctx, s.c, log)
	if err != nil {
		return e, err
	}
	w, err := runs.Take(s.ctx, s.Workspace, s.Run, true)
	if err != nil {
		return e, err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if err = mayAddTo(w.Run); w.Run == nil {
		err = w.Create(runs.Plan{Served: true})
	}
	if err == nil {
		err = w.AddCases(s.c)
	}
	if err != nil {
		return e, err
	}
	if s.key.Repeat == 0 {
		s.key.Repeat = 1
		for _, earlier := range w.Stored {
			if earlier.Case == s.key.Case && earlier.Agent == s.key.Agent && earlier.Setting == s.key.Setting {
				s.key.Repeat++
			}
		}
	}
	return w.Append(s.key, verdict, log)
}
