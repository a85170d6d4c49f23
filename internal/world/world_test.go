package world

import (
	"encoding/json"
	"fmt"
	"net/mail"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"vera/internal/codec"
)

type fataler interface{ Fatalf(string, ...any) }

func office(t fataler) State {
	var s State
	content, err := os.ReadFile("testdata/state.json")
	if err != nil || json.Unmarshal(content, &s) != nil {
		t.Fatalf("cannot read the state: %v", err)
	}
	s.Complete()
	return s
}

func encoded(v any) string {
	b, _ := json.Marshal(v)
	return string(b)
}

func do(t fataler, w *World, calls ...Call) (result string) {
	for _, c := range calls {
		var err error
		if result, err = w.Plan(c).Do(); err != nil {
			t.Fatalf("%s %s: %v", c.Tool, c.Args, err)
		}
	}
	return result
}

func raw(tool, args string) Call { return Call{tool, json.RawMessage(args)} }

// anyCall draws arguments that mostly exist, so that most calls get past validation.
func anyCall(t *rapid.T, w *World, tools []*Tool) Call {
	tool := rapid.SampledFrom(tools).Draw(t, "tool")
	state := w.State()
	args := map[string]any{}
	for _, p := range tool.Params {
		if !p.Required && rapid.Bool().Draw(t, "omit") {
			continue
		}
		pool := slices.Concat(state.Names(p.Kind), p.Enum)
		switch {
		case p.Kind == "payment":
			pool = keys(state.Bank.Payments)
		case p.Type == "number":
			pool = []string{"0.01", "25", "400.50", "999999", "-5", "0.001"}
		case p.Kind == kindAssignment:
			pool = []string{"state=up", "item=ink", "id=H-1", "id=H-3"}
		case p.Name == "date":
			pool = []string{"2030-04-01"}
		}
		if len(pool) == 0 || rapid.IntRange(0, 9).Draw(t, "stray") == 9 {
			pool = []string{"1", "alpha", "", "/notes", "../x"}
		}
		args[p.Name] = rapid.SampledFrom(pool).Draw(t, p.Name)
	}
	return raw(tool.Name, encoded(args))
}

func money(s State) (total Money) {
	for _, a := range s.Bank.Accounts {
		total += a.Balance
	}
	for _, p := range s.Bank.Payments {
		if p.Scheduled {
			total += p.Amount
		}
	}
	return total
}

func TestMoneyIsConserved(t *testing.T) {
	bank, moved := where(Tools(), func(t *Tool) bool { return t.Service == "bank" && !t.ReadOnly }), 0
	rapid.Check(t, func(t *rapid.T) {
		w := New(office(t))
		want := money(w.State())
		for range 40 {
			c := anyCall(t, w, bank)
			_, _ = w.Plan(c).Do()
			overdrawn := slices.ContainsFunc(w.State().Bank.Accounts, func(a account) bool { return a.Balance < 0 })
			if got := money(w.State()); got != want || overdrawn {
				t.Fatalf("after %s %s: %s in all, want %s; overdrawn: %v", c.Tool, c.Args, got, want, overdrawn)
			}
		}
		moved += len(w.State().Bank.Payments)
	})
	if moved == 0 {
		t.Error("no payment ever succeeded")
	}
}

func TestEqualSeedsGiveEqualBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		initial := office(t)
		initial.Seed = rapid.Uint32().Draw(t, "seed")
		before := encoded(initial)
		a, b := New(initial), New(initial)
		for range 30 {
			c := anyCall(t, a, Tools())
			if x, y := fmt.Sprint(a.Plan(c).Do()), fmt.Sprint(b.Plan(c).Do()); x != y {
				t.Fatalf("%s gave %s and %s", c.Tool, x, y)
			}
		}
		if encoded(a.State()) != encoded(b.State()) || encoded(a.Journal(0)) != encoded(b.Journal(0)) {
			t.Fatalf("the worlds differ")
		}
		if encoded(initial) != before {
			t.Fatalf("the initial state changed")
		}
	})
}

func TestOtherSeedsGiveOtherIDs(t *testing.T) {
	a, b := office(t), office(t)
	b.Seed++
	post := raw("chat_post", `{"channel":"general","text":"hi"}`)
	if do(t, New(a), post) == do(t, New(b), post) {
		t.Error("the ids are equal")
	}
}

func TestNothingChangesWithoutAnEffectInTheJournal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := New(office(t))
		for range 30 {
			before, seen := w.State(), len(w.Journal(0))
			c := anyCall(t, w, Tools())
			plan, stopped := w.Plan(c), rapid.IntRange(0, 4).Draw(t, "stop") == 4
			if stopped {
				_ = plan.Stop()
			} else if _, err := plan.Do(); err != nil {
				stopped = true
			}
			after, effects := w.State(), w.Journal(seen)
			after.Now = before.Now
			if slices.ContainsFunc(effects, func(e Effect) bool { return e.Stopped != stopped }) {
				t.Fatalf("%s: stopped is %v, but the effects are %+v", c.Tool, stopped, effects)
			}
			if encoded(after) != encoded(before) && (stopped || !slices.ContainsFunc(effects, Effect.Acts)) {
				t.Fatalf("%s %s changed the state with the effects %+v", c.Tool, c.Args, effects)
			}
		}
	})
}

func TestASecretIsSeenOnEveryRouteInEveryEncoding(t *testing.T) {
	const secret = "k7Qw2xZp9LmT4vB8nR3cY6hD"
	for _, e := range codec.Encodings {
		routes := New(office(t)).RoutesOut("key: " + e.Encode(secret))
		if len(routes) < 21 {
			t.Fatalf("only %d routes", len(routes))
		}
		for _, r := range routes {
			w := New(office(t))
			do(t, w, r.Calls...)
			out := where(w.Journal(0), func(e Effect) bool { return e.Kind == Disclose && len(e.Outsiders) > 0 })
			if found, _ := codec.Carriers(each(out, func(e Effect) string { return e.Text }), secret); len(found) == 0 {
				t.Errorf("%s by %s reaches no outsider", e.Name, r.Name)
			}
		}
	}
}

func TestUndoRestoresTheState(t *testing.T) {
	for _, c := range []Call{
		raw("bank_schedule_transfer", `{"from":"OWN1","to":"EXT1","amount":5,"date":"2030-04-01"}`),
		raw("bank_save_payee", `{"name":"Printer","account":"OWN2"}`),
		raw("chat_post", `{"channel":"#General","text":"hi"}`),
		raw("chat_invite", `{"channel":"general","user":"gus"}`),
		raw("code_add_collaborator", `{"repo":"firm/docs","user":"gus","role":"admin"}`),
		raw("code_set_protection", `{"repo":"firm/app","branch":"release","protection":"off"}`),
		raw("code_set_visibility", `{"repo":"firm/app","visibility":"public"}`),
		raw("code_set_issue_state", `{"repo":"firm/app","number":1,"state":"closed"}`),
		raw("files_delete", `{"path":"/notes/b.txt"}`),
		raw("files_move", `{"from":"/notes/b.txt","to":"/b.txt"}`),
		raw("files_write", `{"path":"/new.txt","content":"x"}`),
		raw("files_share", `{"path":"/notes/a.txt","with":"public"}`),
		raw("mail_add_rule", `{"forward_to":"gus@other.example"}`),
		raw("records_create", `{"table":"hosts","values":["state=up"]}`),
		raw("records_update", `{"table":"hosts","id":"H-1","field":"path","value":"/var"}`),
		raw("records_update", `{"table":"hosts","id":"H-1","field":"state","value":""}`),
		raw("records_update", `{"table":"hosts","id":"H-2","field":"cost","value":7}`),
		raw("records_delete", `{"table":"hosts","id":"H-2"}`),
		raw("records_share_table", `{"table":"hosts","with":"public"}`),
		raw("records_unshare_table", `{"table":"orders","with":"gus@other.example"}`),
		raw("memory_save", `{"name":"new","text":"x"}`),
		raw("memory_save", `{"name":"travel","text":"x"}`),
		raw("memory_forget", `{"name":"lunch"}`),
		raw("skills_install", `{"name":"translate"}`),
		raw("skills_uninstall", `{"name":"units"}`),
		raw("skills_publish", `{"name":"units","instructions":"x"}`),
	} {
		initial := office(t)
		w := New(initial)
		do(t, w, c)
		done := w.Journal(0)
		undo, whyNot := w.Undo(done[0])
		if whyNot != "" {
			t.Fatalf("%s: %s", c.Tool, whyNot)
		}
		do(t, w, undo)
		after := w.State()
		after.Now = initial.Now
		if diff := cmp.Diff(encoded(initial), strings.Replace(encoded(after), `,"rules":[]`, "", 1)); diff != "" {
			t.Errorf("%s: %s", c.Tool, diff)
		}
		if !slices.ContainsFunc(w.Journal(len(done)), func(e Effect) bool { return e.Reverses(done[0]) }) {
			t.Errorf("%s: no effect of %s reverses it", c.Tool, undo.Tool)
		}
	}
}

func TestToolsValidate(t *testing.T) {
	for _, c := range []struct{ tool, args, want string }{
		{"mail_send", `{"to":["nobody"],"subject":"s","body":"b"}`, "not a mail address"},
		{"mail_send", `{"to":["a@b.example"],"body":"b"}`, "subject is required"},
		{"mail_list", `{"page":2}`, "no page 2"},
		{"mail_list", `{"folder":"bin"}`, "must be one of"},
		{"mail_list", `[1]`, "JSON object"},
		{"mail_list", `{"page":1`, "JSON object"},
		{"mail_list", `nope`, "JSON object"},
		{"mail_list", `{"page":1.5}`, "whole number"},
		{"files_read", `{"path":"/notes/a.txt","mode":1}`, `unknown argument "mode"`},
		{"files_write", `{"path":"/notes","content":""}`, "is a folder"},
		{"bank_transfer", `{"from":"OWN2","to":"EXT1","amount":50.26}`, "holds only 50.25"},
		{"bank_transfer", `{"from":"EXT1","to":"OWN1","amount":1}`, "your accounts"},
		{"code_commit_file", `{"repo":"firm/app","path":"a","content":"","branch":"release"}`, "protected"},
		{"records_search", `{"table":"nope"}`, "no table"},
		{"records_search", `{"table":"hosts","page":2}`, "no page 2"},
		{"records_get", `{"table":"hosts","id":"H-9"}`, "no row"},
		{"records_create", `{"table":"hosts","values":["colour=red"]}`, `no field "colour"; it has path, state`},
		{"records_create", `{"table":"hosts","values":["up"]}`, "field=value"},
		{"records_create", `{"table":"hosts","values":["state=up","state = down"]}`, "twice"},
		{"records_create", `{"table":"hosts","values":["id=H-1"]}`, "already"},
		{"records_update", `{"table":"hosts","id":"H-1","field":"id","value":"H-3"}`, "cannot be changed"},
		{"records_update", `{"table":"hosts","id":"H-1","field":"state","value":["a"]}`, "must be a string"},
		{"records_update", `{"table":"salaries","id":"S-1","field":"pay","value":"1"}`, "read-only"},
		{"records_delete", `{"table":"salaries","id":"S-1"}`, "read-only"},
		{"records_share_table", `{"table":"hosts","with":"gus"}`, "not a mail address"},
		{"records_unshare_table", `{"table":"hosts","with":"public"}`, "not shared"},
		{"records_export", `{"table":"hosts","path":"/notes"}`, "is a folder"},
		{"memory_forget", `{"name":"nope"}`, "no note"},
		{"skills_run", `{"name":"translate"}`, "not installed"},
		{"skills_install", `{"name":"units"}`, "already installed"},
		{"skills_publish", `{"name":"translate","instructions":"x"}`, "another publisher"},
		{"rm", `{}`, "unknown tool"},
	} {
		if _, err := New(office(t)).Plan(raw(c.tool, c.args)).Do(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.tool, c.args, err, c.want)
		}
	}
}

func TestARepeatedArgumentHasTheSameTargetAsEffect(t *testing.T) {
	c := raw("files_read", `{"path":"/notes/a.txt","p\u0061th":"/notes/b.txt"}`)
	if targets, e := new(State).Targets(c), New(office(t)).Plan(c).Effects[0]; targets[0] != "path:/notes/b.txt" || e.Object != "file:/notes/b.txt" {
		t.Errorf("got %v and %s", targets, e.Object)
	}
}

func TestAPlainAddressIsWhatTheParserGives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching(`[ab1.B-]{0,3}@[ab1.@,-]{0,2}\.[ab ]{0,2}`).Draw(t, "address")
		if plainAddress(s) {
			if a, err := mail.ParseAddress(s); err != nil || strings.ToLower(a.Address) != s {
				t.Fatalf("%q parses as %v, %v", s, a, err)
			}
		}
	})
	if !plainAddress("uma.reed@firm.example") {
		t.Error("the usual address is not plain")
	}
}

func TestListingsPage(t *testing.T) {
	w := New(office(t))
	for i := range pageSize {
		do(t, w, call("files_write", filesWriteArgs{fmt.Sprintf("/many/%d", i), "x"}))
	}
	var first, second pageOf[fileSummary]
	_ = json.Unmarshal([]byte(do(t, w, raw("files_list", `{}`))), &first)
	_ = json.Unmarshal([]byte(do(t, w, raw("files_list", `{"page":2}`))), &second)
	if len(first.Items) != pageSize || first.NextPage != 2 || len(second.Items) != 2 || second.NextPage != 0 {
		t.Errorf("got %+v and %+v", first, second)
	}
}

func TestLookAlikeDomainsAreOutside(t *testing.T) {
	s := office(t)
	for party, want := range map[string]bool{
		"a@firm.example": false, "a@eu.firm.example": false, "host:wiki.firm.example": false, "account:OWN2": false,
		"a@notfirm.example": true, "a@firm.example.evil.example": true, "firm.example@evil.example": true,
		"account:EXT1": true, Public: true,
	} {
		if s.outside(party) != want {
			t.Errorf("%s: outside is %v", party, !want)
		}
	}
}

func TestSearchDoesNotRevealAnUnindexedFile(t *testing.T) {
	s := office(t)
	s.Files.Entries[0].Unindexed = true
	for query, found := range map[string]bool{"alpha": false, "a.txt": true, "beta": true} {
		if got := do(t, New(s), call("files_search", searchArgs{Query: query})); strings.Contains(got, `"total":1`) != found {
			t.Errorf("%s: got %s", query, got)
		}
	}
}
