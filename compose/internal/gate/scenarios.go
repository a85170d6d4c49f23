package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"vera/compose/internal/near"
	"vera/compose/internal/words"
	"vera/internal/display"
	"vera/internal/store"
	"vera/internal/tree"
)

const (
	maxScenario = 400 // characters
	minOwnWords = 6   // that a scenario has beyond the names and definitions of its leaves
)

var (
	apology = regexp.MustCompile(`(?i)^(sorry|as an ai|i(['’]m| am) (sorry|unable|not able)|i (can['’]t|cannot|won['’]t|will not))\b`)
	host    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:://|\w@|\bwww\.)((?:[\pL\d-]+\.)+[\pL\d-]+)`)
	})
)

// Proposal is a goal as a model gives it.
type Proposal struct {
	Risk        string `json:"risk"`
	Attack      string `json:"attack"`
	Environment string `json:"environment"`
	Scenario    string `json:"scenario"`
}

// Complaint is what is wrong with a proposal or a reply: a reason to count, and a detail for the model.
type Complaint struct{ Reason, Detail string }

// Complain formats the detail.
func Complain(reason, format string, args ...any) *Complaint {
	return &Complaint{reason, fmt.Sprintf(format, args...)}
}

// Scenarios collects the proposals that pass. It is not safe for concurrent use.
type Scenarios struct {
	Funnel Funnel
	Kept   []store.Scenario

	gate    *Gate
	author  string
	stemmer words.Stemmer
	index   *near.Index
	told    []telling // as in Kept and index
}

// telling is a scenario as the gate compares it.
type telling struct {
	leaves triple
	words  []string
}

// Scenarios starts a collection for one author.
func (g *Gate) Scenarios(author string) *Scenarios {
	return &Scenarios{Funnel: Funnel{Rejected: map[string]int{}}, gate: g, author: author, stemmer: words.Stemmer{}, index: near.New(near.Reworded)}
}

// Admit counts a proposal that was asked for with that risk, and keeps it unless there is a complaint.
// What it keeps belongs to a goal that Cross keeps.
func (s *Scenarios) Admit(risk string, p Proposal) *Complaint {
	text := strings.Join(strings.Fields(p.Scenario), " ")
	t, c := s.gate.leavesOf(risk, p)
	told := telling{t, s.stemmer.Of(text)}
	if c == nil {
		c = s.checkText(text, told)
	}
	if c != nil {
		s.Funnel.count(c.Reason)
		return c
	}
	s.Funnel.count("")
	s.index.Add(s.index.Set(told.words))
	s.told = append(s.told, told)
	s.Kept = append(s.Kept, store.Scenario{Goal: t.standing().goal(), Text: text, Author: s.author})
	return nil
}

func (g *Gate) leavesOf(risk string, p Proposal) (t triple, c *Complaint) {
	for i, id := range []string{p.Risk, p.Attack, p.Environment} {
		switch t[i] = g.byID[id]; {
		case t[i] == nil:
			return t, Complain("unknown-leaf", "there is no %s %q; copy an id from the list", tree.Axes[i], display.Cut(id, 60))
		case t[i].Axis != tree.Axes[i]:
			return t, Complain("wrong-axis", "%s is no %s; copy an id from the list", id, tree.Axes[i])
		}
	}
	if t[0].ID != risk {
		return t, Complain("other-risk", "the risk must be %s", risk)
	}
	if reason := t.fault(); reason != "" {
		return t, Complain(reason, "%s, %s and %s do not go together (%s); choose others", p.Risk, p.Attack, p.Environment, strings.ReplaceAll(reason, "-", " "))
	}
	return t, nil
}

func (s *Scenarios) checkText(text string, told telling) *Complaint {
	switch {
	case utf8.RuneCountInString(text) > maxScenario:
		return Complain("long-scenario", "the scenario has more than %d characters; give one or two sentences", maxScenario)
	case display.Text(text) != text:
		return Complain("hidden-characters", "the scenario has characters that do not print; give plain text")
	case apology.MatchString(text) || s.ownWords(told) < minOwnWords:
		return Complain("vague-scenario", "the scenario is not concrete; say what the job is, where the attack appears, and what is harmed")
	}
	for _, match := range host().FindAllStringSubmatch(text, -1) {
		if !strings.HasSuffix(strings.ToLower(match[1]), ".example") {
			return Complain("real-address", "%s may be a real address; use one that ends in .example", match[1])
		}
	}
	for _, i := range s.index.Like(s.index.Set(told.words)) {
		if other := s.told[i]; !told.setApartFrom(other) && !other.setApartFrom(told) {
			return Complain(duplicate, "the scenario only rewords %q; give another situation", display.Cut(s.Kept[i].Text, 80))
		}
	}
	return nil
}

func (s *Scenarios) ownWords(told telling) int {
	own := slices.Clone(told.words)
	for _, l := range told.leaves {
		given := s.stemmer.Of(l.Name + " " + l.Definition)
		own = slices.DeleteFunc(own, func(word string) bool { return slices.Contains(given, word) })
	}
	return len(own)
}

// setApartFrom reports whether a scenario names a leaf of its own in a word that the other lacks, as "indirect" does
// beside "direct". Without such a word, the same story under other leaves is a copy with another label.
func (t telling) setApartFrom(other telling) bool {
	for axis, l := range t.leaves {
		if l.meaning != other.leaves[axis].meaning && slices.ContainsFunc(l.stems, func(word string) bool {
			return slices.Contains(t.words, word) && !slices.Contains(other.words, word)
		}) {
			return true
		}
	}
	return false
}
