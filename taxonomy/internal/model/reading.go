package model

import (
	"context"
	"slices"

	"vera/internal/disk"
	"vera/internal/llm"
	"vera/internal/store"
	"vera/taxonomy/internal/prose"
)

const maxRepairs = 2

// reading is what a model made of one text. It is kept under the text's hash, so that no paper is paid for twice.
type reading struct {
	// Pending holds the first requests until they are answered. Prompts show the terms known so far, so made afresh
	// after an interruption they would miss the cache.
	Pending []llm.Request `json:"pending,omitempty"`
	Done    bool          `json:"done"`
	Round   int           `json:"round"`
	// Failure says why a part of the paper got no usable reply.
	Failure  string          `json:"failure,omitempty"`
	Findings []store.Finding `json:"findings"`
}

// job is a paper with its reading.
type job struct {
	store.Paper
	key string
	reading
	sentences []prose.Sentence
	skipped   string // why the endpoint gave no reply this time
}

func (a *author) recall(p store.Paper) (*job, error) {
	j := &job{Paper: p, key: disk.Hash([]byte(a.Model + "\n" + p.Text()))}
	_, err := a.Readings.Recall(j.key, &j.reading)
	for i := range j.Findings {
		j.Findings[i].Cite.Paper = p.ID // the same text may have been read under another id
	}
	if a.Retry && j.Failure != "" {
		j.reading = reading{Round: j.Round + 1}
	}
	return j, err
}

func (a *author) prepare(j *job) {
	if j.sentences = a.Sentences(j.Paper); j.Pending == nil {
		j.Pending = a.requests(j.Paper, j.Round)
	}
}

// read finishes a job, unless it fails.
func (a *author) read(ctx context.Context, j *job) error {
	done := reading{Done: true, Round: j.Round}
	var tally Tally
	for _, request := range j.Pending {
		v, err := a.converse(ctx, j, request, &tally)
		if err != nil {
			return err
		}
		if !v.usable {
			done.Failure = v.complaints[max(0, slices.IndexFunc(v.complaints, func(c llm.Complaint) bool { return c.Reason == invented }))].Detail
			continue
		}
		for _, f := range v.findings {
			if i := slices.IndexFunc(done.Findings, func(old store.Finding) bool { return old.ID == f.ID }); i < 0 {
				done.Findings = append(done.Findings, f)
			} else if f.SameAs != "" {
				done.Findings[i] = f
			}
		}
	}
	tally.Accepted = len(done.Findings)
	a.mu.Lock()
	a.tally.add(tally)
	a.mu.Unlock()
	j.reading = done
	return a.Readings.Remember(j.key, done)
}

// converse asks, and asks for repairs. It returns the verdict on the last usable reply, or else on the last.
func (a *author) converse(ctx context.Context, j *job, first llm.Request, tally *Tally) (best verdict, err error) {
	request := first
	for range 1 + maxRepairs {
		r, err := a.Client.Ask(ctx, request)
		if err != nil {
			return best, err
		}
		a.mu.Lock() // the reader is not safe for concurrent use
		v := a.check(r, j.Paper, j.sentences)
		a.mu.Unlock()
		tally.count(v)
		if v.usable || !best.usable {
			best = v
		}
		next := repair(first, r, v.complaints)
		// A model that repeats itself would only be asked the same again.
		if len(v.complaints) == 0 || v.complaints[0].Reason == declined || slices.Equal(next.Messages, request.Messages) {
			break
		}
		request = next
	}
	return best, nil
}

// Tally counts what the checks made of the replies.
type Tally struct {
	Replies int `json:"replies"`
	// Claims counts the findings in all well-formed replies, repairs included. Accepted counts those that stand.
	Claims   int `json:"claims"`
	Accepted int `json:"accepted"`
	// Refused counts replies and claims by the reason.
	Refused map[string]int `json:"refused"`
}

func (t *Tally) count(v verdict) {
	t.add(Tally{Replies: 1, Claims: v.claims})
	for _, c := range v.complaints {
		t.Refused[c.Reason]++
	}
}

func (t *Tally) add(other Tally) {
	if t.Refused == nil {
		t.Refused = map[string]int{}
	}
	t.Replies, t.Claims, t.Accepted = t.Replies+other.Replies, t.Claims+other.Claims, t.Accepted+other.Accepted
	for reason, n := range other.Refused {
		t.Refused[reason] += n
	}
}
