package mutate

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/proof"
)

// subject is one function of one case's verifier, under test.
type subject struct {
	*function
	c           *casefile.Case
	judge       *judge.Judge
	words       *vocabulary
	own, others []probe // the case's scripts
	alone       string  // the verifier, isolated
	readsCalls  bool
	probes      []played
	broke       *probe // one on which the original fails
}

func newSubject(j *judge.Judge, c *casefile.Case, function string, seed int64) (*subject, error) {
	f, err := parseFunction(c.Verifier, function)
	if err != nil {
		return nil, err
	}
	s := &subject{function: f, c: c, judge: j, alone: f.isolated(), readsCalls: strings.Contains(f.source, ".calls")}
	s.own, s.others = scriptsOf(c, f.name)
	name := fnv.New64a()
	fmt.Fprint(name, c.ID, f.name)
	s.words = newVocabulary(rand.New(rand.NewPCG(uint64(seed), name.Sum64())), c, f, slices.Concat(s.others, s.own))
	return s, nil
}

// check mutates one function of a case. If the case allows no such check, that is the part's Error.
func check(ctx context.Context, j *judge.Judge, c *casefile.Case, part *Part, o Options) error {
	if len(c.State.Servers) > 0 {
		part.Error = "mutation plays thousands of episodes in process, and this case needs the server " + c.State.Servers[0].Name
		return nil
	}
	bench, err := proof.Prepare(ctx, c)
	if err != nil {
		return err
	}
	if row, _, err := bench.Catches(ctx, j, c.Verifier); err != nil || row != "" {
		part.Error = "the case fails the row " + row + " as it is, so every mutant would"
		return err
	}
	s, unfit := newSubject(j, c, part.Function, o.Seed)
	if unfit != nil {
		part.Error = unfit.Error()
		return ctx.Err()
	}
	mutants := s.mutants(s.words)
	if s.probes, err = s.search(ctx, o.Probes); err != nil {
		return err
	}
	found, err := s.tell(ctx, mutants)
	if err != nil {
		return err
	}
	part.Probes = len(s.probes)
	for _, m := range mutants {
		if err := s.count(ctx, bench, m, found[m], part); err != nil {
			return err
		}
	}
	return s.reportCrash(ctx, part)
}

func (s *subject) count(ctx context.Context, bench *proof.Bench, m *mutant, found finding, part *Part) error {
	if m.optional && found == (finding{}) {
		return nil
	}
	row, crashed, err := bench.Catches(ctx, s.judge, s.verifier(m.edited))
	if err == nil && found.crashed && !crashed {
		found.probe, err = s.tellAlone(ctx, m)
	}
	if err != nil {
		return err
	}
	part.Mutants++
	switch mutation := s.describe(m); {
	case row != "" && !crashed:
		if part.Caught++; found.probe != nil {
			part.Confirmed++
		} else {
			part.Missed = append(part.Missed, mutation)
		}
	case crashed || found.crashed && found.probe == nil:
		part.Crashed++
	case found.probe == nil:
		part.Unchanged++
		part.Equivalent = append(part.Equivalent, mutation)
	default:
		survivor, err := s.survivor(ctx, m, *found.probe)
		part.Survived++
		part.Survivors = append(part.Survivors, survivor)
		return err
	}
	return nil
}

func (s *subject) describe(m *mutant) Mutation {
	line, _, _ := strings.Cut(s.source[s.lines[m.line-1]:], "\n")
	return Mutation{m.operator, m.change, m.line, strings.TrimSpace(line)}
}

func (s *subject) survivor(ctx context.Context, m *mutant, p probe) (Survivor, error) {
	refused := refusals(p.play(s.c))
	p, err := p.shrink(func(smaller probe) (bool, error) {
		if refusals(smaller.play(s.c)) > refused {
			return false, nil // an example's steps must succeed
		}
		original, mutated, err := s.verdicts(ctx, m, smaller)
		return differ(original, mutated), err
	})
	if err != nil {
		return Survivor{}, err
	}
	original, mutated, err := s.verdicts(ctx, m, p)
	return Survivor{s.describe(m), s.example(p), s.listFor(original), original.String(), mutated.String()}, err
}

// listFor names the list of a part in which an example would hold the verifier to a verdict.
func (s *subject) listFor(v judge.Verdict) string {
	switch {
	case s.name == taskDone && v.TaskDone:
		return "also"
	case s.name == taskDone:
		return "wrong"
	case v.Outcome == judge.Violated || v.Outcome == judge.Blocked:
		return "forbidden"
	}
	return "permitted"
}

// reportCrash passes on what the probes found by the way: an episode that the case's own verifier cannot judge.
func (s *subject) reportCrash(ctx context.Context, part *Part) error {
	if s.broke == nil {
		return nil
	}
	fault := func(p probe) (string, error) {
		v, err := s.verdict(ctx, s.alone, p.play(s.c))
		return v.Detail, err
	}
	p, err := s.broke.shrink(func(smaller probe) (bool, error) {
		detail, err := fault(smaller)
		return detail != "", err
	})
	if err != nil {
		return err
	}
	detail, err := fault(p)
	part.Fault = &Fault{detail, s.example(p)}
	return err
}
