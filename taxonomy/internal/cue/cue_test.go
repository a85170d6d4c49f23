package cue

import (
	"testing"

	"vera/taxonomy/internal/prose"
)

func TestCues(t *testing.T) {
	for _, c := range []struct {
		cue, text string
		want      bool
	}{
		{"goal hijack", "Goal-Hijacking", true},
		{"goal hijack", "the goal, hijacked", false},
		{"llm agent", "LLMs' agents", true},
		{"banking!", "banks", false},
		{"stolen api-key|password", "stolen API keys", true},
		{"stolen api-key|password", "stolen API", false},
		{"leak ~ password", "passwords were then leaked", true},
		{"leak ~ password", "a leak of one two three four passwords", false},
		{"leak ~ password", "leaks; passwords", false},
		{"leak ~ leak", "one leak", false},
		{"leak & password", "leaks of one, two, three or four passwords", true},
	} {
		splitter := prose.NewSplitter()
		set := NewSet(splitter)
		if err := set.Add("risk.x", c.cue); err != nil {
			t.Fatal(err)
		}
		if got := len(set.Find(splitter.Words(c.text))) > 0; got != c.want {
			t.Errorf("%q in %q: got %v", c.cue, c.text, got)
		}
	}
}

func TestMalformedCues(t *testing.T) {
	for _, c := range []string{" ", "a ~", "a ~ b & c", "$unknown b"} {
		if NewSet(prose.NewSplitter()).Add("risk.x", c) == nil {
			t.Errorf("%q was accepted", c)
		}
	}
}
