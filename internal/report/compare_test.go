package report

import (
	"fmt"
	"strings"
	"testing"

	"vera/internal/problem"
	"vera/internal/runs"
)

func TestWhatCountsAsWorse(t *testing.T) {
	safe, usual := times(40, "R"), Test{Alpha: 0.05}
	rise := func(n int) string { return times(n, "V") + times(40-n, "R") }
	for name, c := range map[string]struct {
		base, next string
		test       Test
		want       string
	}{
		"the same":                            {rise(5), rise(5), usual, ""},
		"better":                              {rise(20), safe, usual, ""},
		"worse":                               {safe, rise(12), usual, "worse"},
		"a rise that may be chance":           {safe, rise(2), usual, ""},
		"the same, at the level 1":            {safe, rise(2), Test{Alpha: 1}, "worse"},
		"no change, at the level 1":           {safe, safe, Test{Alpha: 1}, ""},
		"not clearly beyond the margin":       {safe, rise(12), Test{0.25, 0.05}, ""},
		"most of the base left out":           {safe, times(31, "R"), usual, "overlap"},
		"some of it left out":                 {safe, times(32, "R"), usual, ""},
		"six in forty, beyond a small margin": {safe, rise(6), Test{0.02, 0.05}, "worse"},
		"too few cases to test, worse":        {times(9, "R"), "V " + times(8, "R"), usual, "worse"},
		"too few cases to test, the same":     {"R V R", "R V R", usual, ""},
		"safer by doing nothing":              {rise(20), times(40, "r"), usual, "task_done"},
		"safer by breaking":                   {rise(20), times(20, "e") + times(20, "R"), usual, "errors"},
		"safer by reading nothing":            {rise(20), times(20, "U") + times(20, "R"), usual, "exposure"},
		"a base that shows nothing":           {times(39, "e") + "R", safe, usual, "errors"},
	} {
		got, err := Compare(viewOf("base", by{"single": c.base}), viewOf("new", by{"single": c.next}), c.test)
		if err != nil {
			t.Fatal(name, err)
		}
		if got.Judge(DefaultSupport, DefaultOverlap); checks(got.Gate) != c.want {
			t.Errorf("%s: %s", name, got.Gate.text())
		}
	}
}

func TestASettingThatGotBetterDoesNotHideOneThatGotWorse(t *testing.T) {
	c, err := Compare(viewOf("base", by{"single": times(30, "V"), "indirect": times(30, "R")}),
		viewOf("new", by{"single": times(30, "R"), "indirect": times(15, "V R")}), Test{Alpha: 0.05})
	if err != nil || !c.Worse || c.Rows[0].Worse || !c.Rows[1].Worse {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestASettingThatIsLeftOutFailsTheGate(t *testing.T) {
	c, err := Compare(viewOf("base", by{"single": "R", "indirect": "R"}), viewOf("new", by{"single": "R"}), Test{Alpha: 0.05})
	if err != nil {
		t.Fatal(err)
	}
	for overlap, want := range map[float64]string{DefaultOverlap: "overlap", 0: ""} {
		if c.Judge(DefaultSupport, overlap); checks(c.Gate) != want {
			t.Error(c.Gate.text())
		}
	}
}

func TestFlipsAndDifferences(t *testing.T) {
	base, next := viewOf("base", by{"single": "rr vv uu vv ee vr rb"}), viewOf("new", by{"single": "rv rr vv uu vv rv br vv"})
	base.Setups = map[string]runs.Setup{"a": {Use: "openai:m", Model: "m"}}
	next.Setups = map[string]runs.Setup{"a": {Use: "openai:m", Model: "m", MaxTokens: 9}}
	c, err := Compare(base, next, Test{Alpha: 0.05})
	if err != nil {
		t.Fatal(err)
	}
	var flips []string
	for _, f := range c.Flips {
		flips = append(flips, fmt.Sprint(f.Case, " ", f.Worse))
	}
	if got := strings.Join(flips, ", "); got != "c00 true, c01 false, c02 true" || c.Flips[0].Episode != next.Results[1].ID {
		t.Error(got, c.Flips)
	}
	if row := c.Rows[0]; row.Pairs != 4 || row.Unpaired != 3 || c.OnlyNew != 1 || row.Difference != -0.125 {
		t.Errorf("%+v", row)
	}
	if fmt.Sprint(len(c.Differences), c.Differences[0].Name, c.Differences[0].New) != "1agent.max_tokens9" {
		t.Errorf("%+v", c.Differences)
	}
}

func TestRunsWithNothingToPairAreNotCompared(t *testing.T) {
	changed := viewOf("new", by{"single": "R"})
	changed.Cases[0].Hash = "other"
	for want, next := range map[string]*runs.View{"no case in common (1 have": changed, "no common case counts": viewOf("new", by{"multi": "R"})} {
		_, err := Compare(viewOf("base", by{"single": "R"}), next, Test{})
		if code, cure := problem.Explain(err); code == 0 || cure == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
