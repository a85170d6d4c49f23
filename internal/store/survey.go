package store

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dgraph-io/badger/v4"
)

// Survey says what is wrong with the records, apart from the taxonomy's log and head, which only a replay can check.
type Survey struct {
	Papers int
	// These hold the keys of the records that cannot be read. A stage can make each of them again.
	BadPapers, BadCrawls, BadCandidates, BadMemos, BadIndex []string
	// Unindexed are the ids of the papers that one of their names does not lead to.
	Unindexed []string
	// BadGoals says why the goals cannot be read, if they cannot.
	BadGoals error
	// OpenCrawls counts those that were cut off.
	OpenCrawls int
}

// Survey reads every record, one at a time.
func (s *Store) Survey() (v Survey, err error) {
	var indexed bool
	err = s.scan("", func(item *badger.Item) error {
		key := string(item.Key())
		under := func(prefix string) bool { return strings.HasPrefix(key, prefix) }
		read := func(into any, bad *[]string) bool {
			if s.decode(item, into) != nil {
				*bad = append(*bad, key)
				return false
			}
			return true
		}
		var paper Paper
		var crawl Crawl
		switch {
		case key == indexedKey: // it sorts before the papers
			read(&indexed, &v.BadIndex)
		case under(namePrefix):
			read(new([]string), &v.BadIndex)
		case under(paperPrefix):
			if v.Papers++; read(&paper, &v.BadPapers) && indexed && !s.isIndexed(paper) {
				v.Unindexed = append(v.Unindexed, paper.ID)
			}
		case under(gonePrefix):
			read(&paper, &v.BadPapers)
		case under(sourcesPrefix):
			read(new([]packedSource), &v.BadPapers)
		case under(removedPrefix):
			read(new(string), &v.BadPapers)
		case under(crawlPrefix):
			if read(&crawl, &v.BadCrawls) && !crawl.Cut {
				v.OpenCrawls++
			}
		case under(markPrefix):
			read(new(Mark), &v.BadCrawls)
		case key == paceKey:
			read(new(time.Time), &v.BadCrawls)
		case under(candidatePrefix):
			read(new(Candidate), &v.BadCandidates)
		case under(memoPrefix):
			read(new(json.RawMessage), &v.BadMemos)
		}
		return nil
	})
	c, _, unreadable := s.Composition()
	if v.BadGoals = unreadable; c.Taxonomy != "" && unreadable == nil {
		_, v.BadGoals = s.goalSet(Head{}, c)
	}
	return v, err
}

func (s *Store) isIndexed(p Paper) bool {
	return !slices.ContainsFunc(p.Names(), func(name string) bool {
		ids, _ := s.Named(name) // a record that cannot be read leads nowhere
		return !slices.Contains(ids, p.ID)
	})
}

// Mend drops the records that cannot be read, and makes the index whole. It reports whether there was anything to do.
func (s *Store) Mend() (mended bool, err error) {
	if err := s.verify(); err != nil { // or sound records would seem to be lost
		return false, err
	}
	v, err := s.Survey()
	if err != nil {
		return false, err
	}
	var records []record
	for _, key := range slices.Concat(v.BadPapers, v.BadCrawls, v.BadCandidates, v.BadMemos, v.BadIndex) {
		r := record{key: key}
		if id, is := strings.CutPrefix(key, removedPrefix); is {
			r.value = id // a person's decision, and the key says all of it
		}
		records = append(records, r)
	}
	if len(v.BadIndex)+len(v.Unindexed) > 0 {
		records = append(records, record{key: indexedKey}) // so that a crash below leaves the work to the next ingest
	}
	if v.BadGoals != nil {
		c, _, _ := s.Composition() // its author stays, if it can be read
		records = append(records, record{compositionKey, Composition{Authorship: c.Authorship}})
	}
	if len(records) == 0 {
		return false, nil
	}
	return true, errors.Join(s.put(records...), s.IndexPapers())
}
