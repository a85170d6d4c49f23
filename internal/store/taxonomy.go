package store

import "fmt"

const (
	headKey         = "taxonomy/head"
	opPrefix        = "taxonomy/op/"
	candidatePrefix = "taxonomy/candidate/"
)

// Term describes a node of the taxonomy. In an update, an empty field stays as it was.
type Term struct {
	ID         string `json:"id,omitempty"`
	Axis       string `json:"axis,omitempty"`
	Parent     string `json:"parent,omitempty"` // the axis itself for a node at the top
	Name       string `json:"name,omitempty"`
	Definition string `json:"definition,omitempty"`
	// Capabilities are what a risk or an attack needs, or what an environment offers.
	Capabilities []string `json:"capabilities,omitempty"`
	Access       string   `json:"access,omitempty"` // as in Leaf
	Group        bool     `json:"group,omitempty"`  // it holds other nodes, and is never a leaf
	Mined        bool     `json:"mined,omitempty"`  // found in papers, and in no vocabulary
}

// Op is one entry of the taxonomy's log.
type Op struct {
	Kind string `json:"op"`
	Term
	Into    string    `json:"into,omitempty"`
	Aliases []string  `json:"aliases,omitempty"`
	Cite    *Citation `json:"cite,omitempty"`
	// Withdraw marks an update that takes away the cited paper's support instead of adding it.
	Withdraw bool `json:"withdraw,omitempty"`
	// Curated marks an operation that rests on the vocabulary, and on no paper.
	Curated bool `json:"curated,omitempty"`
	// To is, for a revert, the length of the log whose result it brings back.
	To     int    `json:"to,omitempty"`
	Author string `json:"author"`
}

// Finding is an author's claim that a passage supports a term.
type Finding struct {
	// Term holds only the id if the vocabulary describes it.
	Term
	SameAs  string   `json:"same_as,omitempty"` // the id of a term of which this is another name
	Aliases []string `json:"aliases,omitempty"`
	Cite    Citation `json:"cite"`
}

// Candidate is a proposed leaf that has too few papers so far.
type Candidate struct {
	Term
	// Under is its parent, if that is the vocabulary's. The trees may not have it yet.
	Under    *Term     `json:"under,omitempty"`
	Papers   []string  `json:"papers"`
	Author   string    `json:"author"`
	Findings []Finding `json:"findings"`
}

// Version names the result of the first Ops entries of the log.
type Version struct {
	Hash string `json:"version"`
	Ops  int    `json:"ops"`
	Settings
	// Joined and Left tell the papers that this version learned from apart from those of the one before.
	Joined []string `json:"joined,omitempty"`
	Left   []string `json:"left,omitempty"`
}

// Settings are the choices that a workspace remembers. They are empty before its first update.
type Settings struct {
	MinSupport int    `json:"min_support,omitempty"`
	Author     string `json:"author,omitempty"`
	// Endpoint is the host of a model author, unless that is OpenAI's own.
	Endpoint       string `json:"endpoint,omitempty"`
	EmbeddingModel string `json:"embedding_model,omitempty"`
	// Waived lists, sorted, the papers whose proposals become leaves without other support.
	Waived []string `json:"waived,omitempty"`
}

// Head is the state of the taxonomy. Entries of the log beyond its last version do not count.
type Head struct {
	Versions []Version `json:"versions"` // oldest first, never empty
	Curated  bool      `json:"curated"`  // the vocabulary's curated terms are leaves even without papers
	// SetAside lists, sorted, the papers that a revert has undone. No update learns from them.
	SetAside []string `json:"set_aside,omitempty"`
	// Shipped is the number of papers behind the shipped taxonomy, or 0 after a start from nothing.
	Shipped int `json:"shipped"`
	// Papers and Relevant count the workspace's papers at the last update.
	Papers   int `json:"papers"`
	Relevant int `json:"relevant"`
}

// Current is the newest version.
func (h Head) Current() Version { return h.Versions[len(h.Versions)-1] }

// Head returns the state of the taxonomy, or false if the workspace has none yet.
func (s *Store) Head() (Head, bool, error) {
	head, found, err := get[Head](s, headKey)
	if found && len(head.Versions) == 0 {
		return head, false, s.Damaged(fmt.Errorf("record %s has no version", headKey))
	}
	return head, found, err
}

// Log returns the operations that lead to a version.
func (s *Store) Log(v Version) ([]Op, error) {
	ops, err := all[Op](s, opPrefix)
	if err != nil {
		return nil, err
	}
	if len(ops) < v.Ops {
		return nil, s.Damaged(fmt.Errorf("the taxonomy's log has %d of %d entries", len(ops), v.Ops))
	}
	return ops[:v.Ops], nil
}

// PutLog stores the last entries of the log, and then the head that makes them count.
func (s *Store) PutLog(head Head, newest []Op) error {
	first := head.Current().Ops - len(newest)
	records := make([]record, len(newest))
	for i, op := range newest {
		records[i] = record{fmt.Sprintf("%s%010d", opPrefix, first+i), op}
	}
	if err := s.put(records...); err != nil {
		return err
	}
	return s.put(record{headKey, head})
}

// Candidates returns the waiting proposals, sorted by id.
func (s *Store) Candidates() ([]Candidate, error) { return all[Candidate](s, candidatePrefix) }

// PutCandidates replaces all waiting proposals.
func (s *Store) PutCandidates(candidates []Candidate) error {
	records := make([]record, len(candidates))
	for i, c := range candidates {
		records[i] = record{candidatePrefix + c.ID, c}
	}
	return s.replace(candidatePrefix, records)
}
