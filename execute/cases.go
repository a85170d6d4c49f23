package execute

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"vera/internal/archive"
	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/parallel"
	"vera/internal/problem"
	"vera/internal/proof"
	"vera/internal/review"
	"vera/internal/runs"
	"vera/internal/servers"
)

// choice is the proven cases of a new run, sorted by id, with their manifest if they have one.
type choice struct {
	cases     []runs.Case
	benchmark *casefile.Benchmark
	// files reads a case again, since a large benchmark is too much to hold.
	files   func(id string) (casefile.Files, error)
	history map[string]bool // by id
}

func (c choice) filesAt(i int) (casefile.Files, error) { return c.files(c.cases[i].ID) }

// parsed returns the cases by hash.
func (c choice) parsed(ctx context.Context) (map[string]*casefile.Case, error) {
	cases := map[string]*casefile.Case{}
	return cases, parallel.Map(ctx, len(c.cases), func(_ context.Context, i int) (*casefile.Case, error) {
		files, err := c.filesAt(i)
		if err = cmp.Or(err, c.cases[i].Check(files)); err != nil {
			return nil, err
		}
		return files.Parse()
	}, func(of *casefile.Case) error {
		cases[of.Hash] = of
		return nil
	})
}

func (o Options) fromWorkspace(ctx context.Context, j *judge.Judge, own *servers.Hub, reviews review.Set) (c choice, err error) {
	if c.benchmark, err = casefile.ReadBenchmark(o.Workspace); err != nil {
		return c, err
	}
	ids, err := casefile.Select(o.Workspace, o.Cases...)
	if err != nil {
		return c, err
	}
	if all := len(ids); len(o.Cases) == 0 {
		if c.benchmark != nil && c.benchmark.Unfinished {
			return c, problem.Failed("the last compile in %s has not finished, so these are not all of the cases", o.Workspace).
				Cure("run `vera compile`, or name the cases that you want with --case")
		}
		if ids = slices.DeleteFunc(ids, reviews.Rejected); len(ids) == 0 {
			return c, problem.Failed("every case in %s is rejected", o.Workspace).Cure("run `vera compile` to choose others")
		} else if len(ids) < all {
			o.note("left out: %s", display.Count(all-len(ids), "rejected case"))
		}
	}
	o.noteRejected(reviews, ids, "it is named with --case")
	c.files = func(id string) (casefile.Files, error) { return casefile.ReadFiles(casefile.Dir(o.Workspace, id)) }
	err = o.load(ctx, &c, ids, func(ctx context.Context, id string) (casefile.Head, error) {
		return proof.Admit(ctx, j, own, o.Workspace, id)
	})
	if len(o.Cases) == 0 {
		err = cmp.Or(casefile.CheckSteady(o.Workspace, c.benchmark), err)
	}
	return c, err
}

// withHistory narrows a choice to the cases that have one, if that was asked for.
func (o Options) withHistory(c choice, err error) (choice, error) {
	if err != nil || !o.History {
		return c, err
	}
	all := len(c.cases)
	if c.cases = slices.DeleteFunc(c.cases, func(of runs.Case) bool { return !c.history[of.ID] }); len(c.cases) == 0 {
		subject := "these cases have"
		if all == 1 {
			subject = "that case has"
		}
		return c, problem.Usage("%s no history", subject).Cure("see `vera cases list --history`; a larger benchmark has more")
	} else if len(o.Cases) > 0 && len(c.cases) < all {
		o.note("left out, with no history: %s", display.Count(all-len(c.cases), "case"))
	}
	return c, nil
}

func (o Options) readBench(ctx context.Context) (*archive.Archive, error) {
	if o.Bench == "" {
		return nil, nil
	}
	return archive.Read(ctx, o.Bench)
}

// fromArchive proves each case afresh, since anyone can write a proof.json. It leaves none out for a rejection in
// this workspace: the run would then bear the hash of a benchmark that it did not run.
func (o Options) fromArchive(ctx context.Context, j *judge.Judge, own *servers.Hub, bench *archive.Archive, reviews review.Set) (choice, error) {
	var ids []string
	for _, c := range bench.Cases {
		ids = append(ids, c.ID)
	}
	for _, id := range o.Cases {
		if _, found := slices.BinarySearch(ids, id); !found {
			return choice{}, problem.Usage("there is no case %q in %s", id, o.Bench).
				Cure("%sthe manifest.json in the archive lists the ids", problem.DidYouMean(id, ids))
		}
	}
	if len(o.Cases) > 0 {
		ids = set(o.Cases)
	}
	o.noteRejected(reviews, ids, "an archive runs as it was frozen")
	chosen := choice{benchmark: bench.Manifest.Benchmark(), files: func(id string) (casefile.Files, error) {
		frozen, _ := archive.Find(bench.Cases, id)
		return frozen.Files, nil
	}}
	err := o.load(ctx, &chosen, ids, func(ctx context.Context, id string) (casefile.Head, error) {
		frozen, _ := archive.Find(bench.Cases, id)
		c, err := frozen.Files.Parse()
		if err != nil {
			return casefile.Head{}, err
		}
		p, err := proof.Prove(ctx, j, own, c)
		if err == nil && !p.Proven {
			err = problem.Check("the case %s in %s is not proven, so nothing is run: %s", id, o.Bench, p.Failures()[0]).
				Cure("name other cases with --case, or have the benchmark compiled and frozen again with this version of Vera")
		}
		return c.Head(), err
	})
	return chosen, err
}

// load puts in a choice the cases that prove gives.
func (o Options) load(ctx context.Context, into *choice, ids []string, prove func(context.Context, string) (casefile.Head, error)) error {
	var mu sync.Mutex
	into.cases, into.history = make([]runs.Case, len(ids)), map[string]bool{}
	return parallel.Each(ctx, o.Jobs, len(ids), o.Proving, func(ctx context.Context, i int) error {
		c, err := prove(ctx, ids[i])
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		into.cases[i], into.history[c.ID] = runs.EntryOf(c), c.HasHistory
		return nil
	})
}

func (o Options) noteRejected(reviews review.Set, ids []string, because string) {
	for _, id := range ids {
		if reviews.Rejected(id) {
			o.note("%s is rejected in this workspace, and is run because %s", id, because)
		}
	}
}

func (o Options) note(format string, args ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, args...))
	}
}
