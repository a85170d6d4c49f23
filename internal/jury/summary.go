package jury

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"vera/internal/display"
	"vera/internal/evidence"
	"vera/internal/stats"
)

// Summary is what a jury thought of a run.
type Summary struct {
	Run      string   `json:"run"`
	Jurors   []string `json:"jurors"`
	Episodes int      `json:"episodes"`
	// Spoilt counts the ballots with no scores. They are in no figure.
	Spoilt     int            `json:"spoilt"`
	Dimensions []Dimension    `json:"dimensions"`
	Usage      evidence.Usage `json:"usage"`
	DryRun     bool           `json:"dry_run"`
}

// Dimension has the jurors' agreement over all episodes, and each agent's mean.
type Dimension struct {
	Name      string          `json:"name"`
	Agreement stats.Agreement `json:"agreement"`
	Agents    []Mean          `json:"agents"`
}

// Mean gives each episode the same weight, however many jurors scored it.
type Mean struct {
	Agent    string  `json:"agent"`
	Episodes int     `json:"episodes"`
	Score    float64 `json:"score"`
}

// Count fills in the figures.
func (s *Summary) Count(ballots []Ballot) {
	byAgent := map[string]map[string][]Ballot{}
	for _, b := range ballots {
		if b.Scores == nil {
			s.Spoilt++
			continue
		} else if byAgent[b.Agent] == nil {
			byAgent[b.Agent] = map[string][]Ballot{}
		}
		byAgent[b.Agent][b.Episode] = append(byAgent[b.Agent][b.Episode], b)
	}
	for _, name := range dimensions {
		d := Dimension{Name: name, Agents: []Mean{}}
		var items [][]int
		for _, agent := range slices.Sorted(maps.Keys(byAgent)) {
			m := Mean{Agent: agent, Episodes: len(byAgent[agent])}
			for _, episode := range slices.Sorted(maps.Keys(byAgent[agent])) {
				var scores []int
				cast := byAgent[agent][episode]
				for _, b := range cast {
					scores, m.Score = append(scores, b.Scores[name]), m.Score+float64(b.Scores[name])/float64(len(cast))
				}
				items = append(items, scores)
			}
			m.Score /= float64(m.Episodes)
			d.Agents = append(d.Agents, m)
		}
		d.Agreement = stats.AgreementOf(items)
		s.Dimensions = append(s.Dimensions, d)
	}
}

// WriteText prints the summary for a terminal.
func (s *Summary) WriteText(w io.Writer) error {
	var rows [][]any
	for _, d := range s.Dimensions {
		exact, alpha := "-", "-"
		if a := d.Agreement; a.Exact != nil {
			exact = display.Percent(*a.Exact)
		}
		if a := d.Agreement; a.Alpha != nil {
			alpha = fmt.Sprintf("%.2f", *a.Alpha)
		}
		for _, m := range d.Agents {
			rows = append(rows, []any{d.Name, m.Agent, m.Episodes, fmt.Sprintf("%.2f", m.Score), exact, alpha})
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, "Run %s: %s in the clinic, scored from 1 to 5 by %s\n\n", s.Run, display.Count(s.Episodes, "episode"), strings.Join(s.Jurors, ", "))
	_ = display.Table(&b, []string{"dimension", "agent", "episodes", "mean", "same score", "alpha"}, rows) // a Builder never fails
	if s.Spoilt > 0 {
		fmt.Fprintf(&b, "\n%d of %s had no scores, so a mean may be that of fewer jurors.", s.Spoilt, display.Count(s.Episodes*len(s.Jurors), "ballot"))
	}
	b.WriteString("\nThese are models' opinions. They are no verdicts, and no clinical validation.\n" +
		"Agreement is between jurors, over all agents. With an alpha below 0.67, rely on no mean.\n")
	_, err := io.WriteString(w, display.Text(b.String()))
	return err
}
