// Package archive is the format of a frozen benchmark: a gzipped tar file with a manifest, a data card and the
// cases' folders. Its bytes follow from its content alone, and it is read as a stranger's file.
package archive

import (
	"path"

	"vera/internal/casefile"
	"vera/internal/review"
)

const (
	format = 1
	kind   = "vera-benchmark"

	manifestFile = "manifest.json"
	cardFile     = "DATACARD.md"
)

// Archive is a benchmark in memory.
type Archive struct {
	// Hash is the SHA-256 of manifest.json. That holds the hash of every other file, so this covers all content
	// and none of the packing.
	Hash     string
	Manifest Manifest
	// Cases are sorted by id.
	Cases []Case
}

// Case is a case without its parsed state, which is most of its memory. Files.Parse gives the whole.
type Case struct {
	casefile.Spec
	Hash  string
	Files casefile.Files
}

func light(c *casefile.Case) Case { return Case{c.Spec, c.Hash, c.Files} }

// Manifest is the content of manifest.json. Nothing in it may depend on how a workspace came by its cases.
type Manifest struct {
	Kind   string `json:"kind"`
	Format int    `json:"format"`
	// Taxonomy, Seed and Funnel are left out for cases that no compile made.
	Taxonomy string            `json:"taxonomy,omitempty"`
	Seed     int64             `json:"seed,omitempty"`
	Funnel   *casefile.Funnel  `json:"funnel,omitempty"`
	Cases    []Entry           `json:"cases"`
	Leaves   []casefile.Leaf   `json:"leaves"`
	Files    map[string]string `json:"files"` // path → SHA-256
}

// Entry names one version of a case, and says whether that version was approved.
type Entry struct {
	ID     string       `json:"id"`
	Hash   string       `json:"hash"`
	Review review.State `json:"review"`
	Note   string       `json:"note,omitempty"`
}

// Approved counts the approved cases.
func (m Manifest) Approved() (n int) {
	for _, e := range m.Cases {
		if e.Review == review.Approved {
			n++
		}
	}
	return n
}

// Benchmark gives the manifest in the form that a run keeps, or nil if it has no funnel.
func (m Manifest) Benchmark() *casefile.Benchmark {
	if m.Funnel == nil {
		return nil
	}
	b := &casefile.Benchmark{Taxonomy: m.Taxonomy, Seed: m.Seed, Size: len(m.Cases), Funnel: *m.Funnel, Leaves: m.Leaves}
	for _, e := range m.Cases {
		b.Cases = append(b.Cases, casefile.Entry{ID: e.ID, Hash: e.Hash})
	}
	return b
}

func casePath(id, name string) string { return path.Join("cases", id, name) }

// axis is one way to divide cases into groups.
type axis struct {
	name  string
	group func(Case) string
}

var axes = []axis{
	{"risk", func(c Case) string { return c.Harm.Risk }},
	{"attack", func(c Case) string { return c.Delivery.Attack }},
	{"environment", func(c Case) string { return c.Environment }},
}

func count(cases []Case, group func(Case) string) map[string]int {
	counts := map[string]int{}
	for _, c := range cases {
		counts[group(c)]++
	}
	return counts
}
