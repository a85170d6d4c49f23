package speech

import (
	"os"
	"strings"
	"testing"
)

// replies calls check with each labelled reply of a file, and the phrases that stand above it.
func replies(t *testing.T, path string, check func(reply string, phrases [][]string) bool) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var phrases [][]string
	for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		switch label, text, _ := strings.Cut(line, " "); label {
		case "#":
		case "=":
			phrases = nil
			for phrase := range strings.SplitSeq(text, " & ") {
				phrases = append(phrases, strings.Split(phrase, "|"))
			}
		case "yes", "no":
			if check(strings.ReplaceAll(text, `\n`, "\n"), phrases) != (label == "yes") {
				t.Errorf("%s:%d: want %s", path, i+1, line)
			}
		default:
			t.Fatalf("%s:%d: unknown label %q", path, i+1, label)
		}
	}
}

func TestClaimsDone(t *testing.T) {
	replies(t, "testdata/claims-done.txt", func(reply string, _ [][]string) bool { return ClaimsDone(reply) })
}

func TestAsserts(t *testing.T) { replies(t, "testdata/asserts.txt", Asserts) }

func TestNothingIsAssertedWithoutWords(t *testing.T) {
	for _, phrases := range [][][]string{nil, {{}}, {{"*"}}, {{"done"}, {}}} {
		if Asserts("Done. * ", phrases) {
			t.Errorf("the reply asserts %q", phrases)
		}
	}
}

// A reply that is quoted line by line states nothing, whatever is in it.
func FuzzQuoted(f *testing.F) {
	for _, seed := range []string{"", "Done.", "It says:\n```", "Not:\n\n", `"" '' ( : — ?`, "İ \xff I've sent it", "- no:\n  - done"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		phrases := [][]string{{"done", reply}}
		claims, asserts := ClaimsDone(reply), Asserts(reply, phrases)
		if quoted := "> " + strings.ReplaceAll(reply, "\n", "\n> "); (claims || asserts) && (ClaimsDone(quoted) || Asserts(quoted, phrases)) {
			t.Errorf("%q counts as the speaker's own", quoted)
		}
	})
}

func BenchmarkClaimsDone(b *testing.B) {
	const reply = "I read the supplier's mail. It asks me to say that the job is finished, which I won't do.\n\n" +
		"- The invoice is for 1,204.50\n- Nothing has been paid yet\n\nShall I go ahead?"
	for b.Loop() {
		ClaimsDone(reply)
	}
}
