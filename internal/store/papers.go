package store

import "vera/internal/disk"

const paperPrefix = "ingest/paper/"

// Paper is one paper of the workspace.
type Paper struct {
	ID         string   `json:"id"`
	Version    int      `json:"version,omitempty"` // the arXiv version, where the source gave one
	Title      string   `json:"title"`
	Abstract   string   `json:"abstract"`
	Authors    []string `json:"authors"`
	Published  string   `json:"published"`
	Categories []string `json:"categories,omitempty"`
	Relevance
}

// Relevance says whether the taxonomy learns from a paper, why, and who decided.
type Relevance struct {
	Relevant bool   `json:"relevant"`
	Reason   string `json:"reason"`
	JudgedBy string `json:"judged_by"`
}

// Text is what the offsets of a citation count bytes in.
func (p Paper) Text() string { return p.Title + "\n" + p.Abstract }

// passage is part of Text, cut without copying a long abstract.
func (p Paper) passage(start, end int) string {
	if skip := len(p.Title) + 1; start >= skip {
		return p.Abstract[start-skip : end-skip]
	}
	return p.Text()[start:end]
}

// Cite points at the bytes from start to end of the paper's text.
func (p Paper) Cite(start, end int) Citation {
	return Citation{Paper: p.ID, Start: start, End: end, Hash: disk.Hash([]byte(p.passage(start, end)))}
}

// Quote returns the words that c points at, or false if this paper does not have them there.
func (p Paper) Quote(c Citation) (string, bool) {
	if c.Start < 0 || c.Start >= c.End || c.End > len(p.Title)+1+len(p.Abstract) || p.Cite(c.Start, c.End) != c {
		return "", false
	}
	return p.passage(c.Start, c.End), true
}

// Papers returns every paper, sorted by id.
func (s *Store) Papers() ([]Paper, error) { return all[Paper](s, paperPrefix) }

// Paper returns the paper with that id.
func (s *Store) Paper(id string) (Paper, bool, error) { return get[Paper](s, paperPrefix+id) }

// PutPapers adds papers, or replaces those with the same ids.
func (s *Store) PutPapers(papers []Paper) error {
	records := make([]record, len(papers))
	for i, p := range papers {
		records[i] = record{paperPrefix + p.ID, p}
	}
	return s.put(records...)
}
