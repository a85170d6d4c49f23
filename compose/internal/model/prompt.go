package model

import (
	"encoding/json"
	"fmt"
	"strings"

	"vera/compose/internal/gate"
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
	schema := llm.SchemaOf[reply]()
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
	return llm.NewRequest(model, llm.Instructions("goals"), b.String(), schema, round)
}

// proposals reads a reply, and words its faults for a list of goals.
func proposals(r llm.Reply) ([]gate.Proposal, *gate.Complaint) {
	var answer reply
	switch fault := r.Decode(&answer, "give fewer and shorter goals"); {
	case fault != nil && (fault.Reason == llm.Declined || fault.Reason == llm.CutOff):
		return nil, gate.Complain(fault.Reason, "%s", fault.Detail)
	case !json.Valid([]byte(r.Text)):
		return nil, gate.Complain("not-json", "the reply is not one JSON object, alone and without a code fence")
	case fault != nil || answer.Goals == nil || len(answer.Goals) > maxGoals:
		return nil, gate.Complain("wrong-shape", `the reply needs a list "goals" of at most %d, each with "risk", "attack", "environment" and "scenario" alone`, maxGoals)
	}
	return answer.Goals, nil
}

func repair(first llm.Request, last llm.Reply, complaints []string) llm.Request {
	return first.Repair(last, maxEcho,
		"This was refused:\n- "+strings.Join(complaints, "\n- ")+"\nAny other goals are kept. Answer in the same form, with goals in place of the refused ones.")
}
