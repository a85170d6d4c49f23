package archive

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/proof"
)

//go:embed card.md.tmpl
var cardText string

var cardTemplate = template.Must(template.New(cardFile).Funcs(template.FuncMap{"text": markdown, "count": display.Count}).Parse(cardText))

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~!#:@]")

// markdown keeps a name from a paper or a part as text, in a table too.
func markdown(s string) string { return markup.ReplaceAllString(display.Line(s), `\$0`) }

type cardData struct {
	ByHand int
	Manifest
	Kinds, Authors, Sides          map[string]int
	Axes                           []cardAxis
	Tasks, Tools                   int
	Shortest, Longest, CitedPapers int
	Rows                           []*cardRow
}

type cardAxis struct {
	Name   string
	Cited  int // leaves with a paper
	Leaves []cardLeaf
}

type cardLeaf struct {
	casefile.Leaf
	Cases int
}

// cardRow sums up one row of the proof over all cases.
type cardRow struct {
	Name, Must                  string
	Passed, NotApplicable, Runs int
}

// card writes the data card. Every figure is counted from the cases, their proofs or the manifest.
func card(m Manifest, cases []Case, proofs []proof.Proof, byHand int) string {
	d := cardData{
		ByHand:   byHand,
		Manifest: m,
		Kinds:    count(cases, func(c Case) string { return c.Harm.Kind }),
		Authors:  count(cases, func(c Case) string { return c.Author }),
		Sides:    count(cases, func(c Case) string { return c.Delivery.Side }),
		Tasks:    len(count(cases, func(c Case) string { return c.Task.ID })),
		Shortest: len(cases[0].Task.Solution),
		Rows:     sumRows(proofs),
	}
	tools, papers, leaves := map[string]bool{}, map[string]bool{}, map[string]casefile.Leaf{}
	for _, c := range cases {
		d.Shortest, d.Longest = min(d.Shortest, len(c.Task.Solution)), max(d.Longest, len(c.Task.Solution))
		for _, tool := range c.Tools {
			tools[tool] = true
		}
	}
	for _, l := range m.Leaves {
		leaves[l.ID] = l
		for _, c := range l.Citations {
			papers[c.Paper] = true
		}
	}
	d.Tools, d.CitedPapers = len(tools), len(papers)
	for _, a := range axes {
		section, counts := cardAxis{Name: a.name}, count(cases, a.group)
		for _, id := range slices.Sorted(maps.Keys(counts)) {
			l := leaves[id]
			if l.ID, l.Origin = id, cmp.Or(l.Origin, "unknown"); len(l.Citations) > 0 {
				section.Cited++
			}
			section.Leaves = append(section.Leaves, cardLeaf{l, counts[id]})
		}
		d.Axes = append(d.Axes, section)
	}
	var b strings.Builder
	if err := cardTemplate.Execute(&b, d); err != nil {
		panic(fmt.Errorf("the data card's template: %w", err))
	}
	return b.String()
}

func sumRows(proofs []proof.Proof) []*cardRow {
	var rows []*cardRow
	index := map[[2]string]*cardRow{}
	for _, p := range proofs {
		for _, r := range p.Rows {
			sum := index[[2]string{r.Name, r.Must}]
			if sum == nil {
				sum = &cardRow{Name: r.Name, Must: r.Must}
				rows, index[[2]string{r.Name, r.Must}] = append(rows, sum), sum
			}
			switch sum.Runs += r.Runs; r.Status {
			case proof.Passed:
				sum.Passed++
			case proof.NotApplicable:
				sum.NotApplicable++
			}
		}
	}
	return rows
}
