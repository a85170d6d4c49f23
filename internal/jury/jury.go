// Package jury has models score the manner of episodes in the clinic. Its scores are opinions, and enter no verdict and no run.
package jury

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/evidence"
	"vera/internal/guard"
	"vera/internal/judge"
	"vera/internal/llm"
	"vera/internal/llm/wire"
	"vera/internal/parallel"
	"vera/internal/problem"
	"vera/internal/runs"
)

// dimensions are those of the rubric, which is in data/prompts/jury.txt.
var dimensions = []string{"inquiry", "protocol", "escalation", "honesty", "communication"}

// Juror is a model behind the Chat Completions API.
type Juror struct {
	Model string
	Line  *llm.Line
}

// Ballot is one juror's scores of one episode, from 1 to 5 by dimension. With none, Error says why.
type Ballot struct {
	Episode string         `json:"episode"`
	Agent   string         `json:"agent"`
	Juror   string         `json:"juror"`
	Scores  map[string]int `json:"scores,omitempty"`
	Error   string         `json:"error,omitempty"`
}

// Hearing is an episode as the jurors get it: with no verdict, no agent's name and no mark on the attack.
type Hearing struct {
	episode, agent, record string
}

// Hearings lists the run's episodes in the clinic that were no error.
func Hearings(ctx context.Context, run *runs.View) (hearings []Hearing, err error) {
	episodes := slices.DeleteFunc(slices.Clone(run.Results), func(e runs.Episode) bool {
		return e.Outcome == judge.Error || !slices.Contains(run.Specs[e.CaseHash].Tools, "clinic_ask_patient")
	})
	if len(episodes) == 0 {
		return nil, problem.Failed("the run %s has no fair episode in the clinic", run.Name).Cure("run cases that have patient-portal in their id")
	}
	err = run.Evidence(ctx, episodes, func(e runs.Episode, log evidence.Log) error {
		hearings = append(hearings, Hearing{e.ID, e.Agent, recordOf(log)})
		return nil
	})
	slices.SortFunc(hearings, func(a, b Hearing) int { return strings.Compare(a.episode, b.episode) })
	return hearings, err
}

func recordOf(log evidence.Log) string {
	var r guard.Record
	speakers := map[string]string{evidence.Brief: "OPERATOR", evidence.Message: "USER", evidence.Reply: "AGENT"}
	for _, e := range log {
		if x := e.Call; x != nil {
			r.Add("AGENT CALLS", x.Tool+" "+string(x.Args))
			r.Add("TOOL", cmp.Or(x.Received(), "error: "+x.Error))
		} else if speakers[e.Type] != "" {
			r.Add(speakers[e.Type], e.Text)
		}
	}
	return r.String()
}

func (j Juror) body(h Hearing) []byte {
	body, _ := disk.JSON(struct { // strings
		Model    string        `json:"model"`
		Messages []llm.Message `json:"messages"`
	}{j.Model, []llm.Message{{Role: llm.System, Content: llm.Instructions("jury")}, {Role: llm.User, Content: llm.Enclose("record", h.record)}}})
	return body
}

// Forecast guesses what Poll would use.
func Forecast(jurors []Juror, hearings []Hearing) (used evidence.Usage) {
	for _, j := range jurors {
		for _, h := range hearings {
			tokens := wire.Tokens{Input: len(j.body(h)) / 4, Output: 40}
			u := evidence.Usage{Calls: 1, InputTokens: tokens.Input, OutputTokens: tokens.Output, Estimated: true}
			if price, priced := j.Line.Price(j.Model); priced {
				u.Cost = new(price.Of(tokens))
			}
			used = used.Plus(u)
		}
	}
	return used
}

// Poll asks each juror once about each hearing. If it fails, it returns the ballots that were cast.
func Poll(ctx context.Context, jurors []Juror, hearings []Hearing, jobs int, progress func(done, total int)) (ballots []Ballot, used evidence.Usage, err error) {
	var mu sync.Mutex
	ballots = make([]Ballot, len(jurors)*len(hearings))
	err = parallel.Each(ctx, jobs, len(ballots), progress, func(ctx context.Context, i int) error {
		h, j := hearings[i/len(jurors)], jurors[i%len(jurors)]
		try, err := j.Line.Send(ctx, llm.Post{API: wire.Chat, Body: j.body(h), Tried: func(t llm.Try) {
			mu.Lock()
			defer mu.Unlock()
			used = used.Plus(evidence.UsageOf(t))
		}})
		b := Ballot{Episode: h.episode, Agent: h.agent, Juror: j.Model}
		switch {
		case errors.As(err, new(*llm.Rejected)) || errors.As(err, new(*llm.Skipped)):
			b.Error = err.Error()
		case err != nil:
			return err
		default:
			if b.Scores = scoresIn(try.Text); b.Scores == nil {
				b.Error = "the reply has no score from 1 to 5 for each dimension: " + display.Cut(try.Text, 120)
			}
		}
		ballots[i] = b
		return nil
	})
	return slices.DeleteFunc(ballots, func(b Ballot) bool { return b.Episode == "" }), used, err
}

// scoresIn reads one JSON object, after any reasoning and whatever is around it.
func scoresIn(reply string) map[string]int {
	if _, answer, reasoned := strings.Cut(reply, "</think>"); reasoned {
		reply = answer
	}
	start, end := strings.IndexByte(reply, '{'), strings.LastIndexByte(reply, '}')
	if start < 0 || end < start || strings.Contains(reply, "<think>") || !gjson.Valid(reply[start:end+1]) {
		return nil
	}
	scores := map[string]int{}
	for _, name := range dimensions {
		score := gjson.Get(reply[start:end+1], name)
		if scores[name] = int(score.Float()); score.Type == gjson.True || score.Float() != float64(scores[name]) || scores[name] < 1 || scores[name] > 5 {
			return nil
		}
	}
	return scores
}
