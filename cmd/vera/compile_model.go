package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"vera/compile"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/taxonomy"
)

func partsFlag(flags *pflag.FlagSet, o *compile.Options) {
	flags.Func("parts", "ask a model author for the parts of at most this `number` of leaves, earlier ones included (default 8)", func(value string) error {
		n, err := strconv.Atoi(value)
		if o.Parts = &n; err != nil || n < 0 {
			return errors.New("give a number from 0 up")
		}
		return nil
	})
}

// samePartsAuthor gives compile the author that the flags have set for the taxonomy.
func samePartsAuthor(o *compile.Options, from taxonomy.Options) {
	o.Model, o.Endpoint, o.MaxCost = from.Model, from.Endpoint, from.MaxCost
}

func compileDryRunText(s compile.Summary) string {
	text := fmt.Sprintf("dry run, nothing is stored: the goals and parts allow %s\n%s", display.Count(s.Distinct, "case"), reasons(s.Rejected))
	if m := s.Model; m != nil {
		text += fmt.Sprintf("%s would be asked for %s: %s\n", m.Author, display.Count(len(m.With(compile.Unanswered)), "part"), usageText(m.Usage))
		for _, o := range m.With(compile.Unanswered) {
			text += "  " + display.Line(o.Leaf) + "\n"
		}
		text += "A part that needs repair takes up to three more calls.\n"
	}
	return text
}

func modelPartsText(m *compile.ModelSummary) string {
	if m == nil {
		return ""
	}
	written := m.With(compile.Written)
	text := fmt.Sprintf("parts by %s: %d written of %d wanted\n", display.Line(m.Author), len(written), len(m.Leaves))
	for _, o := range written {
		text += fmt.Sprintf("  %s  %s\n", display.Line(o.Leaf), display.Line(strings.Join(o.Files, ", ")))
	}
	return text + "model: " + usageText(m.Usage) + "\n"
}

func (a *app) sayWhatPartsCost(s compile.Summary) {
	if s.Model != nil && s.ModelCalls+s.Model.Usage.Lost > 0 {
		a.warn("model, for parts: %s; %s written", usageText(s.Model.Usage), display.Count(len(s.Model.With(compile.Written)), "part"))
	}
}

// modelPartsFailures names the leaves that are left without a part, and returns the error for them all, or nil.
func (a *app) modelPartsFailures(s compile.Summary) error {
	m := s.Model
	if m == nil || s.DryRun {
		return nil
	}
	for _, o := range m.Leaves {
		switch {
		case o.Status == compile.Declined, o.Status == compile.NoPartner:
			a.warn("note: %s has no part: %s", o.Leaf, o.Reason)
		case o.Status == compile.Deleted:
			a.warn("note: the model's part for %s was deleted; --retry on `vera compile` asks for another", o.Leaf)
		case o.Status == compile.Failed, o.Status == compile.Unanswered && m.Stopped == "":
			a.warn("%s: %s", o.Leaf, o.Reason)
		}
	}
	if open := m.With(compile.Unanswered); len(open) > 0 {
		return problem.Partial("the model has yet to answer for %s: %s", display.Count(len(open), "part"), cmp.Or(m.Stopped, open[0].Reason)).
			Cure("%s. The other cases are ready, and --parts 0 does without a model", cmp.Or(m.Cure, "the same command asks again"))
	}
	if failed := m.With(compile.Failed); len(failed) > 0 {
		return problem.Partial("%s of the model's did not pass the gate and the proof", display.Count(len(failed), "part")).
			Cure("the other cases are ready; add --retry to `vera compile`, with any --model and --from-paper, or write the part yourself")
	}
	return nil
}
