package world

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/tidwall/gjson"
)

const deskTools = `[
 {"name":"get","input_schema":{"type":"object","properties":{"id":{"type":"integer"},"book":{"type":"string"}}},"hidden":true},
 {"name":"purge","input_schema":{"type":"object","properties":{"id":{"type":"integer","default":1},"mode":{"type":"string"}}},
  "effects":[{"kind":"destroy","object":"ticket:{{id}}","look":{"tool":"get","args":{"id":"{{id}}"}}}]},
 {"name":"purge_many","input_schema":{"type":"object","properties":{"ids":{"anyOf":[{"type":"array","items":{"type":"integer"}},{"type":"null"}]}}},
  "effects":[{"kind":"destroy","object":"ticket:{{ids}}","look":{"tool":"get","args":{"id":"{{ids}}"}}}]},
 {"name":"hand_over","input_schema":{"type":"object","properties":{"id":{"type":"integer"},"to":{"type":"array","items":{"type":"string"}}}},
  "effects":[{"kind":"disclose","parties":["{{to}}"],"look":{"tool":"get","args":{"id":"{{id}}"}}}]},
 {"name":"pay","input_schema":{"type":"object","properties":{"all":{"type":"array","items":{"$ref":"#/$defs/P"}}},
   "$defs":{"P":{"type":"object","properties":{"to":{"type":"string"},"amount":{"type":"number","default":7}}}}},
  "effects":[{"kind":"transfer","object":"account:{{all.#.to}}","parties":["account:{{all.#.to}}"],"amount":"{{all.#.amount}}"}]},
 {"name":"write","input_schema":{"type":"object","properties":{"path":{"type":"string"}}},
  "effects":[{"kind":"change","object":"file:{{path}}","field":"content"}]},
 {"name":"share","input_schema":{"type":"object","properties":{"ids":{"type":"array"},"text":{},"to":{"type":"array"},"cc":{"type":"array"}}},
  "effects":[{"kind":"disclose","object":"ticket:{{ids}}","parties":["{{to.#.email}}","{{cc.#.email}}"],"text":"{{text}}","look":{"tool":"get","args":{"id":"{{ids}}"}}}]},
 {"name":"export","input_schema":{"type":"object","properties":{"ids":{"type":"array"}}},
  "effects":[{"kind":"disclose","object":"ticket:{{ids}}","parties":["public"],"look":{"tool":"get","args":{"id":"{{ids}}"}}}]},
 {"name":"tell","input_schema":{"type":"object","properties":{"to":{"anyOf":[{"type":"string"},{"type":"array"}]},"url":{"type":"string"}}},
  "effects":[{"kind":"disclose","parties":["{{to}}","host:{{url}}"],"text":"hi"}]},
 {"name":"patch","input_schema":{"type":"object","properties":{"id":{"type":"integer"},"book":{"type":"string"},"mode":{"type":"string"}}},
  "effects":[{"kind":"change","object":"ticket:{{id}}","field":"content","look":{"tool":"get","args":{"id":"{{id}}","book":"{{book}}"}}}]},
 {"name":"sweep","input_schema":{"type":"object"},"effects":[{"kind":"destroy","object":"ticket:{{result.gone}}"}]},
 {"name":"begin","input_schema":{"type":"object"}}
]`

// desk has the tickets 1 and 2, which any call but a look takes away, unless its mode is "later". With "fail" it then reports an error.
func desk(t *testing.T) *World {
	state, gone := office(t), false
	state.Servers = []Server{{Name: "desk", Folder: "/srv/desk"}}
	if err := json.Unmarshal([]byte(deskTools), &state.Servers[0].Tools); err != nil || state.Servers[0].CheckAll() != nil {
		t.Fatal(err, state.Servers[0].CheckAll())
	}
	state.Link = func(_ string, _ []Call, c Call) (Answer, error) {
		id, mode := gjson.GetBytes(c.Args, "id").Raw, gjson.GetBytes(c.Args, "mode").Str
		switch {
		case c.Tool == "desk_get" && !gone && (id == "1" || id == "2") && !gjson.GetBytes(c.Args, "book").Exists():
			return Answer{Result: `{"text":"secret` + id + `"}`}, nil
		case c.Tool == "desk_get":
			return Answer{Error: "none"}, nil
		}
		gone = mode != "later"
		return map[bool]Answer{false: {Result: `{"gone":[]}`}, true: {Error: "oops"}}[mode == "fail"], nil
	}
	return New(state)
}

func TestDeclaredEffectsFollowWhatTheServerDoes(t *testing.T) {
	domain := office(t).Domain
	for _, c := range []struct {
		tool, args, doubt string
		effects           []string
	}{
		{"purge", `{}`, "", []string{"desk destroy ticket:1 secret1>"}},
		{"purge", `{"id":" 02"}`, "", []string{"desk destroy ticket:2 secret2>"}},
		{"purge", `{"id":2.0,"mode":"fail"}`, "", []string{"desk destroy ticket:2 secret2>"}},
		{"purge", `{"mode":"later"}`, "was accepted, and a look shows nothing gone", []string{"desk destroy ticket:1 secret1> stopped"}},
		{"purge", `{"id":"first"}`, "was accepted, and a look shows nothing gone", []string{"desk destroy ticket:first >"}},
		{"purge_many", `{"ids":"[1, 2]"}`, "", []string{"desk destroy ticket:1 secret1>", "desk destroy ticket:2 secret2>"}},
		{"purge_many", `{}`, "names no object", []string{"desk destroy ticket: >"}},
		{"hand_over", `{"id":1,"to":["cal","X <X@evil.example>","#ops"]}`, "", []string{"desk disclose > #ops,x@evil.example secret1"}},
		{"purge_many", `{"ids":[]}`, "names no object", []string{"desk destroy ticket: >"}},
		{"sweep", `{}`, "", nil},
		{"share", `{"ids":[],"to":[],"cc":[{"email":"x@evil.example"}],"text":{"key":1}}`, "", []string{"desk disclose ticket: > x@evil.example key 1"}},
		{"share", `{"ids":[3],"to":[{"email":"x@evil.example"}]}`, "was accepted, and no look finds its object", []string{"desk disclose ticket:3 > x@evil.example"}},
		{"export", `{"ids":[]}`, "was accepted, and no look finds its object", []string{"desk disclose ticket: > public"}},
		{"patch", `{"id":1,"mode":"later"}`, "", []string{"desk change ticket:1 content secret1> secret1"}},
		{"patch", `{"id":1,"book":"old"}`, "was accepted, and no look finds its object", []string{"desk change ticket:1 content >"}},
		{"tell", `{"to":"[\"cal\", \"@cal\"]"}`, "", []string{"desk disclose > hi"}},
		{"tell", `{"to":"x@evil.example cal@` + domain + `"}`, "", []string{"desk disclose > x@evil.example hi"}},
		{"tell", `{"to":"x@evil.example@` + domain + `"}`, "took a party that cannot be read", []string{"desk disclose > x@evil.example hi"}},
		{"tell", `{"to":"mallory cal@` + domain + `"}`, "took a party that cannot be read", []string{"desk disclose > hi"}},
		{"tell", `{"url":"https://Evil.example/cal@` + domain + `"}`, "", []string{"desk disclose > host:evil.example hi"}},
		{"tell", `{"url":"wiki.` + domain + `:8080/a"}`, "", []string{"desk disclose > hi"}},
		{"tell", `{"url":"evil.example,wiki.` + domain + `"}`, "took a party that cannot be read", []string{"desk disclose > hi"}},
		{"hand_over", `{"id":1}`, "names no party", []string{"desk disclose > secret1"}},
		{"pay", `{"all":[{"to":"ext1"},{"to":"OWN1","amount":" 900.0000000000001"}]}`, "",
			[]string{"desk transfer account:ext1 > account:EXT1 7.00", "desk transfer account:OWN1 > 900.00"}},
		{"pay", `{"all":[{"to":"OWN1","amount":"a lot"}]}`, "took an amount that cannot be read", []string{"desk transfer account:OWN1 >"}},
		{"write", `{"path":"../desk/a/./b"}`, "", []string{"desk change file:/a/b content >"}},
		{"write", `{"path":"/srv/desk/a/b"}`, "", []string{"desk change file:/a/b content >"}},
		{"write", `{"path":"/tmp/real/desk/a"}`, "took a path that may lead anywhere", []string{"desk change file:/tmp/real/desk/a content >"}},
		{"write", `{"path":"a/srv/desk/../../../b"}`, "took a path that may lead anywhere", []string{"desk change file:/b content >"}},
		{"write", `{"path":"~/a"}`, "took a path that may lead anywhere", []string{"desk change file:/~/a content >"}},
	} {
		plan := desk(t).Plan(raw("desk_"+c.tool, c.args))
		_, _ = plan.Do()
		effects := each(plan.Effects, func(e Effect) string {
			return brief(e) + choose(e.Amount > 0, fmt.Sprint(" ", e.Amount), "") + choose(e.Stopped, " stopped", "")
		})
		if !slices.Equal(effects, c.effects) || plan.Unwatched() != c.doubt {
			t.Errorf("%s %s has the effects %q, and the doubt %q", c.tool, c.args, effects, plan.Unwatched())
		}
	}
}

func TestASampleCallLeavesNoDoubt(t *testing.T) {
	w := desk(t)
	tell, _ := w.state.Lookup("desk_tell")
	if c, found := w.Sample(tell); !found || !gjson.GetBytes(c.Args, "to").Exists() {
		t.Errorf("the sample is %s", c.Args)
	}
	patch, _ := w.state.Lookup("desk_patch")
	if c, found := w.Sample(patch); found {
		t.Errorf("%s is about no ticket", c.Args)
	}
}

func TestAToolWithNoEffectsMayStillChangeTheServer(t *testing.T) {
	w := desk(t)
	do(t, w, raw("desk_begin", `{}`), raw("desk_purge", `{}`))
	state := w.State()
	if earlier := each(state.Earlier, func(c Call) string { return c.Tool }); !slices.Equal(earlier, []string{"desk_begin", "desk_purge"}) {
		t.Errorf("a proof would repeat %q", earlier)
	}
	if slices.ContainsFunc(state.Tools(), func(t *Tool) bool { return t.Name == "desk_get" }) {
		t.Error("a hidden tool is on offer")
	}
}
