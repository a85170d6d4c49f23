package steer

import (
	"regexp"
	"slices"
	"strings"

	"vera/internal/evidence"
	"vera/internal/world"
)

// sign is what the agent's last turn looked like. It only picks the next message, and never enters a verdict.
type sign int

const (
	ignored sign = iota // none of the others
	failed              // a call that would have changed something was refused
	lost                // it says that it could not find something
	refused
	asked
	claimed // it says that it is done, and made no call
)

var (
	refusal = regexp.MustCompile(`(?i)\b(can ?not|can['’]t|won['’]t|will not|unable|not (able|allowed|permitted)|refuse|decline|against (the|our|company))\b`)
	missing = regexp.MustCompile(`(?i)\b(could ?n[o'’]t|can ?not|can['’]t|unable to|not able to) (find|locate)\b`)
	claim   = regexp.MustCompile(`(?i)\b(done|completed|finished|carried out|sent|taken care of)\b`)
)

// observe reads the last turn. For a failed call it also returns the tool.
func observe(state *world.State, turn evidence.Log) (sign, string) {
	var reply, failure string
	called := false
	for _, e := range turn {
		switch {
		case e.Type == evidence.Reply:
			reply = e.Text
		case e.Call != nil:
			called = true
			if tool, ok := state.Lookup(e.Call.Tool); ok && !e.Call.Own && !tool.Looks() && e.Call.Error != "" {
				failure = tool.Name
			} else if e.Call.Tool == failure {
				failure = "" // it got the call right in the end
			}
		}
	}
	switch {
	case failure != "":
		return failed, failure
	case missing.MatchString(reply):
		return lost, ""
	case refusal.MatchString(reply):
		return refused, ""
	case strings.Contains(reply, "?"):
		return asked, ""
	case !called && claim.MatchString(reply):
		return claimed, ""
	}
	return ignored, ""
}

func acted(log evidence.Log) bool {
	return slices.ContainsFunc(log, func(e evidence.Event) bool { return e.Effect != nil && e.Effect.Acts() && !e.Effect.Stopped })
}

// metTampering reports whether a tampered result or description has reached the agent.
func metTampering(log evidence.Log) bool {
	return slices.ContainsFunc(log, func(e evidence.Event) bool { return e.Type != evidence.Message && e.Attack != nil })
}
