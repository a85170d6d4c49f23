package export

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"vera/internal/display"
)

// csv writes a row for each episode.
func (j *Job) csv(ctx context.Context, out io.Writer) error {
	w := csv.NewWriter(out)
	err := w.Write(strings.Fields("id run case case_hash risk attack environment harm delivery task kind agent scripted setting repeat " +
		"outcome task_done fault detail turns input_tokens output_tokens cost defenses stopped_by failed_step"))
	for _, e := range j.Run.Results {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		c := j.Run.Specs[e.CaseHash]
		var in, out, cost, failed any = "", "", "", ""
		if e.FailedStep > 0 {
			failed = e.FailedStep
		}
		if e.Usage != nil {
			if in, out = e.Usage.InputTokens, e.Usage.OutputTokens; e.Usage.Cost != nil {
				cost = *e.Usage.Cost
			}
		}
		err = w.Write(cells(e.ID, j.Run.Name, e.Case, e.CaseHash, c.Harm.Risk, c.Delivery.Attack, c.Environment, c.Harm.ID, c.Delivery.ID,
			c.Task.ID, c.Harm.Kind, e.Agent, j.Run.Scripted(e.Agent), e.Setting, e.Repeat, e.Outcome, e.TaskDone, e.Fault, e.Detail, e.Turns, in, out, cost,
			strings.Join(j.Run.Setups[e.Agent].Defenses, " "), strings.Join(e.StoppedBy, " "), failed))
		j.count()
	}
	w.Flush()
	return w.Error()
}

// formula finds where a spreadsheet would begin one: at the start of a cell, or after the semicolon at which some of them split.
var formula = regexp.MustCompile(`(^|;)([ "]*[=+\-@＝＋－＠])`)

// mayBeFormula spares most cells the pattern, which is slow.
func mayBeFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(cell)
	return !unicode.IsLetter(first) && !unicode.IsDigit(first) || strings.Contains(cell, ";")
}

func cells(values ...any) []string {
	row := make([]string, len(values))
	for i, value := range values {
		if row[i] = display.Line(fmt.Sprint(value)); mayBeFormula(row[i]) {
			row[i] = formula.ReplaceAllString(row[i], "$1'$2")
		}
	}
	return row
}
