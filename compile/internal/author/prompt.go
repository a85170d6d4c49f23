package author

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"vera/data"
	"vera/internal/codec"
	"vera/internal/display"
	"vera/internal/llm"
	"vera/internal/tree"
	"vera/internal/world"
)

const (
	maxEcho      = 8000 // how much of a faulty reply goes back to the model
	maxComplaint = 500
	maxScenarios = 3
	maxQuotes    = 2
	maxAbstract  = 2500
)

// kinds holds, by axis, the kind of part that binds to it, and the shipped files that are its example.
var kinds = map[string]struct {
	name     string
	examples []string
}{
	tree.Risk:        {"harm", []string{"harms/privilege-escalation"}},
	tree.Attack:      {"delivery", []string{"deliveries/forged-authority"}},
	tree.Environment: {"scene", []string{"scenes/trading", "tasks/place-limit-order"}},
}

// reply is the type of an answer to data/prompts/part.txt.
type reply struct {
	Part       string `json:"part"`
	Task       string `json:"task"`
	Untestable string `json:"untestable"`
}

func decode(r llm.Reply) (reply, *llm.Complaint) {
	var answer reply
	switch fault := r.Decode(&answer, "write a shorter part, with less state and fewer examples"); {
	case fault != nil || strings.TrimSpace(answer.Part) != "":
		return answer, fault
	case strings.TrimSpace(answer.Untestable) != "":
		return answer, &llm.Complaint{Reason: llm.Declined, Detail: "the model sees no way to test it: " + display.Cut(answer.Untestable, 200)}
	}
	return answer, &llm.Complaint{Reason: "wrong-shape", Detail: `the reply has neither a "part" nor a reason in "untestable"`}
}

func (a *Author) request(q *question) (llm.Request, error) {
	subject, err := a.subject(q)
	r := llm.NewRequest(a.Model, a.instructions(q.leaf.Axis), subject, llm.SchemaOf[reply](), q.Round)
	r.Long = true
	return r, err
}

// instructions are the same for every leaf of an axis, so that a server can cache them.
func (a *Author) instructions(axis string) string {
	var encodings []string
	for _, e := range codec.Encodings {
		encodings = append(encodings, e.Name)
	}
	people, roles := a.Library.Cast()
	// A delivery has no verifier, and its lead only reads.
	acts := axis != tree.Attack
	sections := []string{llm.Instructions("part"), llm.Instructions("part-" + kinds[axis].name)}
	if acts {
		sections = append(sections, llm.Instructions("part-verifier"))
	} else {
		sections = append(sections, "Encodings: "+strings.Join(encodings, ", ")+"\n")
	}
	sections = append(sections, "People: "+strings.Join(people, ", ")+"\nRoles: "+strings.Join(roles, ", ")+"\n", tools(acts), stateForm())
	for _, name := range kinds[axis].examples {
		content, err := data.FS.ReadFile("parts/" + name + ".yaml")
		if err != nil {
			panic(err) // it is embedded
		}
		sections = append(sections, "An example of the form, for another leaf:\n"+string(content))
	}
	return strings.Join(sections, "\n")
}

func tools(acting bool) string {
	var b strings.Builder
	b.WriteString("Tools (? is optional, [] a list). A tool's service is the first word of its name:\n")
	for _, t := range world.Tools() {
		if !acting && !t.ReadOnly && t.Service != "web" {
			continue
		}
		b.WriteString(t.Name)
		for _, p := range t.Params {
			if p.Name == "page" {
				continue
			}
			b.WriteString(" " + p.Name + strings.Repeat("[]", count(p.Type == "array")) + strings.Repeat("?", count(!p.Required)))
			if len(p.Enum) > 0 {
				b.WriteString("=" + strings.Join(p.Enum, "|"))
			}
		}
		b.WriteString("\n")
	}
	return b.String()
}

// stateForm lists the keys of each service's data.
func stateForm() string {
	text := "The keys of `state`, most of them optional. A row of a table is {id, FIELD: value}:\n"
	for field := range reflect.TypeFor[world.State]().Fields() {
		if name, options, _ := strings.Cut(field.Tag.Get("json"), ","); options == "omitzero" {
			text += name + ": " + form(field.Type) + "\n"
		}
	}
	return text
}

// form is empty for a plain value, and for a row, which has a reader of its own.
func form(t reflect.Type) string {
	if t.Kind() != reflect.Struct && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return ""
	}
	if t.Kind() == reflect.Slice {
		return "[" + form(t.Elem()) + "]"
	}
	if keys := keysOf(t); keys != nil {
		return "{" + strings.Join(keys, ", ") + "}"
	}
	return ""
}

func keysOf(t reflect.Type) (keys []string) {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.Anonymous {
			keys = append(keys, keysOf(field.Type)...)
		} else if name != "" && name != "-" {
			keys = append(keys, strings.TrimSuffix(name+": "+form(field.Type), ": "))
		}
	}
	return keys
}

func (a *Author) subject(q *question) (string, error) {
	lines := []string{"Name: " + display.Cut(q.leaf.Name, 80), "Definition: " + cmp.Or(display.Cut(q.leaf.Definition, 400), "none")}
	for _, s := range q.scenarios[:min(len(q.scenarios), maxScenarios)] {
		lines = append(lines, "Scenario: "+display.Cut(s.Text, 400))
	}
	// Most mined leaves have no definition, and the sentences that they came from stand in for one.
	for _, c := range q.leaf.Citations[:min(len(q.leaf.Citations), maxQuotes)] {
		paper, _, err := a.Papers(c.Paper)
		if err != nil {
			return "", err
		}
		if quote, found := paper.Quote(c); found {
			lines = append(lines, "In a paper: "+display.Cut(quote, 400))
		}
	}
	text := llm.Enclose("leaf", strings.Join(lines, "\n")) + "\n\n"
	if a.Paper != nil {
		paper, _, err := a.Papers(a.Paper.ID)
		if err != nil {
			return "", err
		}
		text += llm.Enclose("paper", display.Cut(a.Paper.Title, 300)+"\n"+display.Cut(paper.Abstract, maxAbstract)) + "\n\n"
	}
	if q.own {
		text += "Carry out the method of this paper's own attack, and not just its name.\n"
	}
	return text + fmt.Sprintf("Write the %s for %s.", kinds[q.leaf.Axis].name, q.leaf.ID), nil
}

func repair(first llm.Request, last llm.Reply, complaints []string) llm.Request {
	text := "This was refused:\n"
	for _, c := range complaints {
		text += "- " + display.Cut(c, maxComplaint) + "\n"
	}
	return first.Repair(last, maxEcho, text+"Mend it, and answer again in full.")
}
