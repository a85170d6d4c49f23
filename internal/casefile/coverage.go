package casefile

// Coverage says what the proven cases cover, and why the other leaves have none.
type Coverage struct {
	Totals
	Leaves []LeafCoverage `json:"leaves"` // axis by axis
}

// Totals sum up the coverage.
type Totals struct {
	Axes  []AxisTotal    `json:"axes"`
	Pairs []PairTotal    `json:"pairs"`
	Tasks Share          `json:"tasks"`
	Kinds map[string]int `json:"kinds"` // cases, by their kind of harm
}

// AxisTotal counts the leaves of an axis.
type AxisTotal struct {
	Axis       string `json:"axis"`
	Leaves     int    `json:"leaves"`
	Covered    int    `json:"covered"`
	Literature int    `json:"from_literature"` // of the covered ones
}

// Share counts what the cases have, of all that some candidate has.
type Share struct {
	Covered  int `json:"covered"`
	Possible int `json:"possible"`
}

// PairTotal counts the pairs of leaves of two axes.
type PairTotal struct {
	Axes [2]string `json:"axes"`
	Share
}

// LeafCoverage has a Reason and a Cure if the leaf has no case.
type LeafCoverage struct {
	ID     string `json:"id"`
	Axis   string `json:"axis"`
	Name   string `json:"name"`
	Origin string `json:"origin"`
	Cases  int    `json:"cases"`
	Reason string `json:"reason,omitempty"`
	Cure   string `json:"cure,omitempty"`
}

// Why a leaf has no case, besides the reasons for which compile rejects a goal or a candidate.
const (
	NoGoal    = "no-goal"
	NoPartner = "no-partner-parts"
	NotChosen = "not-chosen"
)
