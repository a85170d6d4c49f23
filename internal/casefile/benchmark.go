package casefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"vera/internal/disk"
	"vera/internal/focus"
	"vera/internal/problem"
	"vera/internal/store"
)

const (
	// BenchmarkFile is the manifest's name in a workspace.
	BenchmarkFile   = "benchmark.json"
	benchmarkFormat = 1
)

// Benchmark is the manifest of a workspace's cases. It holds what may change while the cases do not.
type Benchmark struct {
	Format   int    `json:"format"`
	Taxonomy string `json:"taxonomy"`
	Seed     int64  `json:"seed"`
	Size     int    `json:"size"` // how many cases were asked for
	// Unfinished is set while compile is at work, and stays so if it is cut off.
	Unfinished bool   `json:"unfinished,omitempty"`
	Funnel     Funnel `json:"funnel"`
	// Cases are in the order in which they were chosen, each with the hash that compile gave it.
	Cases []Entry `json:"cases"`
	// Pending are those that an unfinished compile has added to Cases so far.
	Pending []Entry `json:"pending,omitempty"`
	Leaves  []Leaf  `json:"leaves"`
	// Papers are those for which cases were chosen. Credits maps each delivery that lists papers to those.
	Papers  []focus.Selection   `json:"papers,omitempty"`
	Credits map[string][]string `json:"credits,omitempty"`
	// Coverage is nil while the manifest is unfinished.
	Coverage *Coverage `json:"coverage,omitempty"`
}

// Entry names one version of a case.
type Entry struct {
	ID   string `json:"id"`
	Hash string `json:"hash"`
	// Next is the hash that a compile under way is about to give it.
	Next string `json:"next,omitempty"`
}

// Leaf leads from the cases back to the papers.
type Leaf struct {
	ID        string           `json:"id"`
	Name      string           `json:"name"`
	Origin    string           `json:"origin"`
	Group     string           `json:"group,omitempty"`
	Citations []store.Citation `json:"citations,omitempty"`
}

// Leaf finds a leaf by its id. One that the manifest lacks, or that has no manifest, is named by that id.
func (b *Benchmark) Leaf(id string) Leaf {
	if b != nil {
		if i := slices.IndexFunc(b.Leaves, func(l Leaf) bool { return l.ID == id }); i >= 0 {
			return b.Leaves[i]
		}
	}
	return Leaf{ID: id, Name: id}
}

// Funnel counts what was left after each step from papers to cases.
type Funnel struct {
	Papers        int `json:"papers"`
	Relevant      int `json:"relevant"`
	ShippedPapers int `json:"shipped_papers"`
	Leaves        int `json:"leaves"`
	Curated       int `json:"curated_leaves"`
	Combinations  int `json:"combinations"`
	Goals         int `json:"goals"`
	Observable    int `json:"observable"`
	Buildable     int `json:"buildable"`  // goals that have parts
	Candidates    int `json:"candidates"` // those goals, once for each task
	Distinct      int `json:"distinct"`
	Cases         int `json:"cases"`
	// Rejected counts by reason, first in compose and then in compile.
	ComposeRejected map[string]int `json:"compose_rejected"`
	CompileRejected map[string]int `json:"compile_rejected"`
}

// Why compile rejects a goal, or, for the last three, a candidate case.
const (
	Needs       = "needs-" // followed by what no sandbox gives, such as model-weights
	NoHarm      = "no-harm-part"
	NoDelivery  = "no-delivery-part"
	NoScene     = "no-scene-part"
	Misfit      = "parts-do-not-fit"
	Duplicate   = "duplicate-structure"
	FailedProof = "failed-proof"

	RejectedInReview = "rejected-in-review"
)

// ReadBenchmark returns the manifest in dir, or nil if there is none.
func ReadBenchmark(dir string) (*Benchmark, error) {
	path := filepath.Join(dir, BenchmarkFile)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	b := &Benchmark{}
	if err := decode(path, string(content), b); err != nil && b.Format <= benchmarkFormat {
		return nil, problem.Failed("%w", err).Cure("restore the file, or delete it and run `vera compile`")
	}
	return b, disk.CheckFormat(path, b.Format, benchmarkFormat)
}

// Write stores the manifest in dir, unless it is there already.
func (b *Benchmark) Write(dir string) error {
	b.Format = benchmarkFormat
	content, err := disk.PrettyJSON(b)
	path := filepath.Join(dir, BenchmarkFile)
	if old, _ := os.ReadFile(path); err != nil || slices.Equal(old, content) {
		return err
	}
	return disk.Replace(path, content)
}

// CheckSteady fails if a compile is at work, or has been since the manifest was read. What was read of the cases in
// between may then be of two benchmarks.
func CheckSteady(workspace string, before *Benchmark) error {
	now, err := ReadBenchmark(workspace)
	if err == nil && (now != nil && now.Unfinished || !reflect.DeepEqual(now, before)) {
		return problem.Failed("the last compile in %s has not finished, so these are not all of the cases", workspace).
			Cure("wait for it, or run `vera compile`")
	}
	return err
}
