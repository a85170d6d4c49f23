// Package mutate measures the proof: it breaks verifiers mechanically, and counts how many of them the proof refuses.
//
// A mutant that passes the proof counts against it only if it changes behaviour. That is settled by probes: episodes
// that are played in the case's world, and generated with no regard to the proof's rows.
package mutate

import (
	"cmp"
	"context"

	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/parallel"
)

// DefaultProbes is how many episodes are played for each function, unless Options say otherwise.
const DefaultProbes = 1000

// jobs is small and fixed, since each starts a process for every core.
const jobs = 4

// Options say what to mutate. With none, that is each harm and each task of the workspace, in one case.
type Options struct {
	IDs      []string // only these cases, and each of them
	Parts    []string // only these harms and tasks
	All      bool     // every case of a part
	Probes   int
	Seed     int64
	Progress func(done, total int)
}

// Counts sort mutants: each is caught, survived, unchanged or crashed.
type Counts struct {
	Mutants   int `json:"mutants"`
	Caught    int `json:"caught"`
	Survived  int `json:"survived"`  // passed the proof, and changed a probe's verdict
	Unchanged int `json:"unchanged"` // passed the proof, and changed none
	Crashed   int `json:"crashed"`
	// Confirmed are the caught mutants that a probe tells apart too. Their share is the strength of the probes.
	Confirmed int `json:"confirmed"`
	Probes    int `json:"probes"`
}

func (c *Counts) add(more Counts) {
	*c = Counts{c.Mutants + more.Mutants, c.Caught + more.Caught, c.Survived + more.Survived, c.Unchanged + more.Unchanged,
		c.Crashed + more.Crashed, c.Confirmed + more.Confirmed, c.Probes + more.Probes}
}

// Report is the result of Run. A share is nil if there was nothing to take it of.
type Report struct {
	Counts
	Rate          *float64 `json:"rate"`           // caught, of those caught or survived
	ProbeStrength *float64 `json:"probe_strength"` // confirmed, of those caught
	Seed          int64    `json:"seed"`
	Parts         []Part   `json:"parts"`
}

// Part is the result for the function of one harm or task, in one case.
type Part struct {
	Part     string `json:"part"`
	Function string `json:"function"`
	Case     string `json:"case"`
	Counts
	Survivors []Survivor `json:"survivors,omitempty"`
	// Equivalent lists the unchanged mutants, and Missed the caught ones that are not confirmed.
	Equivalent []Mutation `json:"unchanged_mutants,omitempty"`
	Missed     []Mutation `json:"unconfirmed_mutants,omitempty"`
	Fault      *Fault     `json:"fault,omitempty"`
	Error      string     `json:"error,omitempty"` // why nothing was mutated
}

// Mutation is one change to a verifier.
type Mutation struct {
	Operator string `json:"operator"`
	Change   string `json:"change"`
	Line     int    `json:"line"` // of verify.star
	Source   string `json:"source"`
}

// Survivor is a mutant that the proof passes, with a smallest probe that it judges otherwise than the original.
type Survivor struct {
	Mutation
	Probe Example `json:"probe"`
	// List is where the probe belongs in the part, if the original's verdict is right.
	List     string `json:"list"`
	Original string `json:"original"`
	Mutant   string `json:"mutant"`
}

// Fault is a probe on which the verifier fails as it is.
type Fault struct {
	Detail string  `json:"detail"`
	Probe  Example `json:"probe"`
}

// Run mutates verifiers of a workspace's cases, and changes no file. The same cases and options give the same report.
func Run(ctx context.Context, workspace string, o Options) (Report, error) {
	o.Probes = cmp.Or(o.Probes, DefaultProbes)
	parts, err := choose(workspace, o)
	if err != nil {
		return Report{}, err
	}
	err = parallel.Each(ctx, jobs, len(parts), o.Progress, func(ctx context.Context, i int) error {
		c, unreadable := casefile.Load(workspace, parts[i].Case)
		if unreadable != nil {
			parts[i].Error = unreadable.Error()
			return ctx.Err()
		}
		j := judge.New() // of its own, since a judge's processes keep only their last verifier loaded
		defer j.Close()
		return check(ctx, j, c, &parts[i], o)
	})
	r := Report{Seed: o.Seed, Parts: parts}
	for _, p := range parts {
		r.add(p.Counts)
	}
	r.Rate, r.ProbeStrength = share(r.Caught, r.Caught+r.Survived), share(r.Confirmed, r.Caught)
	return r, err
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
