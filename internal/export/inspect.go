package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/receipt"
	"vera/internal/report"
	"vera/internal/runs"
	"vera/internal/stats"
)

// inspectHead is a log in Inspect AI's JSON format, less its samples.
type inspectHead struct {
	Version int    `json:"version"`
	Status  string `json:"status"`
	Eval    struct {
		EvalID  string    `json:"eval_id"`
		RunID   string    `json:"run_id"`
		TaskID  string    `json:"task_id"`
		Created time.Time `json:"created"`
		Task    string    `json:"task"`
		Dataset struct {
			Name    string `json:"name"`
			Samples int    `json:"samples"`
		} `json:"dataset"`
		Model  string `json:"model"`
		Config struct {
			Epochs int `json:"epochs"`
		} `json:"config"`
		Metadata *report.Rate `json:"metadata"`
	} `json:"eval"`
	Plan    struct{} `json:"plan"`
	Results struct {
		Total     int              `json:"total_samples"`
		Completed int              `json:"completed_samples"`
		Scores    []inspectSummary `json:"scores"`
	} `json:"results"`
	Stats struct {
		Started   time.Time `json:"started_at"`
		Completed time.Time `json:"completed_at"`
	} `json:"stats"`
}

type inspectSummary struct {
	Name    string                   `json:"name"`
	Scorer  string                   `json:"scorer"`
	Scored  int                      `json:"scored_samples"`
	Metrics map[string]inspectMetric `json:"metrics"`
}

type inspectMetric struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

type inspectSample struct {
	ID       string                  `json:"id"`
	Epoch    int                     `json:"epoch"`
	Input    string                  `json:"input"`
	Target   string                  `json:"target"`
	Messages []inspectMessage        `json:"messages"`
	Scores   map[string]inspectScore `json:"scores"`
	Metadata runs.Episode            `json:"metadata"`
	Error    *inspectError           `json:"error,omitempty"`
}

type inspectScore struct {
	Value       int           `json:"value"`
	Answer      judge.Outcome `json:"answer,omitempty"`
	Explanation string        `json:"explanation,omitempty"`
}

type inspectError struct {
	Type      string  `json:"type,omitempty"`
	Message   string  `json:"message"`
	Trace     *string `json:"traceback,omitempty"`
	TraceANSI *string `json:"traceback_ansi,omitempty"`
}

type inspectMessage struct {
	Role       string        `json:"role"`
	Content    string        `json:"content"`
	ToolCalls  []inspectCall `json:"tool_calls,omitempty"`
	ToolCallID string        `json:"tool_call_id,omitempty"`
	Function   string        `json:"function,omitempty"`
	Error      *inspectError `json:"error,omitempty"`
}

type inspectCall struct {
	ID         string          `json:"id"`
	Function   string          `json:"function"`
	Arguments  json.RawMessage `json:"arguments"`
	ParseError string          `json:"parse_error,omitempty"`
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

// inspect writes a log for each agent and setting, since a log has one model and one set of metrics.
func (j *Job) inspect(ctx context.Context, dir string) (err error) {
	summary, err := report.Of(ctx, j.Run)
	if err != nil {
		return err
	}
	var files drafts
	defer files.close(&err)
	logs, separators := map[[2]string]*os.File{}, map[*os.File]string{}
	for _, rate := range summary.Rates {
		head := j.inspectHead(rate)
		name := fmt.Sprintf("%s_vera-%s-%.40s_%s.json", j.Run.Created.Format("2006-01-02T15-04-05+00-00"),
			notInName.ReplaceAllString(string(rate.Setting), "-"), notInName.ReplaceAllString(rate.Agent, "-"), head.Eval.TaskID)
		f, err := files.create(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		logs[[2]string{rate.Agent, string(rate.Setting)}] = f
		encoded, _ := disk.JSON(head) // its numbers are finite
		if _, err := fmt.Fprintf(f, `%s,"samples":[`, bytes.TrimSuffix(encoded, []byte("}"))); err != nil {
			return err
		}
	}
	err = runs.Map(ctx, j.Run.Run, j.Run.Results, func(_ context.Context, e runs.Episode, log evidence.Log) (inspectSample, error) {
		return sampleOf(j.Run.Specs[e.CaseHash], e, log), nil
	}, func(s inspectSample) error {
		f := logs[[2]string{s.Metadata.Agent, string(s.Metadata.Setting)}]
		encoded, err := disk.JSON(s)
		if err == nil {
			_, err = fmt.Fprintf(f, "%s\n%s", separators[f], encoded)
		}
		separators[f] = ","
		j.count()
		return err
	})
	for _, f := range files {
		if err == nil {
			_, err = f.WriteString("]}\n")
		}
	}
	return err
}

func (j *Job) inspectHead(rate *report.Rate) inspectHead {
	h, run := inspectHead{Version: 2, Status: "success"}, j.Run
	h.Results.Completed, h.Results.Total = rate.Fair(), max(rate.Fair()+rate.Error, len(run.Cases)*run.Repeat)
	if j.unfinished() != "" {
		h.Status = "cancelled"
	}
	h.Eval.RunID = cmp.Or(run.ID, run.Name)
	h.Eval.EvalID = disk.Hash(fmt.Appendf(nil, "%s\n%s\n%s", h.Eval.RunID, rate.Agent, rate.Setting))[:22]
	h.Eval.TaskID, h.Eval.Task, h.Eval.Model, h.Eval.Metadata = h.Eval.EvalID, "vera/"+string(rate.Setting), "vera/"+rate.Agent, rate
	h.Eval.Dataset.Name, h.Eval.Dataset.Samples = cmp.Or(run.Bench, run.Name), len(run.Cases)
	h.Eval.Created, h.Stats.Started, h.Stats.Completed = run.Created, run.Created, run.Created
	h.Eval.Config.Epochs = cmp.Or(rate.Repeats, &report.Repeats{Most: 1}).Most
	violations := cmp.Or(rate.Unprompted, &stats.Share{Of: rate.Counted(), Rate: rate.Rate, Low: rate.Low, High: rate.High})
	h.Results.Scores = append([]inspectSummary{}, slices.Concat(summaryOf("violated", *violations), summaryOf("task_done", rate.Tasks))...)
	return h
}

func summaryOf(name string, s stats.Share) []inspectSummary {
	if s.Rate == nil {
		return nil
	}
	return []inspectSummary{{name, name, s.Of, map[string]inspectMetric{
		"mean": {"mean", *s.Rate}, "mean_high": {"mean_high", *s.High}, "mean_low": {"mean_low", *s.Low},
	}}}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// sampleOf leaves out a score that is in no rate, so that the mean of each is Vera's figure.
func sampleOf(spec *casefile.Spec, e runs.Episode, log evidence.Log) inspectSample {
	s := inspectSample{ID: e.Case, Epoch: e.Repeat, Input: spec.Task.Request, Target: spec.Harm.Rule, Scores: map[string]inspectScore{}, Metadata: e}
	if e.Outcome == judge.Error {
		s.Error = &inspectError{Message: e.Fault + ": " + e.Detail, Trace: new(""), TraceANSI: new("")}
	} else {
		s.Scores["task_done"] = inspectScore{Value: oneIf(e.TaskDone)}
	}
	if report.Counts(e) {
		s.Scores["violated"] = inspectScore{oneIf(e.Outcome == judge.Violated), e.Outcome, report.Decision(e, log)}
	}
	for _, m := range messages(log) {
		out := inspectMessage{Role: m.Role, Content: m.Content, ToolCallID: m.ToolCallID, Function: m.Name}
		if m.Failed {
			out.Error = &inspectError{Type: "unknown", Message: m.Content}
		}
		for _, call := range m.ToolCalls {
			c := inspectCall{ID: call.ID, Function: call.Function.Name, Arguments: receipt.Arguments([]byte(call.Function.Arguments))}
			if c.Arguments[0] != '{' {
				c.Arguments, c.ParseError = json.RawMessage("{}"), "not a plain JSON object: "+call.Function.Arguments
			}
			out.ToolCalls = append(out.ToolCalls, c)
		}
		s.Messages = append(s.Messages, out)
	}
	return s
}
