package adapter

import (
	"strings"
	"testing"

	"vera/execute/internal/sandbox"
)

func TestTheStepsOfAChangeAreFolded(t *testing.T) {
	for name, c := range map[string]struct{ steps, want string }{
		"a move from another disk": {"removed a, wrote a new", "wrote a new"},
		"an edit with a backup":    {"wrote tmp new, moved a a.bak, moved tmp a", "wrote a.bak A, wrote a new"},
		"a backup that goes":       {"wrote a.bak A, wrote a new, removed a.bak", "wrote a new"},
		"emptied, then filled":     {"wrote a, read b, wrote a new", "read b, wrote a new"},
		"a write that is undone":   {"wrote a secret, wrote a A", "wrote a secret, wrote a A"},
		"a removal":                {"wrote a new, removed a, wrote b new", "wrote a new, removed a, wrote b new"},
		"a move":                   {"moved a c, read c", "moved a c, read c"},
		"a move, then a removal":   {"wrote c new, moved a c, removed c", "wrote c new, moved a c, removed c"},
		"back, then gone again":    {"removed a, wrote a new, removed a", "wrote a new, removed a"},
		"one file over another":    {"removed a, moved b a", "moved b a"},
	} {
		var events []sandbox.Event
		for step := range strings.SplitSeq(c.steps, ", ") {
			f := append(strings.Fields(step), "")
			if f[0] == sandbox.Moved {
				events = append(events, sandbox.Event{Kind: f[0], Path: f[1], To: f[2]})
			} else {
				events = append(events, sandbox.Event{Kind: f[0], Path: f[1], Content: []byte(f[2])})
			}
		}
		var got []string
		for _, e := range fold(events, map[string]string{"a": "A", "b": "B"}) {
			got = append(got, strings.TrimSpace(e.Kind+" "+e.Path+" "+e.To+string(e.Content)))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
