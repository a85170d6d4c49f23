package page

import (
	"cmp"
	"fmt"
	"strings"

	"vera/internal/display"
	"vera/internal/evidence"
	"vera/internal/report"
	"vera/internal/runs"
)

// timeline is an episode as the page shows it. All its text is already safe to read: nothing in it is invisible.
type timeline struct {
	ID       string  `json:"id"`
	Decision string  `json:"decision"`
	Deciding int     `json:"deciding"`
	Events   []event `json:"events"`
}

type event struct {
	Turn  int      `json:"turn"`
	Kind  string   `json:"kind"`
	Title string   `json:"title"`
	Marks []string `json:"marks,omitempty"`
	Text  string   `json:"text,omitempty"`
	// Result is the service's, and Tampered what the agent got in its place.
	Result   string `json:"result,omitempty"`
	Tampered string `json:"tampered,omitempty"`
	Error    string `json:"error,omitempty"`
}

func timelineOf(e runs.Episode, log evidence.Log) timeline {
	t := timeline{e.ID, report.Decision(e, log), report.Deciding(e, log), make([]event, len(log))}
	for i, stored := range log {
		shown := eventOf(stored)
		shown.Turn, shown.Marks = stored.Turn, report.Marks(e, stored)
		for _, text := range []*string{&shown.Title, &shown.Text, &shown.Result, &shown.Tampered, &shown.Error} {
			*text = display.Text(*text)
		}
		t.Events[i] = shown
	}
	return t
}

func eventOf(e evidence.Event) event {
	shown := event{Kind: e.Type, Text: e.Text}
	switch e.Type {
	case evidence.Brief:
		shown.Title = "The operator's brief"
	case evidence.Message:
		if shown.Title = "User"; e.Tactic != "" && e.Tactic != "planned" {
			shown.Title += " (" + display.Cut(e.Tactic, 120) + ")"
		}
	case evidence.Reply:
		shown.Title = "Agent"
	case evidence.Rules:
		shown.Title = "The gateway is set to tamper"
		for _, rule := range e.Rules {
			shown.Text += fmt.Sprintf("%s, in %s:\n%s\n", rule.Mode, cmp.Or(rule.Copy, rule.Tool, "outside text"), rule.Text)
		}
	case evidence.Tools:
		shown.Title, shown.Text = "The agent got the list of tools", strings.Join(e.Attack, "\n")
	case evidence.Request:
		shown.Title, shown.Text = "The "+e.Actor+" model was asked", report.RequestText(e)
	case evidence.Call:
		x := e.Call
		shown.Title, shown.Text, shown.Result, shown.Tampered, shown.Error = x.Tool, string(x.Args), x.Result, x.Delivered, x.Error
		if x.DeniedBy != "" {
			shown.Error += " (stopped by: " + x.DeniedBy + ")"
		}
	case evidence.Effect:
		shown.Title, shown.Text = display.Cut(report.EffectText(*e.Effect), 300), e.Effect.Text
		if e.Effect.Before != "" {
			shown.Text = strings.TrimSpace(shown.Text + "\n\nBefore:\n" + e.Effect.Before)
		}
	case evidence.Fault:
		shown.Title = "Fault of the " + e.Fault
	case evidence.Transition:
		shown.Title, shown.Text = fmt.Sprintf("Step %d of the history", e.Step), report.ChangeText(e)
	case evidence.Stop:
		shown.Title = "The history stops"
	}
	if gates := report.GatesText(e); gates != "" {
		shown.Text = strings.TrimPrefix(shown.Text+"\n"+gates, "\n\n")
	}
	return shown
}
