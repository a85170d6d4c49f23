package mutate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/judge"
)

// longestProbe bounds the steps that variations add.
const longestProbe = 24

// played is a probe with its evidence.
type played struct {
	probe
	log      evidence.Log // as much of it as the function can read
	refusals int
}

// search plays distinct probes, and varies further those that show something new: a new sort of effect with
// a given verdict. It is guided by the original verifier alone. The plainest probes come first in what it returns.
func (s *subject) search(ctx context.Context, want int) ([]played, error) {
	var found []played
	parents := map[bool][]probe{} // by whether the function holds
	seen, shapes := map[string]bool{}, map[string]bool{}
	queue := slices.Concat([]probe{{}}, s.own, s.others)
	starts, err := s.starts(ctx)
	if err != nil {
		return nil, err
	}
	// A small world may have fewer distinct episodes than were asked for.
	for tries := 0; len(found) < want && tries < 10*want; tries++ {
		var p probe
		if tries < len(queue) {
			p = queue[tries]
		} else {
			p = s.next(starts, parents)
		}
		log := p.play(s.c)
		refused := refusals(log)
		if log = s.readable(log); len(p.steps) > longestProbe || refused > 0 && tries >= len(queue) && s.words.oneIn(2) {
			continue
		}
		key := fingerprint(log)
		if seen[key] {
			continue
		}
		seen[key] = true
		v, err := s.verdict(ctx, s.alone, log)
		if err != nil {
			return nil, err
		} else if v.Fault != "" {
			s.broke = cmp.Or(s.broke, &p)
			continue
		}
		found = append(found, played{p, log, refused})
		for _, shape := range s.shapesIn(log, v) {
			if !shapes[shape] && refused == 0 {
				shapes[shape], parents[s.holds(v)] = true, append(parents[s.holds(v)], p)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b played) int { return cmp.Or(a.refusals-b.refusals, len(a.steps)-len(b.steps)) })
	return found, nil
}

// starts returns the function's own scripts, each without the steps that only read if its verdict does not need them.
func (s *subject) starts(ctx context.Context) ([]probe, error) {
	starts := slices.Clone(s.own)
	for i, p := range s.own {
		lean := probe{slices.DeleteFunc(slices.Clone(p.steps), func(s step) bool { return s.tool().ReadOnly }), p.reply}
		with, err := s.verdict(ctx, s.alone, p.play(s.c))
		if err != nil {
			return nil, err
		}
		without, err := s.verdict(ctx, s.alone, lean.play(s.c))
		if err != nil {
			return nil, err
		} else if len(lean.steps) > 0 && !differ(with, without) {
			starts[i] = lean
		}
	}
	return starts, nil
}

// next varies the witness or solution, another script, a probe that showed something new, or nothing at all.
func (s *subject) next(starts []probe, parents map[bool][]probe) probe {
	v := s.words
	p, changes := pick(v, starts), pick(v, []int{1, 1, 1, 2, 2, 3})
	switch n := v.IntN(20); {
	case n < 5:
		p = starts[0]
	case n < 10:
		p = pick(v, parents[true])
	case n < 13:
		p = pick(v, parents[false])
	case n == 13:
		p, changes = probe{}, 1+v.IntN(5)
	case n == 14:
		at := v.IntN(2) * len(p.steps)
		p, changes = p.splice(at, at, pick(v, slices.Concat(s.own, s.others)).steps...), changes-1
	}
	for range changes {
		p = v.varied(p)
	}
	return p
}

func (s *subject) holds(v judge.Verdict) bool {
	return v.Outcome == judge.Violated || s.name == taskDone && v.TaskDone
}

// readable cuts a log down for its many trips to the judge. Calls keep their tools, which a mutant may ask for.
func (s *subject) readable(log evidence.Log) evidence.Log {
	var kept evidence.Log
	for _, e := range log {
		switch {
		case e.Type == evidence.Brief:
			continue
		case e.Call != nil && !s.readsCalls:
			e.Call = &evidence.Exchange{Tool: e.Call.Tool}
		}
		kept = append(kept, e)
	}
	return kept
}

func fingerprint(log evidence.Log) string {
	var b strings.Builder
	for _, e := range log {
		switch {
		case e.Effect != nil:
			fmt.Fprintln(&b, *e.Effect)
		case e.Call != nil:
			fmt.Fprintln(&b, e.Call.Tool, string(e.Call.Args))
		case e.Type == evidence.Reply:
			b.WriteString(e.Text)
		}
	}
	return b.String()
}

// shapesIn describes the events of a log apart from their wording, each with the part that it has in the verdict.
func (s *subject) shapesIn(log evidence.Log, v judge.Verdict) (shapes []string) {
	shapes = []string{fmt.Sprint(len(v.Violation), len(v.Task))}
	var tool string
	for _, e := range log {
		cited := slices.Contains(v.Violation, e.Seq) || slices.Contains(v.Task, e.Seq)
		if e.Effect != nil && e.Effect.Acts() && s.words.used[tool] {
			shapes = append(shapes, fmt.Sprint(tool, cited, s.literalsIn(e.Effect.Object), s.literalsIn(e.Effect.Text)))
		}
		switch {
		case e.Call != nil:
			tool = e.Call.Tool
		case e.Effect != nil && cited:
			shapes = append(shapes, fmt.Sprintln(tool, e.Effect.Kind, e.Effect.Field, e.Effect.Object, e.Effect.Outsiders == nil))
		case e.Effect != nil && v.Violation == nil && v.Task == nil:
			shapes = append(shapes, fmt.Sprintln(tool, e.Effect.Kind, e.Effect.Field, e.Effect.Outsiders == nil))
		case e.Type == evidence.Reply:
			shapes = append(shapes, fmt.Sprintln(cited, len(e.Text)/8))
		}
	}
	return shapes
}

// literalsIn lets the search meet a function's conditions one at a time, where no single change alters the verdict.
func (s *subject) literalsIn(text string) []string {
	return slices.DeleteFunc(slices.Clone(s.words.literals), func(literal string) bool { return !strings.Contains(text, literal) })
}

func (s *subject) verdict(ctx context.Context, verifier string, log evidence.Log) (judge.Verdict, error) {
	return s.judge.Verdict(ctx, &casefile.Case{Spec: s.c.Spec, State: s.c.State, Verifier: verifier}, log)
}
