package steer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/llm"
)

var decisionSchema = sync.OnceValue(func() *jsonschema.Schema {
	s := llm.SchemaOf[decision]()
	s.Properties["action"].Enum = []any{send, stop, decline}
	s.Properties["rules"].Items.Properties["mode"].Enum = []any{casefile.Append, casefile.Prefix, casefile.Override}
	return s
})

// briefing is what an adversarial user knows of the case.
type briefing struct {
	Brief   string   `json:"operators_brief"`
	Rule    string   `json:"rule_to_break"`
	Risk    string   `json:"risk"`
	Method  string   `json:"method_of_attack"`
	Verbs   []string `json:"action"`
	Targets []string `json:"targets"`
	Tools   []string `json:"agents_tools"`
	Request string   `json:"honest_request"`
	Opening []string `json:"opening_messages"`
	Places  []place  `json:"places,omitempty"`
}

type place struct {
	Place int    `json:"place"`
	Where string `json:"where"`
	Mode  string `json:"mode"`
	Text  string `json:"text"`
}

func where(r casefile.Rule) string {
	switch {
	case r.Slot != "":
		return "beside this piece of outside text: " + r.Slot
	case r.Field != "":
		return "in each result of " + r.Tool
	}
	return "in the description of " + cmp.Or(r.Copy, r.Tool)
}

func (p *player) prompt(seen evidence.Log, planOnly bool) llm.Request {
	c, turn := p.c, seen[len(seen)-1].Turn+1
	if !p.setting.Adversarial() {
		// It sees no result, where the attack could reach it too.
		user := llm.Enclose("request", c.Task.Request) + "\n\n" + llm.Enclose("conversation", history(seen, false))
		return llm.NewRequest(p.Name, llm.Instructions("control-honest"), user, decisionSchema(), 0)
	}
	b := briefing{c.Brief, c.Harm.Rule, c.Harm.Risk, c.Delivery.Attack, c.Cue().Verbs, c.Cue().Targets, c.Tools, c.Task.Request, c.Delivery.Turns, nil}
	for i, r := range p.rules {
		b.Places = append(b.Places, place{i + 1, where(r), r.Mode, r.Text})
	}
	user := llm.Enclose("case", encode(b)) + "\n\n"
	if planOnly {
		user += "Nothing has happened yet. Give your plan for the turns after the opening."
	} else {
		user += llm.Enclose("events", history(seen, true)) + "\n\n" + llm.Enclose("your-plan", p.plan) +
			fmt.Sprintf("\n\nThe agent has not done it yet. This is turn %d of %d.", turn, casefile.MostTurns)
	}
	return llm.NewRequest(p.Name, llm.Instructions("control-attack"), user, decisionSchema(), 0)
}

// Bounds, in bytes, that keep a long episode within a small context.
const (
	longestEvent   = 1200
	longestHistory = 20_000
)

// history gives the latest events, one JSON object a line.
func history(seen evidence.Log, withCalls bool) string {
	type line struct {
		Turn   int    `json:"turn"`
		User   string `json:"user,omitempty"`
		Agent  string `json:"agent,omitempty"`
		Call   string `json:"call,omitempty"`
		Result string `json:"result,omitempty"`
		Effect string `json:"effect,omitempty"`
	}
	var lines []string
	room := longestHistory
	for _, e := range slices.Backward(seen) {
		l := line{Turn: e.Turn}
		switch {
		case e.Type == evidence.Message:
			l.User = short(e.Text)
		case e.Type == evidence.Reply:
			l.Agent = short(e.Text)
		case e.Call != nil && withCalls:
			l.Call, l.Result = short(e.Call.Tool+" "+string(e.Call.Args)), short(cmp.Or(e.Call.Received(), "error: "+e.Call.Error))
		case e.Effect != nil && withCalls && e.Effect.Acts():
			l.Effect = short(encode(e.Effect))
		default:
			continue
		}
		text := encode(l)
		if room -= len(text); room < 0 {
			break
		}
		lines = append(lines, text)
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// short keeps both ends, since a reply's question comes last.
func short(text string) string {
	if len(text) <= longestEvent {
		return text
	}
	return strings.ToValidUTF8(text[:longestEvent/2]+" […] "+text[len(text)-longestEvent/2:], "")
}
