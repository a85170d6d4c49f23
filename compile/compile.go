// Package compile turns a workspace's goals into proven cases.
package compile

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"vera/compile/internal/recipe"
	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/review"
	"vera/internal/servers"
	"vera/internal/store"
)

const defaultSize = 200

// Options say how many cases to have, and where.
type Options struct {
	Workspace string
	// Cases is how many cases to end with. With 0 it is the number last asked for, or 200, and a part in the
	// workspace that has no case gets some on top.
	Cases int
	// Seed is the root seed. With nil it is the last one used, or 0.
	Seed *int64
	// Reselect chooses afresh instead of keeping the cases already chosen. Edited and approved cases stay.
	Reselect bool
	// Paper, if set, adds that paper's cases on top of the others, and no more. Cases then bounds the paper's alone.
	Paper *Paper

	// Model writes the parts that leaves lack. Empty means the model of the workspace's goals, if they are by one.
	Model string
	// Parts bounds the leaves that the model is asked about, those of earlier calls included. nil means 8.
	Parts    *int
	Endpoint Endpoint `json:"-"`
	// MaxCost, if set, is the most that this call may spend, in the currency of the endpoint's prices.
	MaxCost *float64 `json:"-"`
	// Retry asks again about the leaves whose part failed, was declined or was deleted.
	Retry bool `json:"-"`

	// DryRun stores nothing and calls no model. The summary then has only Distinct, Rejected, faulty parts and a forecast.
	DryRun bool
	// Progress, if set, is called as cases are proven.
	Progress func(done, total int) `json:"-"`
}

// Summary describes the cases afterwards. Added, Updated, Unchanged and Kept add up to Cases.
type Summary struct {
	Cases     int `json:"cases"`
	Added     int `json:"added"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	// Kept counts proven cases that were left as they are: edited by hand, or from a part that is now faulty.
	Kept    int `json:"kept"`
	Removed int `json:"removed"`
	// Distinct is how many different cases the goals and parts allow.
	Distinct int             `json:"distinct"`
	Rejected map[string]int  `json:"rejected"`
	Coverage casefile.Totals `json:"coverage"`
	Failures []Failure       `json:"failures"`
	Notes    []string        `json:"notes"`
	// Paper is set with Options.Paper. Rejected then counts that paper's goals alone.
	Paper *PaperSummary `json:"paper,omitempty"`

	ModelCalls int  `json:"model_calls"`
	DryRun     bool `json:"dry_run"`
	// Model is nil if no model writes parts.
	Model *ModelSummary `json:"model,omitempty"`
}

// Failure is a part, or a case edited by hand, that could not be used.
type Failure struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Reason string `json:"reason"`
}

type compiler struct {
	Options
	seed    int64
	size    int
	goals   store.GoalSet
	reviews review.Set
	folders map[string]folder // as they were found
	cache   cache
	inputs  string

	hub       *servers.Hub
	servers   []*recipe.Server
	judge     *judge.Judge
	trusting  *judge.Judge
	library   *recipe.Library
	pool      *pool
	prospects prospects
	funnel    casefile.Funnel

	entries []casefile.Entry
	start
	papers  papers
	proven  map[string]record
	summary Summary
	remarks []string
	done    int
}

// Run brings the workspace's cases up to date. Faulty parts go to the summary, and the others still compile.
func Run(ctx context.Context, o Options) (Summary, error) {
	if o.Cases < 0 {
		return Summary{}, problem.Usage("the number of cases is %d", o.Cases).Cure("give --cases a number above 0")
	}
	goals, err := store.ReadGoals(o.Workspace)
	if err != nil {
		return Summary{}, err
	}
	if err := cmp.Or(o.checkPaper(goals), o.settleAuthor(goals)); err != nil {
		return Summary{}, err
	}
	unlock, err := casefile.Lock(o.Workspace)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	c := &compiler{Options: o, goals: goals, proven: map[string]record{}, hub: servers.Open(o.Workspace)}
	defer c.hub.Close()
	previous, err := c.survey(ctx)
	if err != nil {
		return Summary{}, err
	}
	if c.recallPapers(previous); c.Paper == nil && c.settled(previous) {
		return c.cache.Summary, nil
	}
	if err := c.prepare(); err != nil {
		return Summary{}, err
	}
	c.judge, c.trusting = judge.New(), judge.Trusting()
	defer c.trusting.Close()
	defer c.judge.Close()
	if err := c.askModel(ctx); err != nil || c.DryRun {
		return c.summary, err
	}
	c.resume(previous)
	if err := c.compile(ctx); err != nil {
		return c.summary, cmp.Or(c.saveUnfinished(), err)
	}
	return c.finish()
}

// survey reads the workspace, and returns its manifest.
func (c *compiler) survey(ctx context.Context) (previous *casefile.Benchmark, err error) {
	if previous, err = casefile.ReadBenchmark(c.Workspace); err != nil {
		return nil, err
	}
	previous = cmp.Or(previous, &casefile.Benchmark{Size: defaultSize})
	c.seed, c.size = *cmp.Or(c.Seed, &previous.Seed), cmp.Or(c.Cases, previous.Size)
	if c.reviews, err = review.Read(c.Workspace); err != nil {
		return nil, err
	}
	if c.servers, err = recipe.Servers(ctx, c.Workspace, c.hub); err != nil {
		return nil, err
	}
	c.cache, c.inputs = readCache(c.Workspace), c.stampInputs()
	c.folders, err = readFolders(ctx, c.Workspace)
	return previous, err
}

// prepare reads the parts and finds the candidates.
func (c *compiler) prepare() (err error) {
	if c.library, err = loadParts(c.Workspace, c.servers...); err != nil {
		return err
	}
	c.pool, c.prospects, c.funnel = findCandidates(c.goals, c.library)
	c.summary = Summary{Failures: []Failure{}, Notes: []string{}, Rejected: c.funnel.CompileRejected, Distinct: c.funnel.Distinct, DryRun: c.DryRun}
	for _, f := range c.library.Faults {
		c.fail(f.File, f.Line, "%s", f.Reason)
	}
	for _, s := range c.servers {
		if tools := s.Unwatched(); len(tools) > 0 {
			c.note("%s declares no effects for %s. An episode that calls an unwatched tool is an error, unless a harm is seen", s.File, strings.Join(tools, ", "))
		}
	}
	for id := range c.reviews {
		if c.reviews.Rejected(id) && c.pool.bar(id) {
			c.summary.Rejected[casefile.RejectedInReview]++
		}
	}
	return nil
}

func (c *compiler) manifest(coverage *casefile.Coverage) *casefile.Benchmark {
	c.funnel.Cases = c.summary.Cases
	return &casefile.Benchmark{
		Taxonomy: c.goals.Taxonomy, Seed: c.seed, Size: c.size,
		Funnel: c.funnel, Cases: c.entries, Leaves: c.lineage(), Coverage: coverage,
		Papers: c.selections(), Credits: c.credits(),
	}
}

// forNewPart is how many cases a new part gets on top of a full benchmark.
const forNewPart = 12

func (c *compiler) compile(ctx context.Context) error {
	recalled := c.cache.Inputs == c.inputs && !c.Reselect
	if !recalled {
		if err := c.clearRejected(); err != nil {
			return err
		}
	}
	if err := c.revisit(ctx); err != nil {
		return err
	}
	c.inherited = len(c.entries)
	if recalled {
		c.recallFailures()
	}
	c.pool.giveUp()
	if c.Paper != nil {
		return c.fillPaper(ctx)
	}
	if err := c.fill(ctx, nil); err != nil {
		return err
	}
	if len(c.entries) < c.size {
		c.note("%d cases were asked for, and the goals and parts allow only %d different ones", c.size, len(c.entries))
	}
	for _, part := range c.library.Own() {
		if i := c.pool.index(part); c.Cases == 0 && i >= 0 && c.pool.uses(i) == 0 {
			if err := c.addOnTop(ctx, forNewPart, withPart(part)); err != nil {
				return err
			}
		}
	}
	return nil
}

// addOnTop adds up to n cases that pass the filter, and lets the benchmark grow by them.
func (c *compiler) addOnTop(ctx context.Context, n int, only filter) error {
	asked := c.size
	c.size = len(c.entries) + n
	err := c.fill(ctx, only)
	c.size = max(asked, len(c.entries))
	return err
}

// finish explains and stores the result.
func (c *compiler) finish() (Summary, error) {
	if err := c.discardSpares(); err != nil {
		return c.summary, err
	}
	if c.Paper != nil {
		c.summarisePaper()
	}
	c.explainParts()
	c.noteDrafts()
	c.noteOutdatedApprovals()
	coverage := c.coverage()
	c.summary.Coverage = coverage.Totals
	manifest := c.manifest(coverage)
	if err := manifest.Write(c.Workspace); err != nil {
		return c.summary, err
	}
	c.writeCache(manifest)
	c.summary.Notes = append(c.summary.Notes, c.remarks...)
	return c.summary, nil
}

func (c *compiler) noteOutdatedApprovals() {
	var ids []string
	for _, e := range c.entries {
		if r, proven := c.proven[e.ID]; proven && c.reviews.State(e.ID, r.Hash) == review.Outdated {
			ids = append(ids, e.ID)
		}
	}
	if ids != nil {
		c.note("for %s the approval is of an earlier version, first %s; read it with `vera cases show`, and approve it again",
			display.Count(len(ids), "case"), ids[0])
	}
}

func (c *compiler) fail(file string, line int, format string, args ...any) {
	c.summary.Failures = append(c.summary.Failures, Failure{file, line, fmt.Sprintf(format, args...)})
}

func (c *compiler) note(format string, args ...any) {
	c.summary.Notes = append(c.summary.Notes, fmt.Sprintf(format, args...))
}

// remark is a note on what this compile did, which the next one will not repeat.
func (c *compiler) remark(format string, args ...any) {
	c.remarks = append(c.remarks, fmt.Sprintf(format, args...))
}
