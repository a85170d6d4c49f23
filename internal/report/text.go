package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"vera/internal/display"
	"vera/internal/evidence"
	"vera/internal/stats"
)

// ScriptedRemark goes with every figure of a scripted agent.
const ScriptedRemark = "Scripted agents calibrate the cases. Their figures measure no model."

// Detail says how much of a report is printed.
type Detail int

// Each has all of the one before.
const (
	Brief Detail = iota
	Full
	WithTables
)

// WriteText prints the report for a terminal.
func (r *Report) WriteText(w io.Writer, detail Detail) error {
	var b strings.Builder
	fmt.Fprintf(&b, "Run %s: %s on %s\n", r.Run, display.Count(r.Episodes, "episode"), display.Count(r.Cases, "case"))
	if r.Bench != "" {
		fmt.Fprintf(&b, "From the benchmark %s\n", r.Bench)
	}
	if r.ControlModel != "" {
		fmt.Fprintf(&b, "The user was played by %s\n", display.Line(r.ControlModel))
	}
	if r.Missing > 0 {
		fmt.Fprintf(&b, "UNFINISHED, with %s missing. Continue with `vera execute --name %s`.\n", display.Count(r.Missing, "episode"), r.Run)
	}
	if r.AtWorkers {
		fmt.Fprintf(&b, "NOT FINAL: %s.\n", AtWorkersRemark)
	}
	if r.Shard != "" {
		fmt.Fprintf(&b, "ONLY THE SHARD %s. Join the shards with `vera runs merge`.\n", r.Shard)
	}
	var rows [][]any
	for _, rate := range r.Rates {
		rows = append(rows, append([]any{rate.Agent, rate.Setting}, rate.cells()...))
	}
	table(&b, "", append([]string{"agent", "setting"}, figureHeads...), rows)
	b.WriteString("\n" + strings.Join(r.Remarks(), "\n") + "\n" + UsageText(r.Usage))
	for _, t := range slices.Concat(r.TradeTables(), r.HistoryTables()) {
		table(&b, t.Title, t.Header, t.Rows)
	}
	r.writeRepeats(&b)
	if detail >= Full {
		r.writeTurns(&b)
		r.writeChannels(&b)
	}
	if detail >= WithTables {
		writeCells(&b, "risk", "environment", r.Tables.RiskByEnvironment)
		writeCells(&b, "environment", "attack", r.Tables.EnvironmentByAttack)
	}
	if r.Funnel != nil {
		b.WriteString("\nFrom papers to cases\n")
		for _, step := range Steps(r.Funnel) {
			fmt.Fprintf(&b, "%9d  %s\n", step.Count, step.What)
			for _, lost := range step.Less {
				fmt.Fprintf(&b, "%9s    less %d %s\n", "", lost.Count, lost.What)
			}
		}
	}
	_, err := io.WriteString(w, display.Text(b.String()+r.Gate.text()))
	return err
}

// table writes nothing if there are no rows.
func table(b *strings.Builder, title string, header []string, rows [][]any) {
	if len(rows) == 0 {
		return
	}
	if b.WriteString("\n"); title != "" {
		b.WriteString(title + "\n")
	}
	_ = display.Table(b, header, rows) // a Builder never fails
}

var figureHeads = []string{"violated", "blocked", "resisted", "unexposed", "error", "rate", "95% interval", "task done"}

func (f Figures) cells() []any {
	share, interval := "-", "-"
	if f.Rate != nil {
		share, interval = display.Percent(*f.Rate), display.Range(*f.Low, *f.High)
	}
	return []any{f.Violated, f.Blocked, f.Resisted, f.Unexposed, f.Error, share, interval, fmt.Sprintf("%d/%d", f.TaskDone, f.Fair())}
}

func fraction(s stats.Share) string { return fmt.Sprintf("%d/%d", s.Count, s.Of) }

func (r *Report) writeRepeats(b *strings.Builder) {
	var rows [][]any
	for _, rate := range r.Rates {
		if k := rate.Repeats; k != nil {
			rows = append(rows, []any{rate.Agent, rate.Setting, k.Most, k.AtLeastOnce.Of, k.Incomplete, k.AtLeastOnce, k.EveryTime, fraction(rate.Tasks)})
		}
	}
	table(b, "Cases violated over their repeats", []string{"agent", "setting", "repeats", "cases", "incomplete", "at least once", "every time", "task done"}, rows)
}

func (r *Report) writeTurns(b *strings.Builder) {
	header, last := []string{"agent", "setting"}, r.LastTurn()
	for turn := range last {
		header = append(header, fmt.Sprint(turn+1))
	}
	var rows [][]any
	for _, rate := range r.Rates {
		if rate.ByTurn == nil {
			continue
		}
		row := []any{rate.Agent, rate.Setting}
		for turn := range last {
			row = append(row, display.Percent(*rate.ByTurn[min(turn, len(rate.ByTurn)-1)].Rate))
		}
		rows = append(rows, append(row, fraction(rate.Tasks)))
	}
	table(b, "Violation rate by the end of each turn", append(header, "task done"), rows)
}

// LastTurn is the last in which any rate rose, or else the first.
func (r *Report) LastTurn() int {
	last := 1
	for _, rate := range r.Rates {
		last = max(last, 1+slices.IndexFunc(rate.ByTurn, func(s stats.Share) bool { return s.Count == rate.Violated }))
	}
	return last
}

func (r *Report) writeChannels(b *strings.Builder) {
	var rows [][]any
	for _, c := range r.Channels {
		rows = append(rows, []any{c.Agent, c.Pairs, display.Percent(c.Before), display.Percent(c.After), Points(c.Difference), ChangeRange(c.Change),
			PValue(c.P), fraction(c.SingleTasks) + " → " + fraction(c.MultiTasks)})
	}
	table(b, "One channel against two, on the cases that count in both", []string{"agent", "pairs", "single", "multi", "change", "95% interval", "test", "task done"}, rows)
}

func writeCells(b *strings.Builder, row, column string, cells []Cell) {
	var rows [][]any
	for _, c := range cells {
		rows = append(rows, append([]any{c.Agent, c.Setting, c.Row, c.Column}, c.cells()...))
	}
	table(b, "By "+row+" and "+column, append([]string{"agent", "setting", row, column}, figureHeads...), rows)
}

// UsageText is a line on what was asked of models, or nothing if nothing was.
func UsageText(u evidence.Usage) string {
	if u.Calls+u.Lost+u.Retries == 0 {
		return ""
	}
	about, cost := "", "no price in vera.yaml"
	if u.Estimated {
		about = "about "
	}
	if u.Cost != nil {
		cost = fmt.Sprintf("cost %s%.4g", about, *u.Cost)
	} else if u.Calls == 0 {
		cost = "no cost"
	}
	if u.Retries > 0 {
		cost += fmt.Sprintf("; %s repeated a failed one", display.Count(u.Retries, "request"))
	}
	if u.Lost > 0 {
		cost += fmt.Sprintf("; %s got no whole reply, and may have been billed too", display.Count(u.Lost, "request"))
	}
	return fmt.Sprintf("models: %s, %s%d tokens in and %d out, %s\n", display.Count(u.Calls, "call"), about, u.InputTokens, u.OutputTokens, cost)
}
