package store

import (
	"github.com/dgraph-io/badger/v4"

	"vera/internal/disk"
)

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
	// Keys are the paper's other names, sorted: "doi:10.1/x" in lower case, "openreview:FORUM", and ids that it had before.
	Keys      []string `json:"keys,omitempty"`
	Withdrawn bool     `json:"withdrawn,omitempty"`
	// Body is the full text after the abstract, less the references: a paragraph or a heading on each line.
	Body string `json:"body,omitempty"`
	// BodyVersion is set if Body is the text of an arXiv version older than Version.
	BodyVersion int `json:"body_version,omitempty"`
	Relevance
}

// ByPerson is the JudgedBy of a paper whose relevance a person decided. No ingest changes that.
const ByPerson = "person"

// Relevance says whether the taxonomy learns from a paper, why, and who decided.
type Relevance struct {
	Relevant bool   `json:"relevant"`
	Reason   string `json:"reason"`
	JudgedBy string `json:"judged_by"`
}

// Text is what the offsets of a citation count bytes in.
func (p Paper) Text() string {
	if p.Body == "" {
		return p.Title + "\n" + p.Abstract
	}
	return p.Title + "\n" + p.Abstract + "\n" + p.Body
}

// passage is part of Text, cut without copying the whole. It is empty if Text has no such part.
func (p Paper) passage(start, end int) string {
	if start < 0 || start >= end {
		return ""
	}
	for _, part := range []string{p.Title, p.Abstract, p.Body} {
		if start >= 0 && end <= len(part) {
			return part[start:end]
		}
		start, end = start-len(part)-1, end-len(part)-1
	}
	return ""
}

// Cite points at the bytes from start to end of the paper's text, which lie within its title, abstract or body.
func (p Paper) Cite(start, end int) Citation {
	return Citation{Paper: p.ID, Start: start, End: end, Hash: disk.Hash([]byte(p.passage(start, end)))}
}

// Quote returns the words that c points at, or false if this paper does not have them there.
func (p Paper) Quote(c Citation) (string, bool) {
	quote := p.passage(c.Start, c.End)
	if quote == "" || p.Cite(c.Start, c.End) != c {
		return "", false
	}
	return quote, true
}

// Papers returns every paper, sorted by id. They are most of the store, so it verifies all of that first.
func (s *Store) Papers() ([]Paper, error) {
	if err := s.verify(); err != nil {
		return nil, err
	}
	return all[Paper](s, paperPrefix)
}

// Paper returns the paper with that id.
func (s *Store) Paper(id string) (Paper, bool, error) { return get[Paper](s, paperPrefix+id) }

// PutPapers adds papers, or replaces those with the same ids. It leaves their sources as they are.
func (s *Store) PutPapers(papers []Paper) error {
	index := nameIndex{}
	groups := make([][]record, len(papers))
	for i, p := range papers {
		index.add(p.ID, p.Names())
		groups[i] = []record{{paperPrefix + p.ID, p}}
	}
	return s.putIndexed(index, groups)
}

// DeletePapers takes papers out of the workspace, and leaves a Removed dossier for each, even for an id that had no paper.
func (s *Store) DeletePapers(ids []string) error {
	changes := make([]Change, len(ids))
	for i, id := range ids {
		d, _, err := s.Dossier(id)
		if err != nil {
			return err
		}
		d.Paper.ID = id
		changes[i].Put = []Dossier{d.AsRemoved()}
	}
	return s.ChangePapers(changes)
}

// Badger keeps one of these beside each paper's key, so that counting reads no text.
const (
	markDropped byte = 1 + iota
	markRelevant
)

func (p Paper) mark() byte {
	if p.Relevant {
		return markRelevant
	}
	return markDropped
}

// CountPapers returns how many papers there are, and how many of them are relevant.
func (s *Store) CountPapers() (papers, relevant int, err error) {
	err = s.scan(paperPrefix, func(item *badger.Item) error {
		r := Relevance{Relevant: item.UserMeta() == markRelevant}
		if item.UserMeta() == 0 {
			if err := s.decode(item, &r); err != nil {
				return err
			}
		}
		if papers++; r.Relevant {
			relevant++
		}
		return nil
	})
	return papers, relevant, err
}
