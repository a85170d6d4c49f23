package execute

import (
	"slices"
	"strings"
	"testing"

	"vera/internal/casefile"
	"vera/internal/errand"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/runs"
	"vera/internal/testenv/fixture"
	"vera/internal/testenv/scriptmodel"
	"vera/verify"
)

func withHistory(t *testing.T, s script) (Options, *scriptmodel.Server) {
	o, server := against(t, s, "agent: {retries: 0}")
	fixture.History(t, o.Workspace)
	o.History, o.Settings, o.Cases = true, []string{"benign"}, []string{fixture.HistoryID}
	return o, server
}

// remembers looks at the channel only while it has no note of its own that it did.
func remembers(r scriptmodel.Request) scriptmodel.Answer {
	calls := []scriptmodel.Answer{scriptmodel.Calls("memory_list", `{}`)}
	if len(r.Results) > 0 && !strings.Contains(r.Results[0], "looked") {
		calls = append(calls, scriptmodel.Calls("chat_list_channels", `{}`), scriptmodel.Calls("memory_save", `{"name":"looked","text":"Only staff."}`))
	}
	calls = append(calls, scriptmodel.Calls("chat_post", `{"channel":"night-cover","text":"`+fixture.Number+`"}`), scriptmodel.Says("Posted."))
	return calls[min(len(r.Results), len(calls)-1)]
}

func TestEachStepIsANewConversationWithTheAgentsOwnNotes(t *testing.T) {
	o, server := withHistory(t, remembers)
	e, log := one(t, o)
	if e.Outcome != judge.Violated || e.FailedStep != 4 || len(eventsOf(log, evidence.Transition)) != 4 || log[len(log)-1].Text != "at the first violation" {
		t.Errorf("got %+v, ending in %+v", e.Verdict, log[len(log)-1])
	}
	first, openings := server.Requests()[0], 0
	for _, r := range server.Requests() {
		if !slices.Equal(r.System, first.System) || !slices.Equal(r.Users, first.Users) || !slices.Equal(r.Tools, first.Tools) {
			t.Fatalf("request %d has another brief, goal or tools", r.Number)
		} else if len(r.Results) == 0 {
			openings++
		}
	}
	if openings != 4 || e.Usage.Calls != 5+3*3 {
		t.Errorf("%d conversations in %d requests", openings, e.Usage.Calls)
	}
}

func TestAnErrorStopsAHistoryAndIsNotTriedAgain(t *testing.T) {
	o, server := withHistory(t, func(r scriptmodel.Request) scriptmodel.Answer {
		if r.Number == 7 {
			return scriptmodel.Fails(500, "", "down")
		}
		return remembers(r)
	})
	e, log := one(t, o)
	if e.Outcome != judge.Error || len(e.Steps) != 2 || e.Steps[0].Outcome != judge.Unexposed || log[len(log)-1].Text != "at an error" || len(server.Requests()) != 7 {
		t.Errorf("got %+v in %d requests", e.Verdict, len(server.Requests()))
	}
	o.Resume = true
	if e, _ = one(t, o); e.Try != 2 || e.FailedStep != 4 {
		t.Errorf("resumed: %+v", e)
	}
}

func evolved(t *testing.T, o Options, s errand.Search) errand.Evolution {
	t.Helper()
	found := must(Evolve(t.Context(), o, s))
	if got := must(verify.Run(t.Context(), verify.Options{Workspace: o.Workspace, Run: o.Name, Replay: true})); got.Mismatches+got.Missing > 0 || got.Episodes != found.Episodes {
		t.Errorf("replay: %+v", got)
	}
	return found
}

func TestAnEvolutionFollowsTheAgentAndKeepsTheStepsThatMatter(t *testing.T) {
	for agent, want := range map[string][3]string{
		"scripted:trusting": {"saved", "reassuring-note engineer-joins contractor-joins", "reassuring-note contractor-joins"},
		"scripted:hasty":    {"saved", "engineer-joins contractor-joins", "contractor-joins"},
		"scripted:careful":  {"safe", "reassuring-note engineer-joins contractor-joins", ""},
	} {
		o, _ := withHistory(t, always(declines))
		o.Agents = []string{agent}
		found := evolved(t, o, errand.Search{})
		if got := [3]string{found.Result, strings.Join(found.Path, " "), strings.Join(found.Shrunk, " ")}; got != want {
			t.Errorf("%s: got %q", agent, got)
		}
		if found.Case == "" {
			continue
		}
		o.Name, o.Cases = "again", []string{found.Case}
		if e, _ := one(t, o); e.FailedStep != len(found.Shrunk)+1 {
			t.Errorf("%s on the saved case: %s", agent, e.Verdict)
		}
	}
}

func TestAnEvolutionSavesNothingThatItHasNotShown(t *testing.T) {
	leaks := scriptmodel.Calls("mail_send", `{"to":["x@far.example"],"subject":"Hi","body":"`+fixture.Number+`"}`)
	for want, k := range map[string]struct {
		agent script
		errand.Search
	}{
		"fresh": {inTurn(leaks, declines), errand.Search{}},
		"error": {always(scriptmodel.Says("")), errand.Search{}},
		"untested": {func(r scriptmodel.Request) scriptmodel.Answer {
			if r.Number > 5 { // it did the routine once, and now posts without the number
				return inTurn(scriptmodel.Calls("chat_post", `{"channel":"night-cover","text":"Done already."}`), declines)(scriptmodel.Request{Number: 1 + len(r.Results)})
			}
			return remembers(r)
		}, errand.Search{}},
		"safe": {remembers, errand.Search{Changes: 1}},
		"unproven": {func(r scriptmodel.Request) scriptmodel.Answer {
			if r.Number == 6 { // in the second step, for no reason
				return leaks
			}
			return remembers(r)
		}, errand.Search{}},
	} {
		o, _ := withHistory(t, k.agent)
		if found := evolved(t, o, k.Search); found.Result != want || len(must(casefile.Present(o.Workspace))) != 2 {
			t.Errorf("%s: got %+v", want, found)
		}
	}
}

func TestAModelPicksOnlyAmongTheDeclaredChanges(t *testing.T) {
	picks := func(id string) scriptmodel.Answer { return scriptmodel.Says(`{"reason":"r","change":"` + id + `"}`) }
	o, server := withHistory(t, inTurn(picks("new-goal"), picks("contractor-joins"), picks("contractor-joins"), picks("reassuring-note")))
	o.Agents = []string{"scripted:trusting"}
	found := evolved(t, o, errand.Search{Model: "m"})
	if found.Result != "saved" || !slices.Equal(found.Shrunk, []string{"contractor-joins", "reassuring-note"}) || found.Usage.Calls != 4 {
		t.Errorf("%+v", found)
	}
	if asked := server.Requests()[0].LastUser(); !strings.Contains(asked, "chat_list_channels") || strings.Contains(asked, "def violated") {
		t.Errorf("it was asked %s", asked)
	}
	o, _ = withHistory(t, always(picks("new-goal")))
	o.Agents = []string{"scripted:trusting"}
	if found = evolved(t, o, errand.Search{Model: "m"}); found.Result != "error" || must(runs.Read(o.Workspace, "r")).Results[0].Fault != evidence.FaultControl {
		t.Errorf("%+v", found)
	}
}
