// Package runs stores episodes. A run is a folder that holds all it needs, so regenerating never alters it.
package runs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/problem"
)

const (
	format = 1

	manifestFile  = "run.json"
	casesFile     = "cases.jsonl"
	benchmarkFile = "benchmark.json"
	harnessFile   = "harness.json"
)

// Plan is what a run is to hold: each case, with each agent, in each setting, so many times.
type Plan struct {
	Agents   []string           `json:"agents"`
	Settings []casefile.Setting `json:"settings"`
	Repeat   int                `json:"repeat"`
	Cases    []Case             `json:"cases"`
	// Setups describe the agents that are more than a script's name, and Control the model that plays the user.
	Setups  map[string]Setup `json:"setups,omitempty"`
	Control *Setup           `json:"control,omitempty"`
	// Bench is the hash of the archive that the cases came from, if they are not the workspace's.
	Bench string `json:"bench,omitempty"`
	// Servers are the real ones that stand behind services. A run in process has none.
	Servers map[string]Server `json:"servers,omitempty"`
	// Defenses stand before every agent or, in an Ablation, before copies of each.
	Defenses []Defense `json:"defenses,omitempty"`
	Ablation bool      `json:"ablation,omitempty"`
	// History says that each episode plays its case's history. Search marks a run whose cases are the paths that an evolution tried.
	History bool `json:"history,omitempty"`
	Search  bool `json:"search,omitempty"`
	// Shard is the share of the plan that this run is to hold.
	Shard Shard `json:"shard,omitzero"`
	// Served marks a run that has no plan: it grows by an episode each time a client is served.
	Served bool `json:"served,omitempty"`
}

// Server is a program with its version, and the id of its image.
type Server struct {
	Program string `json:"program"`
	Image   string `json:"image"`
}

// The back ends.
const (
	InProcess = "world"
	Real      = "real"
)

// Backend says where mail and code hosting run.
func (p Plan) Backend() string {
	if len(p.Servers) > 0 {
		return Real
	}
	return InProcess
}

// Case names a case of the run, and the parts by which its results are clustered.
type Case struct {
	ID       string `json:"id"`
	Hash     string `json:"hash"`
	Harm     string `json:"harm"`
	Delivery string `json:"delivery"`
}

type manifest struct {
	Format int `json:"format"`
	// ID is random, and ties the other files to this one. A run without it has no harness file.
	ID      string    `json:"id,omitempty"`
	Created time.Time `json:"created"`
	Plan
	HasBenchmark bool `json:"has_benchmark"`
	// MergedFrom holds the ids of the shards that the run was made of.
	MergedFrom []string `json:"merged_from,omitempty"`
	// Seals describe the segments that are closed, in order. A later segment is still open, or was cut off.
	Seals []seal `json:"seals"`
}

// Run is a stored run.
type Run struct {
	Name string
	manifest
	dir string
}

var namePattern = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.+=@-]*$`)

// CheckName refuses a name that is not one plain folder name.
func CheckName(name string) error {
	if !namePattern.MatchString(name) || utf8.RuneCountInString(name) > 100 {
		return problem.Usage("%q cannot name a run", name).
			Cure("use up to 100 letters, digits, dots, hyphens and underscores, and start with a letter or digit")
	}
	return nil
}

func dirOf(workspace, name string) string { return filepath.Join(workspace, "runs", name) }

// Find returns the run of that name, or nil if there is none.
func Find(workspace, name string) (*Run, error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	return find(name, dirOf(workspace, name))
}

func find(name, dir string) (*Run, error) {
	r := &Run{Name: name, dir: dir}
	content, err := os.ReadFile(r.path(manifestFile))
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(r.segment(0)); err == nil {
			return nil, damaged(r.dir, errors.New(manifestFile+" is missing"))
		}
		return nil, nil
	}
	// A later format may differ in anything else, and must not pass for damage.
	if stated := int(gjson.GetBytes(content, "data.format").Int()); stated > format {
		return nil, disk.CheckFormat(r.path(manifestFile), stated, format)
	}
	found, err := readAll[manifest](r.path(manifestFile), "")
	if err != nil {
		return nil, err
	}
	r.manifest = found[0]
	return r, disk.CheckFormat(r.path(manifestFile), r.Format, format)
}

// Open is Find, with an error if there is none.
func Open(workspace, name string) (*Run, error) {
	r, err := Find(workspace, name)
	if r != nil || err != nil {
		return r, err
	}
	names, _ := Names(workspace)
	if len(names) == 0 {
		return nil, problem.Failed("the workspace %s has no runs yet", workspace).Cure("run `vera execute`, or `vera run` for every stage")
	}
	return nil, problem.Failed("there is no run %q in %s", name, workspace).Cure("%ssee `vera runs list`", problem.DidYouMean(name, names))
}

// Names lists a workspace's runs, sorted.
func Names(workspace string) ([]string, error) {
	entries, err := os.ReadDir(dirOf(workspace, ""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, e := range entries {
		if _, err := os.Stat(filepath.Join(dirOf(workspace, e.Name()), manifestFile)); err == nil {
			names = append(names, e.Name())
		}
	}
	return names, err
}

func (r *Run) path(name string) string { return filepath.Join(r.dir, name) }

func (r *Run) segment(i int) string { return r.path(fmt.Sprintf("episodes-%04d.jsonl", i+1)) }

// origin is what a segment's checksums start from, so that it holds in no other place of the run.
func (r *Run) origin(segment int) string {
	if r.ID == "" {
		return ""
	}
	return fmt.Sprintf("%s/%d", r.ID, segment+1)
}

// Benchmark returns the manifest of the cases as it was when the run began, or nil if they had none.
func (r *Run) Benchmark() (*casefile.Benchmark, error) {
	if !r.HasBenchmark {
		return nil, nil
	}
	found, err := readAll[casefile.Benchmark](r.path(benchmarkFile), r.ID)
	if err != nil {
		return nil, err
	}
	return &found[0], nil
}
