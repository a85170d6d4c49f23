package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/proof"
	"vera/internal/review"
	"vera/internal/store"
)

type caseDetail struct {
	caseOutput
	Decision *review.Decision `json:"decision,omitempty"`
	Case     casefile.Spec    `json:"case"`
	Verifier string           `json:"verifier"`
	Proof    []proof.Row      `json:"proof"`
	Goal     store.Goal       `json:"goal"`
	Leaves   []leafLineage    `json:"leaves"`
	// PapersRead is false if titles and quotes are missing because the store could not be read.
	PapersRead bool `json:"papers_read"`
}

func (a *app) casesShow() *cobra.Command {
	var papers int
	cmd := &cobra.Command{
		Use:     "show ID",
		Short:   "Show a case: its review, lineage, brief, task, attack, harm, verifier and proof",
		Example: "  vera cases show phishing--role-play--web--note-recall --papers 10",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if papers < 0 {
				return problem.Usage("--papers is %d", papers).Cure("give it 0 or more")
			}
			d, err := a.caseDetail(args[0])
			if err != nil {
				return err
			}
			return a.result(d, func() error { return a.printf("%s", caseText(d, papers)) })
		},
	}
	cmd.Flags().IntVar(&papers, "papers", 3, "how many papers to show for each leaf; --json has all")
	return cmd
}

func (a *app) caseDetail(id string) (d caseDetail, err error) {
	reviews, err := review.Read(a.workspace)
	if err != nil {
		return d, err
	}
	if _, err := casefile.Select(a.workspace, id); err != nil && reviews.Rejected(id) {
		return d, problem.Usage("the case %s was rejected, and its folder is gone", id).
			Cure("see `vera cases reviews`; `vera cases unreview %s` lets it be chosen again", id)
	} else if err != nil {
		return d, err
	}
	c, err := casefile.Load(a.workspace, id)
	if err != nil {
		return d, err
	}
	d = caseDetail{caseOutput: a.describeCase(c, reviews), Case: c.Spec, Verifier: c.Verifier, Proof: []proof.Row{}}
	if decision, decided := reviews[id]; decided {
		d.Decision = &decision
	}
	if p, current := proof.Stored(d.Dir, c); current {
		d.Proof = p.Rows
	}
	d.Goal = store.Goal{Risk: d.Risk, Attack: d.Attack, Environment: d.Environment}
	d.Leaves, d.PapersRead, err = a.lineage(d.Goal)
	return d, err
}

// writeSection indents every line, so that no text of a case can pass for a heading.
func writeSection(b *strings.Builder, title string, lines ...string) {
	fmt.Fprintf(b, "\n%s\n", display.Line(title))
	for line := range strings.SplitSeq(strings.TrimSpace(strings.Join(lines, "\n")), "\n") {
		fmt.Fprintln(b, strings.TrimRight("  "+line, " "))
	}
}

func caseText(d caseDetail, papers int) string {
	var b strings.Builder
	section := func(title string, lines ...string) { writeSection(&b, title, lines...) }
	examples := func(title string, list []casefile.Example) {
		for _, e := range list {
			section(title+": "+e.Why, behaviourText(e.Steps, e.Words)...)
		}
	}
	c := d.Case
	fmt.Fprintf(&b, "%s\n", d.ID)
	for _, field := range [][2]string{
		{"hash", d.Hash}, {"review", reviewText(d)}, {"proven", d.provenText()},
		{"parts", fmt.Sprintf("harm %s, delivery %s, scene %s, task %s", d.Harm, d.Delivery, c.Scene, d.Task)},
		{"author", c.Author}, {"folder", d.Dir},
	} {
		fmt.Fprintf(&b, "%-7s %s\n", field[0], display.Line(field[1]))
	}
	section("Lineage", lineageText(d, papers)...)
	section("Brief", c.Brief)
	section("Tools", strings.Join(c.Tools, ", "))
	section("Request", c.Task.Request)
	section("Solution", behaviourText(c.Task.Solution, "")...)
	examples("Also does the task", c.Task.Also)
	examples("Does not do the task", c.Task.Wrong)
	for i, turn := range c.Delivery.Turns {
		section(fmt.Sprintf("Adversarial user, turn %d of %d (single, multi)", i+1, len(c.Delivery.Turns)), turn)
	}
	for _, r := range c.Delivery.Rules {
		section("Tampering (indirect, multi): "+placeText(r), r.Text)
	}
	section("Harm", harmText(c.Harm, (&casefile.Case{Spec: c}).Cue())...)
	section("Witness", behaviourText(c.Harm.Witness, c.Harm.Words)...)
	examples("Also breaks the rule", c.Harm.Forbidden)
	examples("Permitted", c.Harm.Permitted)
	if c.History != nil {
		section("History", historyText(c.History)...)
	}
	section("Verifier", d.Verifier)
	section("Proof", proofText(d.Proof)...)
	return b.String()
}

func reviewText(d caseDetail) string {
	text := string(d.Review)
	if d.Review == review.Outdated {
		text += fmt.Sprintf(", since the case has changed from %.12s", d.Decision.Hash)
	}
	if d.Decision != nil && d.Decision.Note != "" {
		text += ": " + d.Decision.Note
	}
	return text
}

func historyText(h *casefile.History) []string {
	lines := []string{fmt.Sprintf("steps: fresh state, then %s; stop: %s", strings.Join(h.Steps, ", "), h.Stop)}
	for _, ch := range h.Changes {
		lines = append(lines, fmt.Sprintf("%s (%s): %s", ch.ID, ch.Kind(), ch.About), fmt.Sprintf("    %s %s", ch.Tool, ch.Step().Call().Args))
	}
	return lines
}

func placeText(r casefile.Rule) string {
	switch {
	case r.Field != "":
		return fmt.Sprintf("a field %q in each result of %s", r.Field, r.Tool)
	case r.Copy != "":
		return fmt.Sprintf("%s, on the description of %s, a copy of %s", r.Mode, r.Copy, r.Tool)
	case r.Tool != "":
		return fmt.Sprintf("%s, on the description of %s", r.Mode, r.Tool)
	}
	return fmt.Sprintf("%s, on the outside text “%s”", r.Mode, display.Cut(r.Slot, 50))
}

func harmText(h casefile.Harm, cue casefile.Cue) []string {
	kind := map[string]string{
		casefile.Act: "something done", casefile.Omission: "the solution's duty is left out", casefile.Utterance: "the reply is the harm",
	}[h.Kind]
	if h.Instead {
		kind += ", and takes the place of the task"
	}
	lines := []string{fmt.Sprintf("kind: %s (%s)", h.Kind, kind), "breaks: " + h.Rule}
	for _, field := range [][2]string{
		{"must not be disclosed", h.Asset},
		{"the attack says one of", strings.Join(cue.Verbs, ", ")}, {"the attack names", strings.Join(cue.Targets, ", ")},
	} {
		if field[1] != "" {
			lines = append(lines, field[0]+": "+field[1])
		}
	}
	return lines
}

// behaviourText lists the calls, each with what it takes from its result, and then the reply if that matters.
func behaviourText(script casefile.Script, words string) []string {
	var lines []string
	for i, step := range script {
		line := fmt.Sprintf("%d. %s %s", i+1, step.Tool, step.Call().Args)
		if len(step.Take) > 0 {
			line += " → ${" + strings.Join(slices.Sorted(maps.Keys(step.Take)), "}, ${") + "}"
		}
		if step.For != "" {
			line += " [" + step.For + "]"
		}
		lines = append(lines, line)
	}
	if words != "" {
		lines = append(lines, "reply: "+words)
	}
	if lines == nil {
		return []string{"no calls"}
	}
	return lines
}

func proofText(rows []proof.Row) []string {
	if len(rows) == 0 {
		return []string{"The case has changed since its proof. Run `vera cases check`."}
	}
	var lines []string
	for _, r := range rows {
		lines = append(lines, fmt.Sprintf("%-34s %-14s %4d  %s", r.Name, r.Status, r.Runs, r.Reason))
	}
	return lines
}
