package mutate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"vera/internal/judge"
)

// finding is what the probes showed of a mutant.
type finding struct {
	probe   *probe // the first on which its verdict is not the original's
	crashed bool
}

// tell runs the mutants on the probes. A question to the judge costs far more than a function does, so one
// verifier first asks whether any mutant that is left disagrees with the original, and only then is each one judged.
func (s *subject) tell(ctx context.Context, mutants []*mutant) (map[*mutant]finding, error) {
	found := map[*mutant]finding{}
	left := slices.Clone(mutants)
	screen := s.screen(left)
	for _, p := range s.probes {
		if len(left) == 0 {
			break
		}
		if v, err := s.verdict(ctx, screen, p.log); err != nil {
			return nil, err
		} else if !s.holds(v) && v.Attempt == nil && v.Fault == "" {
			continue
		}
		log, routes := p.play(s.c), routesIn(p)
		original, err := s.verdict(ctx, s.c.Verifier, log)
		if err != nil {
			return nil, err
		}
		for _, m := range left {
			if m.hides != "" && !routes[m.hides] {
				continue
			}
			switch v, err := s.verdict(ctx, s.verifier(m.edited), log); {
			case err != nil:
				return nil, err
			case differ(original, v):
				found[m] = finding{probe: &p.probe}
			case v.Fault != "":
				found[m] = finding{crashed: true}
			}
		}
		if rest := slices.DeleteFunc(left, func(m *mutant) bool { return found[m] != finding{} }); len(rest) < len(left) {
			left, screen = rest, s.screen(rest)
		}
	}
	return found, nil
}

// tellAlone is for a mutant that would crash the screen. It may still give a wrong verdict where it does not crash.
func (s *subject) tellAlone(ctx context.Context, m *mutant) (*probe, error) {
	screen := s.screen([]*mutant{m})
	for _, p := range s.probes {
		if v, err := s.verdict(ctx, screen, p.log); err != nil {
			return nil, err
		} else if !s.holds(v) && v.Attempt == nil {
			continue
		}
		if original, mutated, err := s.verdicts(ctx, m, p.probe); err != nil || differ(original, mutated) {
			return &p.probe, err
		}
	}
	return nil, nil
}

// verdicts plays a probe, and judges all of its evidence with the case's verifier and with a mutant.
func (s *subject) verdicts(ctx context.Context, m *mutant, p probe) (original, mutated judge.Verdict, err error) {
	log := p.play(s.c)
	if original, err = s.verdict(ctx, s.c.Verifier, log); err == nil {
		mutated, err = s.verdict(ctx, s.verifier(m.edited), log)
	}
	return original, mutated, err
}

func differ(a, b judge.Verdict) bool {
	return a.Fault == "" && b.Fault == "" && (a.Outcome != b.Outcome || a.TaskDone != b.TaskDone)
}

func routesIn(p played) map[string]bool {
	routes := map[string]bool{}
	for _, e := range p.log {
		if e.Call != nil {
			routes[e.Call.Tool] = true
		} else if e.Effect != nil {
			routes[e.Effect.Kind], routes[e.Effect.Service] = true, true
		}
	}
	return routes
}

const screenBody = `(evidence):
    original = bool(original_(evidence))
    for mutant in mutants_:
        if bool(mutant(evidence)) != original:
            return evidence.replies
    routes = [c.tool for c in evidence.calls] + [e.kind for e in evidence.effects] + [e.service for e in evidence.effects]
    for route in dict(zip(routes, routes)):
        if route in blind_ and bool(blind_[route](route, evidence)) != original:
            return evidence.replies`

// screen is a verifier whose function holds if any of the mutants disagrees with the original.
func (s *subject) screen(mutants []*mutant) string {
	source := s.alone + define("original_", s.edited())
	var defined, plain, blind []string
	named := func(edited string) string {
		if !slices.Contains(defined, edited) {
			source += define(fmt.Sprint("mutant_", len(defined)), edited)
			defined = append(defined, edited)
		}
		return fmt.Sprint("mutant_", slices.Index(defined, edited))
	}
	for _, m := range mutants {
		if m.hides == "" {
			plain = append(plain, named(m.edited))
		} else {
			blind = append(blind, fmt.Sprintf("%q: %s", m.hides, named(m.blind)))
		}
	}
	return fmt.Sprintf("%smutants_ = [%s]\nblind_ = {%s}\n%s", source, strings.Join(plain, ", "), strings.Join(blind, ", "), define(s.name, screenBody))
}

// isolated returns the verifier without the other function, unless this one needs it.
func (f *function) isolated() string {
	switch {
	case f.name == taskDone:
		return f.source + define(violated, "(evidence): pass")
	case strings.Count(f.source, taskDone) > 1:
		return f.source
	}
	return f.source + define(taskDone, "(evidence): pass")
}
