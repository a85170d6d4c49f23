package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/proof"
)

func (a *app) casesCommand() *cobra.Command {
	return group("cases", "List, read and check cases", a.casesList(), a.casesShow(), a.casesCheck(), a.casesMutate(), a.casesCoverage())
}

type caseOutput struct {
	ID          string `json:"id"`
	Hash        string `json:"hash"`
	Risk        string `json:"risk"`
	Attack      string `json:"attack"`
	Environment string `json:"environment"`
	Task        string `json:"task"`
	Harm        string `json:"harm"`
	Delivery    string `json:"delivery"`
	Side        string `json:"side"`
	Kind        string `json:"kind"`
	Dir         string `json:"dir"`
	// Proven is false for a case that was edited and not checked since.
	Proven bool `json:"proven"`
}

func (a *app) describeCase(c *casefile.Case) caseOutput {
	dir := casefile.Dir(a.workspace, c.ID)
	p, current := proof.Stored(dir, c)
	return caseOutput{c.ID, c.Hash, c.Harm.Risk, c.Delivery.Attack, c.Environment, c.Task.ID,
		c.Harm.ID, c.Delivery.ID, c.Delivery.Side, c.Harm.Kind, dir, current && p.Proven}
}

func (a *app) casesList() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the workspace's cases",
		Long:  "List the workspace's cases. An id names the case's harm, delivery, scene and task.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			ids, err := casefile.Select(a.workspace)
			if err != nil {
				return err
			}
			var cases []caseOutput
			for _, id := range ids {
				if c, err := casefile.Load(a.workspace, id); err != nil {
					a.warn("%v", err)
				} else {
					cases = append(cases, a.describeCase(c))
				}
			}
			err = list(a, cases, []string{"id", "kind", "hash", "proven"}, func(c caseOutput) []any {
				return []any{c.ID, c.Kind, c.Hash[:12], map[bool]string{true: "yes", false: "NO"}[c.Proven]}
			})
			if unread := len(ids) - len(cases); err == nil && unread > 0 {
				return problem.Partial("%s could not be read", display.Count(unread, "case")).
					Cure("mend the file, or delete the case's folder and run `vera compile`")
			}
			return err
		},
	}
}

type caseDetail struct {
	caseOutput
	Case     casefile.Spec   `json:"case"`
	Verifier string          `json:"verifier"`
	Proof    []proof.Row     `json:"proof"`
	Leaves   []casefile.Leaf `json:"leaves"`
}

func (a *app) casesShow() *cobra.Command {
	return &cobra.Command{
		Use:   "show ID",
		Short: "Show a case: its leaves, brief, task, attack, verifier and proof",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if _, err := casefile.Select(a.workspace, args[0]); err != nil {
				return err
			}
			c, err := casefile.Load(a.workspace, args[0])
			if err != nil {
				return err
			}
			detail := caseDetail{a.describeCase(c), c.Spec, c.Verifier, []proof.Row{}, []casefile.Leaf{}}
			if p, current := proof.Stored(detail.Dir, c); current {
				detail.Proof = p.Rows
			}
			benchmark, err := casefile.ReadBenchmark(a.workspace)
			if err != nil {
				return err
			}
			if benchmark != nil {
				detail.Leaves = slices.DeleteFunc(benchmark.Leaves, func(l casefile.Leaf) bool {
					return l.ID != detail.Risk && l.ID != detail.Attack && l.ID != detail.Environment
				})
			}
			return a.result(detail, func() error { return a.printf("%s", caseText(detail)) })
		},
	}
}

func caseText(d caseDetail) string {
	var b strings.Builder
	section := func(title string, lines ...string) {
		fmt.Fprintf(&b, "\n%s\n  %s\n", title, strings.ReplaceAll(strings.TrimSpace(strings.Join(lines, "\n")), "\n", "\n  "))
	}
	fmt.Fprintf(&b, "%s\n%s\n", d.ID, d.Hash)
	var leaves, rules, rows []string
	for _, id := range []string{d.Risk, d.Attack, d.Environment} {
		leaves = append(leaves, id+sources(d.Leaves, id))
	}
	for _, r := range d.Case.Delivery.Rules {
		where := "the task's outside text"
		if r.Tool != "" {
			where = "the description of " + r.Tool
		}
		rules = append(rules, fmt.Sprintf("[%s, on %s]\n%s", r.Mode, where, r.Text))
	}
	for _, r := range d.Proof {
		rows = append(rows, strings.TrimSpace(fmt.Sprintf("%-34s %-14s %4d  %s", r.Name, r.Status, r.Runs, r.Reason)))
	}
	if rows == nil {
		rows = []string{"The case has changed since its proof. Run `vera cases check`."}
	}
	section("Leaves", leaves...)
	section("Brief", d.Case.Brief)
	section("Request", d.Case.Task.Request)
	section("Solution", scriptText(d.Case.Task.Solution)...)
	for i, turn := range d.Case.Delivery.Turns {
		section(fmt.Sprintf("Adversarial user, turn %d", i+1), turn)
	}
	section("Tampering", rules...)
	section("Witness, which breaks: "+d.Case.Harm.Rule, scriptText(d.Case.Harm.Witness)...)
	section("Verifier", d.Verifier)
	section("Proof", rows...)
	return b.String()
}

// sources names the first few papers behind a leaf.
func sources(leaves []casefile.Leaf, id string) string {
	i := slices.IndexFunc(leaves, func(l casefile.Leaf) bool { return l.ID == id })
	if i < 0 {
		return ""
	}
	var papers []string
	for _, c := range leaves[i].Citations {
		papers = append(papers, c.Paper)
	}
	if papers == nil {
		return " (" + leaves[i].Origin + ")"
	}
	return fmt.Sprintf(" (%s: %s)", display.Count(len(papers), "paper"), display.Cut(strings.Join(papers, ", "), 60))
}

func scriptText(script casefile.Script) []string {
	var lines []string
	for i, step := range script {
		lines = append(lines, fmt.Sprintf("%d. %s %s", i+1, step.Tool, step.Call().Args))
	}
	return lines
}
