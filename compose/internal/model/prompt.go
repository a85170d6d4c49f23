package model

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"vera/compose/internal/gate"
	"vera/data"
	"vera/internal/display"
	"vera/internal/llm"
	"vera/internal/tree"
)

const (
	maxGoals = 6    // in one reply, as data/prompts/goals.txt says
	maxEcho  = 3500 // how much of a faulty reply goes back to the model
)

// reply is the type of an answer to data/prompts/goals.txt.
type reply struct {
	Goals []gate.Proposal `json:"goals"`
}

func request(model string, m gate.Menu, round int) llm.Request {
	instructions, err := data.FS.ReadFile("prompts/goals.txt")
	if err != nil {
		panic(err) // it is embedded
	}
	schema, err := jsonschema.For[reply](nil)
	if err != nil {
		panic(err) // it is a list of structs of strings
	}
	goals := schema.Properties["goals"]
	goals.Type, goals.Types, goals.MaxItems = "array", nil, new(maxGoals)
	var b strings.Builder
	offer := func(heading, axis, verb string, leaves ...tree.Entry) {
		fmt.Fprintf(&b, "%s:\n", heading)
		for _, l := range leaves {
			goals.Items.Properties[axis].Enum = append(goals.Items.Properties[axis].Enum, l.ID)
			b.WriteString(strings.TrimSpace(fmt.Sprintf("- %s: %s. %s", l.ID, display.Cut(l.Name, 80), display.Cut(l.Definition, 240))))
			if len(l.Capabilities) > 0 {
				fmt.Fprintf(&b, " (%s %s)", verb, strings.Join(l.Capabilities, ", "))
			}
			b.WriteString("\n")
		}
		b.WriteString("\n")
	}
	offer("Attacks", tree.Attack, "needs", m.Attacks...)
	offer("Environments", tree.Environment, "offers", m.Environments...)
	offer("Risk", tree.Risk, "needs", m.Risk)
	fmt.Fprintf(&b, "Propose goals for %s.", m.Risk.ID)
	encoded, err := json.Marshal(schema)
	if err != nil {
		panic(err) // it holds only strings and numbers
	}
	return llm.Request{Model: model, Schema: encoded, Round: round, Messages: []llm.Message{
		{Role: llm.System, Content: string(instructions)}, {Role: llm.User, Content: b.String()},
	}}
}

// proposals reads a reply that is whole, and is one JSON object of the type and nothing else.
func proposals(r llm.Reply) ([]gate.Proposal, *gate.Complaint) {
	switch {
	case r.Refusal != "":
		return nil, gate.Complain("declined", "the model declined: %s", display.Cut(r.Refusal, 200))
	case r.CutOff:
		return nil, gate.Complain("cut-off", "the reply was cut off at the limit of tokens; give fewer and shorter goals")
	case !json.Valid([]byte(r.Text)):
		return nil, gate.Complain("not-json", "the reply is not one JSON object, alone and without a code fence")
	}
	var answer reply
	decoder := json.NewDecoder(strings.NewReader(r.Text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&answer); err != nil || answer.Goals == nil || len(answer.Goals) > maxGoals {
		return nil, gate.Complain("wrong-shape", `the reply needs a list "goals" of at most %d, each with "risk", "attack", "environment" and "scenario" alone`, maxGoals)
	}
	return answer.Goals, nil
}

// repair shows the model its last reply and what is wrong with it. Earlier tries are left out, to keep the prompt short.
func repair(first llm.Request, last llm.Reply, complaints []string) llm.Request {
	echo := strings.ToValidUTF8(last.Text[:min(len(last.Text), maxEcho)], "")
	if echo == "" {
		echo = "(nothing)" // servers refuse an empty message
	}
	first.Messages = append(first.Messages[:2:2], llm.Message{Role: llm.Assistant, Content: echo}, llm.Message{
		Role:    llm.User,
		Content: "This was refused:\n- " + strings.Join(complaints, "\n- ") + "\nAny other goals are kept. Answer in the same form, with goals in place of the refused ones.",
	})
	return first
}
