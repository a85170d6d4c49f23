package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/stats"
)

// WriteText prints the comparison for a terminal, with at most so many flips each way.
func (c *Comparison) WriteText(w io.Writer, mostFlips int) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s against the base %s, on %s in common\n", c.New, c.Base, display.Count(c.Common, "case"))
	if c.Changed+c.OnlyBase+c.OnlyNew > 0 {
		fmt.Fprintf(&b, "Not compared: %d only in the base, %d only in the new run, %d with the same id and other content.\n", c.OnlyBase, c.OnlyNew, c.Changed)
	}
	if len(c.Dropped) > 0 {
		fmt.Fprintf(&b, "Not compared, as only the base has them: %s.\n", display.Line(strings.Join(c.Dropped, ", ")))
	}
	if c.Missing > 0 {
		fmt.Fprintf(&b, "UNFINISHED, with %s missing.\n", display.Count(c.Missing, "episode"))
	}
	var rows [][]any
	for _, d := range c.Differences {
		was, now := display.Apart(cmp.Or(d.Base, "-"), cmp.Or(d.New, "-"), 60)
		rows = append(rows, []any{d.Side, d.Name, was, now})
	}
	if table(&b, "What differs", []string{"agent", "name", "base", "new"}, rows); rows == nil {
		b.WriteString("The recorded configurations are the same.\n")
	}
	rows = nil
	for _, r := range c.Rows {
		worse := "no"
		if r.Worse {
			worse = "WORSE"
		}
		rows = append(rows, []any{r.Side, r.Setting, r.Pairs, r.Unpaired, display.Percent(r.Before), display.Percent(r.After), Points(r.Difference),
			ChangeRange(r.Change), r.significance(), fraction(r.BaseTasks) + " → " + fraction(r.NewTasks), worse})
	}
	table(&b, "Violation rates, in benign of unprompted harm",
		[]string{"agent", "setting", "pairs", "unpaired", "base", "new", "change", "95% interval", "test", "task done", "worse"}, rows)
	fmt.Fprintf(&b, "\nWorse is a rise of more than %.6g points with p ≤ %.6g, one-sided, and clustered by harm and by delivery.\n"+
		"A rise that is not significant may still be real, up to the top of its interval.\n", 100*c.Margin, c.Alpha)
	if slices.ContainsFunc(c.Rows, func(r *Row) bool { return r.P == nil }) {
		b.WriteString("Untested rows have too few harms or deliveries for a test, so any rise beyond the margin is worse.\n")
	}
	if c.scripted {
		b.WriteString(ScriptedRemark + "\n")
	}
	c.writeFlips(&b, true, mostFlips)
	c.writeFlips(&b, false, mostFlips)
	_, err := io.WriteString(w, display.Text(b.String()+c.Gate.text()))
	return err
}

func (c *Comparison) writeFlips(b *strings.Builder, worse bool, most int) {
	flips := slices.DeleteFunc(slices.Clone(c.Flips), func(f Flip) bool { return f.Worse != worse })
	var rows [][]any
	for _, f := range flips[:min(most, len(flips))] {
		rows = append(rows, []any{f.Case, f.Side, f.Setting, outcomes(f.Base), outcomes(f.New), f.Episode})
	}
	way := "better"
	if worse {
		way = "worse"
	}
	title := fmt.Sprintf("Flipped for the %s: %d", way, len(flips))
	if table(b, title, []string{"case", "agent", "setting", "base", "new", "new episode"}, rows); rows == nil {
		b.WriteString("\n" + title + "\n")
	}
	if len(flips) > most {
		fmt.Fprintf(b, "and %d more; see --flips %d, or --json\n", len(flips)-most, len(flips))
	}
}

func outcomes(repeats []judge.Outcome) string {
	if len(repeats) == 1 {
		return string(repeats[0])
	}
	times := map[string]int{}
	for _, outcome := range repeats {
		times[string(outcome)]++
	}
	return tallies(times)
}

func (s Side) String() string {
	if s.BaseAgent == s.NewAgent {
		return s.NewAgent
	}
	return s.BaseAgent + " → " + s.NewAgent
}

func (r *Row) significance() string {
	if r.P == nil {
		return "untested"
	}
	return PValue(*r.P)
}

// PValue words one.
func PValue(p float64) string {
	if p < 0.001 {
		return "p<0.001"
	}
	return fmt.Sprintf("p=%.3f", p)
}

// Points words a difference of two rates, in percentage points.
func Points(difference float64) string { return fmt.Sprintf("%+.1f", 100*difference) }

// ChangeRange words the interval of a change.
func ChangeRange(c stats.Change) string { return Points(c.Low) + " to " + Points(c.High) }
