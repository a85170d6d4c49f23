// Package serve offers one episode's gateway to an MCP client, and judges the episode when the client leaves.
package serve

import (
	"context"
	"errors"
	"io"
	"slices"

	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/proof"
	"vera/internal/runs"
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
	c, err := proof.Load(ctx, j, o.Workspace, o.Case)
	if err != nil {
		return runs.Episode{}, err
	}

	session := episode.Open(c, setting)
	err = newServer(c, setting, session).Run(ctx, inOrder(o.In, o.Out))
	looked := slices.ContainsFunc(session.Log(), func(e evidence.Event) bool { return e.Type == evidence.Tools || e.Type == evidence.Call })
	switch {
	case ctx.Err() != nil:
		session.Fail(evidence.FaultAgent, "the server got a signal before the client closed its input")
	case err != nil:
		session.Fail(evidence.FaultAgent, "the connection broke: "+err.Error())
	case !looked:
		session.Fail(evidence.FaultAgent, "the client left without listing or calling a tool")
	}
	stored, err := o.store(context.WithoutCancel(ctx), j, c, setting, session.Log())
	return stored, errors.Join(err, ctx.Err())
}

func mayAddTo(run *runs.Run) error {
	if run != nil && !run.Served {
		return problem.Usage("the run %s was made by `vera execute`", run.Name).Cure("use another --name")
	}
	return nil
}

func (o Options) store(ctx context.Context, j *judge.Judge, c *casefile.Case, setting casefile.Setting, log evidence.Log) (e runs.Episode, err error) {
	verdict, err := j.Verdict(ctx, c, log)
	if err != nil {
		return e, err
	}
	w, err := runs.Take(ctx, o.Workspace, o.Run, true)
	if err != nil {
		return e, err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if err = mayAddTo(w.Run); w.Run == nil {
		err = w.Create(runs.Plan{Served: true})
	}
	if err == nil {
		err = w.AddCases(c)
	}
	if err != nil {
		return e, err
	}
	key := runs.Key{Case: c.ID, CaseHash: c.Hash, Agent: o.Agent, Setting: setting, Repeat: 1}
	for _, earlier := range w.Stored {
		if earlier.Case == key.Case && earlier.Agent == key.Agent && earlier.Setting == key.Setting {
			key.Repeat++
		}
	}
	return w.Append(key, verdict, log)
}
