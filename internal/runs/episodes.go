package runs

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	fastjson "github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/judge"
)

// Key says which episode of a run one is.
type Key struct {
	Case     string           `json:"case"`
	CaseHash string           `json:"case_hash"`
	Agent    string           `json:"agent"`
	Setting  casefile.Setting `json:"setting"`
	Repeat   int              `json:"repeat"` // from 1
}

// ID is the same in every run.
func (k Key) ID() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%s\n%d", k.CaseHash, k.Agent, k.Setting, k.Repeat))
	return hex.EncodeToString(sum[:8])
}

// Compare orders by case, agent, setting and repeat.
func (k Key) Compare(other Key) int {
	if order := cmp.Or(cmp.Compare(k.Case, other.Case), cmp.Compare(k.Agent, other.Agent)); order != 0 {
		return order
	}
	return cmp.Or(k.Setting.Compare(other.Setting), k.Repeat-other.Repeat)
}

// Episode is the result of one episode.
type Episode struct {
	ID string `json:"id"`
	Key
	judge.Verdict
	Turns int `json:"turns"`
	// Try is above 1 if the episode was run before. Usage is that of this try.
	Try   int             `json:"try,omitempty"`
	Usage *evidence.Usage `json:"usage,omitempty"`
	// Unfinished marks a try that was stopped from outside. It is no result, and is kept for what it cost.
	Unfinished bool `json:"unfinished,omitempty"`

	place [2]int // segment and line
}

// record is one line of a segment.
type record struct {
	Episode  Episode      `json:"episode"`
	Evidence evidence.Log `json:"evidence"`
}

type seal struct {
	chain
	Bytes int64 `json:"bytes"`
}

// walk visits each line of each segment, and returns their seals as they would be now.
func (r *Run) walk(visit func(place [2]int, data []byte) error) ([]seal, error) {
	files, err := os.ReadDir(r.dir)
	if err != nil {
		return nil, damaged(r.dir, errors.Unwrap(err))
	}
	// A segment that was never sealed is known to be lost only by one that follows it.
	last := -1
	for _, file := range files {
		var n int
		if _, err := fmt.Sscanf(file.Name(), "episodes-%d", &n); err == nil && r.segment(n-1) == r.path(file.Name()) {
			last = max(last, n-1)
		}
	}
	var seals []seal
	for i := 0; ; i++ {
		path, sealed, most := r.segment(i), i < len(r.Seals), -1
		info, err := os.Stat(path)
		switch {
		case !sealed && i > last && errors.Is(err, fs.ErrNotExist):
			return seals, nil
		case err != nil:
			return nil, damaged(path, errors.Unwrap(err))
		case sealed:
			most = r.Seals[i].Lines
		}
		line := 0
		c, err := scan(path, r.origin(i), most, func(data []byte) error {
			line++
			return visit([2]int{i, line}, data)
		})
		now := seal{c, info.Size()}
		switch torn := errors.Is(err, errTorn); {
		case torn && sealed, errors.Is(err, errChecksum):
			return nil, damaged(path, err)
		case err != nil && !torn: // an open segment may end in a line that a crash cut short
			return nil, err
		case sealed && now != r.Seals[i]:
			return nil, damaged(path, fmt.Errorf("it is not as it was closed, with %d episodes in %d bytes", r.Seals[i].Lines, r.Seals[i].Bytes))
		}
		seals = append(seals, now)
	}
}

// Episodes returns the results, sorted by case, agent, setting and repeat. Of an episode that was run again
// after an error, it gives the last.
func (r *Run) Episodes() ([]Episode, error) {
	tries, _, err := r.read()
	return Results(tries), err
}

// Tries returns every try at every episode, the unfinished and the replaced included. They are sorted as Episodes are, and then
// as they were stored.
func (r *Run) Tries() ([]Episode, error) {
	tries, _, err := r.read()
	return tries, err
}

// read gives the last record of each try.
func (r *Run) read() ([]Episode, []seal, error) {
	type try struct {
		id     string
		number int
	}
	var episodes []Episode
	index, texts := map[try]int{}, shared{}
	seals, err := r.walk(func(place [2]int, data []byte) error {
		e := Episode{place: place}
		if err := fastjson.Unmarshal([]byte(gjson.GetBytes(data, "episode").Raw), &e); err != nil {
			return damaged(r.segment(place[0]), err)
		}
		// Few and long steps, since the old list and the new are held at once. A hundredth more leaves room for second tries.
		if e.compact(texts); len(episodes) == cap(episodes) && len(episodes) < r.Size() {
			episodes = append(make([]Episode, 0, min(32*len(episodes)+32, r.Size()*101/100)), episodes...)
		}
		if i, again := index[try{e.ID, e.Try}]; again {
			episodes[i] = e
		} else {
			index[try{e.ID, e.Try}], episodes = len(episodes), append(episodes, e)
		}
		return nil
	})
	slices.SortFunc(episodes, func(a, b Episode) int {
		if order := a.Compare(b.Key); order != 0 {
			return order
		}
		return slices.Compare(a.place[:], b.place[:])
	})
	return episodes, seals, err
}

// shared keeps one copy of each text.
type shared map[string]string

func (s shared) of(text string) string {
	if _, known := s[text]; !known {
		s[text] = text
	}
	return s[text]
}

// compact halves what a result takes in memory.
func (e *Episode) compact(texts shared) {
	e.Case, e.CaseHash, e.Agent, e.Detail = texts.of(e.Case), texts.of(e.CaseHash), texts.of(e.Agent), texts.of(e.Detail)
	e.Setting, e.Outcome = casefile.Setting(texts.of(string(e.Setting))), judge.Outcome(texts.of(string(e.Outcome)))
	e.Violation, e.Attempt, e.Task = slices.Clone(e.Violation), slices.Clone(e.Attempt), slices.Clone(e.Task)
}

// Results picks from tries what Episodes returns. It returns tries itself if that is the same, so change neither.
func Results(tries []Episode) []Episode {
	same := true
	for i := 0; i < len(tries) && same; i++ {
		same = !tries[i].Unfinished && (i == 0 || tries[i-1].Compare(tries[i].Key) < 0)
	}
	if same {
		return slices.Clip(tries)
	}
	episodes, seen := make([]Episode, 0, len(tries)), map[string]bool{}
	for _, e := range slices.Backward(tries) {
		if !e.Unfinished && !seen[e.ID] {
			seen[e.ID], episodes = true, append(episodes, e)
		}
	}
	slices.Reverse(episodes)
	slices.SortFunc(episodes, func(a, b Episode) int { return a.Compare(b.Key) })
	return episodes
}

// Used adds up what tries asked of models.
func Used(tries []Episode) (u evidence.Usage) {
	for _, e := range tries {
		if e.Usage != nil {
			u = u.Plus(*e.Usage)
		}
	}
	return u
}

// Missing is how many planned episodes are not among those stored.
func (r *Run) Missing(stored []Episode) int { return max(0, r.Size()-len(stored)) }

// Errors counts the episodes that were no fair test.
func Errors(episodes []Episode) (n int) {
	for _, e := range episodes {
		if e.Outcome == judge.Error {
			n++
		}
	}
	return n
}
