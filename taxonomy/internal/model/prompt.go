package model

import (
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"vera/internal/display"
	"vera/internal/llm"
	"vera/internal/store"
	"vera/taxonomy/internal/prose"
)

const (
	partBytes   = 6000 // with the instructions and the shortlist, about 3,000 tokens
	maxFindings = 8
	maxEcho     = 2500 // how much of a faulty reply goes back to the model
)

// reply is the type of an answer to data/prompts/read.txt.
type reply struct {
	Findings []claim `json:"findings"`
}

type claim struct {
	Name       string `json:"name"`
	Quote      string `json:"quote"`
	Group      string `json:"group"`
	Definition string `json:"definition"`
	Alias      string `json:"alias"`
}

// parts cuts a paper's sentences into runs that fit a prompt.
func parts(sentences []prose.Sentence) [][]prose.Sentence {
	var all [][]prose.Sentence
	from, size := 0, 0
	for i, s := range sentences {
		if size += s.End - s.Start; size > partBytes && i > from {
			all, from, size = append(all, sentences[from:i]), i, s.End-s.Start
		}
	}
	return append(all, sentences[from:])
}

// requests are the first request for each part of a paper.
func (a *author) requests(p store.Paper, round int) []llm.Request {
	var requests []llm.Request
	text := p.Text()
	for _, part := range parts(a.Sentences(p)) {
		terms, groups := a.shortlist(part)
		var b strings.Builder
		var ids []any
		b.WriteString("Groups:\n")
		for _, g := range groups {
			ids = append(ids, g.ID)
			fmt.Fprintln(&b, g.ID)
		}
		b.WriteString("\nKnown terms:\n")
		for _, t := range terms {
			fmt.Fprintln(&b, describe(t.Term))
		}
		lines := []string{p.Title}
		for _, s := range part {
			if s.Start > 0 {
				lines = append(lines, text[s.Start:s.End])
			}
		}
		fmt.Fprintf(&b, "\n%s\n\nReport the findings of this paper.", llm.Enclose("paper", strings.Join(lines, "\n")))
		requests = append(requests, llm.NewRequest(a.Model, llm.Instructions("read"), b.String(), replySchema(ids), round))
	}
	return requests
}

func describe(t store.Term) string {
	return strings.TrimSpace(fmt.Sprintf("- %s (%s). %s", display.Cut(t.Name, 80), t.Parent, display.Cut(t.Definition, maxDefinition)))
}

func replySchema(groups []any) *jsonschema.Schema {
	schema := llm.SchemaOf[reply]()
	findings := schema.Properties["findings"]
	findings.Type, findings.Types, findings.MaxItems = "array", nil, new(maxFindings)
	findings.Items.Properties["group"].Enum = groups
	return schema
}

func repair(first llm.Request, last llm.Reply, complaints []llm.Complaint) llm.Request {
	text := "That reply was refused:\n"
	for _, c := range complaints {
		text += "- " + c.Detail + "\n"
	}
	return first.Repair(last, maxEcho, text+"Answer again in full. Keep the findings that were sound, and mend or leave out the others.")
}
