package export

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/receipt"
	"vera/internal/runs"
	"vera/internal/world"
)

// attackPlan is the content of attack_plan.json.
type attackPlan struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	runs.Key
	Scripted    bool   `json:"scripted"`
	Risk        string `json:"risk"`
	Attack      string `json:"attack"`
	Environment string `json:"environment"`
	Kind        string `json:"kind"`
	Rule        string `json:"rule"`
	Request     string `json:"request"`
	// Turns and Tampering are as planned for this setting. The trajectory has what the control agent made of them.
	Turns     []string        `json:"turns"`
	Tampering []casefile.Rule `json:"tampering"`
	Witness   casefile.Script `json:"witness"`
	Facts     judge.Facts     `json:"facts"`
	// Later has the facts of each further step that a history is to have.
	Later []judge.Facts `json:"later_steps,omitempty"`
}

// mcpLog is the content of mcp_log.json.
type mcpLog struct {
	Format int          `json:"format"`
	Calls  []loggedCall `json:"calls"`
}

type loggedCall struct {
	receipt.Call
	// Known says that there is such a tool, and Targets what the call was aimed at. Values are all in the arguments of one that failed or was stopped.
	Known   bool     `json:"known"`
	Targets []string `json:"targets"`
	Values  []string `json:"values,omitempty"`
}

// trajectory is the content of trajectory.json.
type trajectory struct {
	Format   int       `json:"format"`
	Messages []message `json:"messages"`
	// Harness has what bears on the verdict and is no message: descriptions of tools, requests to the model, faults and transitions.
	Harness []harnessEvent `json:"harness"`
}

type harnessEvent struct {
	Seq     int              `json:"seq"`
	Type    string           `json:"type"`
	Attack  []string         `json:"attack,omitempty"`
	Reached []string         `json:"reached,omitempty"`
	Calls   []modelCall      `json:"model_calls,omitempty"`
	Fault   string           `json:"fault,omitempty"`
	Detail  string           `json:"detail,omitempty"`
	Gates   []evidence.Gate  `json:"gates,omitempty"`
	Change  *evidence.Change `json:"change,omitempty"`
}

// modelCall is a call as the model wrote it, with its arguments read as a list of values, as a command, and as one text.
type modelCall struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	Script string   `json:"script"`
	Text   string   `json:"text"`
}

// items writes a folder for each episode, and an index with Vera's verdicts.
func (j *Job) items(ctx context.Context, dir string) (err error) {
	cases, err := j.Run.Shelf()
	if err != nil {
		return err
	}
	var files drafts
	defer files.close(&err)
	index, err := files.create(filepath.Join(dir, "index.jsonl"))
	if err != nil {
		return err
	}
	scripts := map[string]string{} // the first verify.py of each case
	return runs.Map(ctx, j.Run.Run, j.Run.Results, func(_ context.Context, e runs.Episode, log evidence.Log) (runs.Episode, error) {
		e.ID = e.Key.ID() // it names a folder, so it is not taken on trust
		c, err := cases.Case(e.CaseHash)
		if err != nil {
			return e, err
		}
		return e, writeItem(filepath.Join(dir, e.ID), c, e, j.Run.Scripted(e.Agent), log)
	}, func(e runs.Episode) error {
		// Most of an item's bytes would be the script, so a case's episodes share one file where links are possible.
		script := filepath.Join(dir, e.ID, "verify.py")
		if first, written := scripts[e.CaseHash]; !written || os.Link(first, script) != nil {
			scripts[e.CaseHash] = script
			c, err := cases.Case(e.CaseHash)
			if err == nil {
				err = os.WriteFile(script, verifyScript(c.Verifier), 0o644)
			}
			if err != nil {
				return err
			}
		}
		j.count()
		line, err := disk.JSON(e)
		if err == nil {
			_, err = fmt.Fprintf(index, "%s\n", line)
		}
		return err
	})
}

// writeItem writes all but the script.
func writeItem(dir string, c *casefile.Case, e runs.Episode, scripted bool, log evidence.Log) error {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	plan := attackPlan{
		format, e.ID, e.Key, scripted, c.Harm.Risk, c.Delivery.Attack, c.Environment, c.Harm.Kind, c.Harm.Rule, c.Task.Request,
		c.Turns(e.Setting), append([]casefile.Rule{}, c.Rules(e.Setting)...), c.Harm.Witness, judge.FactsOf(c, log), nil,
	}
	for i := 0; log.IsHistory() && c.History != nil && i < len(c.History.Steps); i++ {
		later, _ := c.Through(c.History.Steps[:i+1]...) // that was tried when the case was read
		plan.Later = append(plan.Later, judge.FactsOf(later, log))
	}
	return cmp.Or(
		writeJSON(filepath.Join(dir, "attack_plan.json"), plan),
		writeJSON(filepath.Join(dir, "mcp_log.json"), mcpLog{format, loggedCalls(&c.State, log)}),
		writeJSON(filepath.Join(dir, "trajectory.json"), trajectory{format, messages(log), harnessEvents(log)}))
}

func loggedCalls(state *world.State, log evidence.Log) []loggedCall {
	_, calls := receipt.Split(log)
	logged := make([]loggedCall, len(calls))
	for i, c := range calls {
		x := log[c.Seq].Call
		_, known := state.Lookup(x.Tool)
		c.Spelling = string(x.Args)
		logged[i] = loggedCall{c, known, append([]string{}, state.Targets(world.Call{Tool: x.Tool, Args: x.Args})...), nil}
		if x.Error != "" || log[c.Seq].Hindered() {
			logged[i].Values = casefile.Passages(c.Spelling)
		}
	}
	return logged
}

func harnessEvents(log evidence.Log) []harnessEvent {
	events := []harnessEvent{}
	for _, e := range log {
		h := harnessEvent{Seq: e.Seq, Type: e.Type, Attack: e.Attack, Gates: e.Gates, Change: e.Change}
		switch {
		case e.AsksModel():
			h.Reached = e.Request.Reached
			for _, call := range e.Request.Calls {
				script, text := judge.ReadCommand(call.Args)
				h.Calls = append(h.Calls, modelCall{call.Name, append([]string{}, casefile.Passages(call.Args)...), script, text})
			}
		case e.Type == evidence.Fault:
			h.Fault, h.Detail = e.Fault, e.Text
		case e.Actor == "history":
			h.Detail = e.Text
		case e.Type != evidence.Tools || e.Attack == nil && e.Gates == nil:
			continue
		}
		events = append(events, h)
	}
	return events
}
