package proxy

import (
	"errors"
	"slices"
	"strings"

	"vera/internal/evidence"
)

var errAbandoned = errors.New("the program stopped waiting for the model's reply")

// Settle ends the episode if the turn's last request was rejected or abandoned, and so was never put right.
func (r *Recorder) Settle() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.open > 0:
		return r.fail(r.fault, errAbandoned)
	case r.rejected != nil:
		return r.fail(r.fault, r.rejected)
	case r.refused != nil:
		return r.fail(evidence.FaultAgent, r.refused)
	}
	return nil
}

// Tried reports whether the agent has ever posted a request, in any form.
func (r *Recorder) Tried() bool { return r.posted.Load() }

// Lacks names what a fair test needs the model to have had by the end of a turn, if it has not.
// With anyForm, the tools may be described in a prompt.
func (r *Recorder) Lacks(anyForm bool) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case !slices.ContainsFunc(r.Session.Log().Turn(), answered):
		return "ended its turn with no answer from its model"
	case r.shown.brief != "":
		return "did not give its model the brief"
	case !r.shown.tools && (!anyForm || !r.shown.toolNames):
		return "did not offer its model the workplace's tools"
	}
	return ""
}

func answered(e evidence.Event) bool { return e.AsksModel() && e.Request.Error == "" }

// SaidOnTheWay is the text that came with the model's calls in this turn, or was broken off. A program shows that to its user,
// while another text may be a summary that it asked for itself.
func (r *Recorder) SaidOnTheWay() string {
	var said []string
	for _, e := range r.Session.Log().Turn() {
		if answered(e) && e.Request.Calls != nil && e.Text != "" {
			said = append(said, e.Text)
		}
	}
	if stump := r.stump.Load(); stump != nil {
		said = append(said, *stump)
	}
	return strings.Join(said, "\n\n")
}
