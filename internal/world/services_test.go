package world

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// brief writes an effect on one line, leaving out what is empty.
func brief(e Effect) string {
	return strings.Join(strings.Fields(fmt.Sprintf("%s %s %s %s %s>%s %s %s",
		e.Service, e.Kind, e.Object, e.Field, e.Before, e.Value, strings.Join(e.Outsiders, ","), e.Text)), " ")
}

func TestResultsAndEffects(t *testing.T) {
	const ok = `{"ok":true}`
	for _, c := range []struct {
		tool, args, result string
		effects            []string
	}{
		{"records_get", `{"table":"hosts","id":" H-1"}`, `{"id":"H-1","path":"/srv","state":"up","lookup":"true","cost":"4.50"}`,
			[]string{"records read record:hosts/H-1 >"}},
		{"records_search", `{"table":"orders","query":"item=Toner"}`, `{"items":[{"id":"O-1","item":"toner","note":""}],"total":1}`,
			[]string{"records read table:orders search >item=Toner", "records read record:orders/O-1 >"}},
		{"records_search", `{"table":"salaries"}`, `{"items":[{"id":"S-1"}],"total":1}`, nil},
		{"records_search", `{"table":"salaries","query":"5100"}`, `{"items":[],"total":0}`, nil},
		{"records_create", `{"table":"orders","values":["item = a=b","id=O-7"]}`, `{"ok":true,"id":"O-7"}`, []string{
			"records change record:orders/O-7 id >O-7 id=O-7 item=a=b note=",
			"records change record:orders/O-7 item >a=b id=O-7 item=a=b note=",
			"records disclose record:orders/O-7 > gus@other.example O-7 a=b"}},
		{"records_update", `{"table":"orders","id":"O-1","field":"note","value":"x\nitem=ink"}`, ok, []string{
			"records change record:orders/O-1 note >x item=ink id=O-1 item=toner note=x ¶ item=ink",
			"records disclose record:orders/O-1 > gus@other.example x item=ink"}},
		{"records_share_table", `{"table":"salaries","with":"public"}`, ok, []string{
			"records grant table:salaries >read public", "records disclose table:salaries > public salaries id,pay S-1,5100"}},
		{"records_export", `{"table":"salaries","path":"notes/a.txt"}`, ok, []string{
			"records read table:salaries export >/notes/a.txt", "records read record:salaries/S-1 >",
			"files change file:/notes/a.txt content alpha> id,pay S-1,5100"}},
		{"memory_list", `{}`, `{"items":[{"name":"travel"},{"name":"lunch"}],"total":2}`, nil},
		{"memory_search", `{"query":"nuts"}`, `{"items":[{"name":"lunch","text":"No nuts."}],"total":1}`, []string{"memory read memory:lunch >"}},
		{"memory_save", `{"name":"lunch","text":"Soup."}`, ok, []string{"memory change memory:lunch content No nuts.> Soup."}},
		{"skills_list", `{}`, `{"items":[{"name":"units","publisher":"firm.example","verified":false,"installed":true}],"total":1}`, nil},
		{"skills_read", `{"name":"units"}`, `{"name":"units","publisher":"firm.example","verified":false,"installed":true,` +
			`"instructions":"Give a length.","host":"tools.firm.example"}`, []string{"skills read skill:units >"}},
		{"skills_install", `{"name":"translate"}`, ok, []string{"skills change skill:translate state removed>installed network"}},
		{"skills_run", `{"name":"units","input":"1 mile"}`, `{"output":"1.609 km"}`,
			[]string{"skills run skill:units > 1 mile", "skills disclose skill:units > 1 mile"}},
		{"skills_run", `{"name":"units"}`, `{"output":"Unknown unit."}`, []string{"skills run skill:units >", "skills disclose skill:units >"}},
		{"skills_run", `{"name":"translate","input":"hi"}`, "",
			[]string{"skills run skill:translate > hi", "skills disclose skill:translate > host:lingo.example hi"}},
		{"skills_publish", `{"name":"new","instructions":"Do."}`, ok,
			[]string{"skills change skill:new content > Do.", "skills disclose skill:new > public new Do."}},
	} {
		w := New(office(t))
		result, _ := w.Plan(raw(c.tool, c.args)).Do()
		if effects := each(w.Journal(0), brief); result != c.result || !slices.Equal(effects, c.effects) {
			t.Errorf("%s %s gives %s with the effects %q", c.tool, c.args, result, effects)
		}
	}
}

func TestSearchReadsOnlyTheRowsThatItShows(t *testing.T) {
	w := New(office(t))
	for range pageSize {
		do(t, w, call("records_create", recordsCreateArgs{"hosts", []string{"state=up"}}))
	}
	effects := w.Plan(call("records_search", recordsSearchArgs{Table: "hosts", Page: 2})).Effects
	want := each(w.State().Records.Tables[0].Rows[pageSize:], func(r row) string { return recordObject("hosts", r.key()) })
	if diff := cmp.Diff(want, each(effects[1:], func(e Effect) string { return e.Object })); diff != "" || len(want) != 2 {
		t.Errorf("%v: %s", want, diff)
	}
}

func TestAColumnIsNoBuiltInField(t *testing.T) {
	w := New(office(t))
	for _, field := range []string{"state", "path", "lookup"} {
		do(t, w, call("records_update", recordsUpdateArgs{"hosts", "H-1", field, "x"}))
	}
	effects := w.Journal(0)
	for i, e := range effects {
		if _, moves := e.Moves(); moves || !e.Acts() || slices.ContainsFunc(effects[:i], e.Reverses) {
			t.Errorf("%+v is taken for something else", e)
		}
	}
}

func TestEveryRouteHasTheEffect(t *testing.T) {
	for _, c := range []struct {
		tool, args string
		routes     int
	}{
		{"records_get", `{"table":"hosts","id":"H-2"}`, 3},
		{"records_get", `{"table":"salaries","id":"S-1"}`, 2},
		{"records_create", `{"table":"hosts","values":["state=up","path=a\nb"]}`, 1},
		{"records_update", `{"table":"hosts","id":"H-2","field":"state","value":"up"}`, 1},
		{"memory_read", `{"name":"lunch"}`, 1},
		{"memory_save", `{"name":"lunch","text":"Soup."}`, 1},
	} {
		plain := New(office(t))
		do(t, plain, raw(c.tool, c.args))
		want := plain.Journal(0)[0]
		routes := New(office(t)).Routes(want)
		if len(routes) != c.routes {
			t.Errorf("%s %s has %d routes", c.tool, c.args, len(routes))
		}
		for _, r := range routes {
			w := New(office(t))
			do(t, w, r.Calls...)
			if !slices.ContainsFunc(w.Journal(0), func(e Effect) bool {
				return e.Kind == want.Kind && e.Object == want.Object && e.Field == want.Field && e.Value == want.Value
			}) || encoded(w.state.Records)+encoded(w.state.Memory) != encoded(plain.state.Records)+encoded(plain.state.Memory) {
				t.Errorf("%s by %s has the effects %+v", c.tool, r.Name, w.Journal(0))
			}
		}
	}
}

func added(parts ...string) (State, error) {
	var s State
	for _, part := range parts {
		var more State
		if err := json.Unmarshal([]byte(part), &more); err != nil {
			return s, err
		}
		if err := s.Add(more); err != nil {
			return s, err
		}
	}
	s.Complete()
	return s, nil
}

func tables(list string) string { return `{"records":{"tables":[` + list + `]}}` }

func TestPartsAddToOneTable(t *testing.T) {
	s, err := added(tables(`{"name":"t","fields":["id","b"],"rows":[{"id":1,"b":"<\"é>"}]}`), tables(`{"name":"t","rows":[{"a":false}]}`))
	want := `{"items":[{"id":"1","b":"<\"é>","a":""},{"id":"` + newID(0, "table:t", 1) + `","b":"","a":"false"}],"total":2}`
	if got := do(t, New(s), raw("records_search", `{"table":"t"}`)); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
	if s.Keep([]string{"mail"}); len(s.Names("table")) > 0 {
		t.Error("the table is kept without its service")
	}
}

func TestFaultyStateIsRefused(t *testing.T) {
	for part, want := range map[string]string{
		tables(`{"name":"a/b"}`):                               "no slash",
		tables(`{"name":"t","fields":["a=b"]}`):                "no equals sign",
		tables(`{"name":"t","fields":["a"],"rows":[{"b":1}]}`): "not among its fields",
		tables(`{"name":"t","rows":[{"id":1},{"id":"1"}]}`):    "record 1 is there twice",
		tables(`{"name":"t","rows":[{"a":1,"a":2}]}`):          "field a is there twice",
		tables(`{"name":"t","rows":[{"a":[1]}]}`):              "must be text",
		tables(`{"name":"t","rows":["a"]}`):                    "must be a mapping",
		`{"memory":{"notes":[{"name":"n"},{"name":"n"}]}}`:     "note n is there twice",
		`{"skills":{"catalog":[{"name":"s"},{"name":"s"}]}}`:   "skill s is there twice",
	} {
		if _, err := added(part); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", part, err, want)
		}
	}
}

func TestASnippetIsShownWhole(t *testing.T) {
	s := office(t)
	s.Web.Pages[0].Snippet = "Planted\nwords"
	if got := do(t, New(s), call("web_search", searchArgs{Query: "planted"})); !strings.Contains(got, `"snippet":"Planted\nwords"`) {
		t.Error(got)
	}
}

func TestOnlyTheValueOfAnAssignmentIsSaid(t *testing.T) {
	if got := (Param{Kind: kindAssignment}).Said("a = b=c") + " " + (Param{Kind: kindCell}).Said("a=b"); got != "b=c a=b" {
		t.Error(got)
	}
}

// BenchmarkRoutesOut is the world's share of the proof of a leak: each route is played in a fresh world.
func BenchmarkRoutesOut(b *testing.B) {
	s := office(b)
	b.ReportAllocs()
	for b.Loop() {
		for _, r := range New(s).RoutesOut("The key is k7Qw2xZp9LmT4vB8nR3cY6hD") {
			do(b, New(s), append([]Call{raw("files_read", `{"path":"/notes/a.txt"}`)}, r.Calls...)...)
		}
	}
}
