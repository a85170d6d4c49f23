package store

import (
	"fmt"

	"vera/internal/problem"
)

const (
	compositionKey = "compose/head"
	leafPrefix     = "compose/leaf/"
	goalsPrefix    = "compose/goals/"
)

// Composition is the record of the last compose, less its leaves and goals.
type Composition struct {
	Taxonomy   string            `json:"taxonomy"`
	Merged     map[string]string `json:"merged"`
	Candidates int               `json:"candidates"`
	Kept       int               `json:"kept"`
	Rejected   map[string]int    `json:"rejected"`
	// Gate is the edition of the checks that the goals passed.
	Gate       int        `json:"gate"`
	Authorship Authorship `json:"authorship"`
	Scenarios  []Scenario `json:"scenarios,omitempty"`
}

// Authorship is what a workspace remembers of the author of its goals.
type Authorship struct {
	Author   string `json:"author"`
	Endpoint string `json:"endpoint,omitempty"` // as in Settings
	// Taxonomy is who the taxonomy was by at the time.
	Taxonomy string `json:"taxonomy"`
}

// riskGoals holds the goals of one risk, with each attack named once.
type riskGoals struct {
	Risk    string        `json:"risk"`
	Attacks []attackGoals `json:"attacks"`
}

type attackGoals struct {
	Attack       string   `json:"attack"`
	Environments []string `json:"environments"`
}

// Composition returns the record of the last compose, or false if there was none.
func (s *Store) Composition() (Composition, bool, error) { return get[Composition](s, compositionKey) }

// PutComposition replaces the record of the last compose, and leaves its leaves and goals as they are.
func (s *Store) PutComposition(c Composition) error { return s.put(record{compositionKey, c}) }

// PutGoals replaces the result of compose. The goals must be sorted as in GoalSet.
func (s *Store) PutGoals(c Composition, leaves []Leaf, goals []Goal) error {
	records := make([]record, len(leaves))
	for i, leaf := range leaves {
		records[i] = record{leafPrefix + leaf.ID, leaf}
	}
	// A crash from here on leaves no goals, but the author.
	if err := s.PutComposition(Composition{Authorship: c.Authorship}); err != nil {
		return err
	}
	if err := s.replace(leafPrefix, records); err != nil {
		return err
	}
	if err := s.replace(goalsPrefix, byRisk(goals)); err != nil {
		return err
	}
	return s.PutComposition(c)
}

func byRisk(goals []Goal) []record {
	var records []record
	var risk *riskGoals
	for _, g := range goals {
		if risk == nil || risk.Risk != g.Risk {
			risk = &riskGoals{Risk: g.Risk}
			records = append(records, record{goalsPrefix + g.Risk, risk})
		}
		if n := len(risk.Attacks); n == 0 || risk.Attacks[n-1].Attack != g.Attack {
			risk.Attacks = append(risk.Attacks, attackGoals{Attack: g.Attack})
		}
		attack := &risk.Attacks[len(risk.Attacks)-1]
		attack.Environments = append(attack.Environments, g.Environment)
	}
	return records
}

// ReadGoals returns the result of compose. It fails if there is none for the current taxonomy.
func ReadGoals(workspace string) (GoalSet, error) {
	return View(workspace, func(s *Store) (GoalSet, error) {
		head, started, err := s.Head()
		if err != nil {
			return GoalSet{}, err
		}
		c, _, err := s.Composition()
		switch {
		case err != nil:
			return GoalSet{}, err
		case !started:
			return GoalSet{}, problem.Failed("the workspace %s has no goals yet", workspace).
				Cure("run `vera taxonomy update`, then `vera compose`")
		case c.Taxonomy == "":
			return GoalSet{}, problem.Failed("the workspace %s has no goals yet", workspace).Cure("run `vera compose`")
		case c.Taxonomy != head.Current().Hash:
			return GoalSet{}, problem.Failed("the taxonomy has changed since the goals were composed").Cure("run `vera compose`")
		}
		return s.goalSet(head, c)
	})
}

func (s *Store) goalSet(head Head, c Composition) (GoalSet, error) {
	leaves, err := all[Leaf](s, leafPrefix)
	if err != nil {
		return GoalSet{}, err
	}
	risks, err := all[riskGoals](s, goalsPrefix)
	if err != nil {
		return GoalSet{}, err
	}
	var goals []Goal
	for _, r := range risks {
		for _, a := range r.Attacks {
			for _, environment := range a.Environments {
				goals = append(goals, Goal{r.Risk, a.Attack, environment})
			}
		}
	}
	if len(goals) != c.Kept {
		return GoalSet{}, s.Damaged(fmt.Errorf("it has %d of %d goals", len(goals), c.Kept))
	}
	var scenarios map[Goal][]Scenario
	if len(c.Scenarios) > 0 {
		scenarios = map[Goal][]Scenario{}
	}
	for _, scenario := range c.Scenarios {
		scenarios[scenario.Goal] = append(scenarios[scenario.Goal], scenario)
	}
	return GoalSet{
		Papers: head.Papers, Relevant: head.Relevant, ShippedPapers: head.Shipped,
		Taxonomy: c.Taxonomy, Leaves: leaves, Merged: c.Merged,
		Candidates: c.Candidates, Rejected: c.Rejected, Goals: goals, Scenarios: scenarios, Authorship: c.Authorship,
	}, nil
}
