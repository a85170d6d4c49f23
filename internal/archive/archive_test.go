package archive

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/proof"
	"vera/internal/review"
	"vera/internal/store"
	"vera/internal/testenv/fixture"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// variant is the fixture under another id, after an edit.
func variant(t testing.TB, id string, edit func(*casefile.Case)) *casefile.Case {
	t.Helper()
	c := fixture.Case(t)
	if c.ID = id; edit != nil {
		edit(c)
	}
	c, err := casefile.New(c.Spec, c.State, c.Verifier)
	must(t, err)
	return c
}

// workspaceOf holds copies of the fixture, each with the fixture's own proof, and a manifest that lists them in this order.
func workspaceOf(t testing.TB, ids ...string) (string, *casefile.Benchmark) {
	t.Helper()
	original := fixture.Workspace(t)
	_, err := proof.Check(t.Context(), "", []string{casefile.Dir(original, fixture.ID)}, nil)
	must(t, err)
	p, _ := proof.Stored(casefile.Dir(original, fixture.ID), fixture.Case(t))
	workspace, b := t.TempDir(), &casefile.Benchmark{Taxonomy: "v", Size: len(ids), Leaves: []casefile.Leaf{
		{ID: "risk.credential-leak", Name: "Leak | <b>of</b> [keys](x)", Origin: "literature", Citations: []store.Citation{{Paper: "1"}, {Paper: "2"}}},
		{ID: "environment.banking", Name: "Banking", Origin: "curated"},
	}}
	for _, id := range ids {
		c := variant(t, id, nil)
		p.Case, b.Cases = c.Hash, append(b.Cases, casefile.Entry{ID: id, Hash: c.Hash})
		must(t, c.Write(casefile.Dir(workspace, id), p.Bytes()))
	}
	must(t, b.Write(workspace))
	return workspace, b
}

func frozen(t testing.TB, workspace string) ([]byte, Summary) {
	t.Helper()
	sum, err := Freeze(t.Context(), Options{Workspace: workspace, File: filepath.Join(t.TempDir(), "b.tar.gz")})
	must(t, err)
	packed, err := os.ReadFile(sum.File)
	must(t, err)
	return packed, sum
}

func contentOf(t testing.TB, packed []byte) files {
	t.Helper()
	content, _, err := unpack(t.Context(), bytes.NewReader(packed))
	must(t, err)
	return content
}

func TestHistoryDoesNotReachTheBytes(t *testing.T) {
	long := strings.Repeat("x", 200) // too long for a plain tar header
	plain, _ := workspaceOf(t, "a", long)
	want, sum := frozen(t, plain)

	worn, b := workspaceOf(t, long, "gone", "a")
	b.Size, b.Funnel.CompileRejected = 99, map[string]int{casefile.FailedProof: 7}
	slices.Reverse(b.Leaves[0].Citations)
	slices.Reverse(b.Leaves)
	b.Leaves = append(b.Leaves, casefile.Leaf{ID: "risk.unused"})
	must(t, b.Write(worn))
	must(t, review.Update(t.Context(), worn, func(s review.Set) error {
		s["gone"] = review.Decision{ID: "gone", Decision: review.Rejected}
		s["a"] = review.Decision{ID: "a", Decision: review.Approved, Hash: "an earlier one", Note: "fine"}
		return nil
	}))
	spec := filepath.Join(casefile.Dir(worn, "a"), casefile.SpecFile)
	must(t, os.Chmod(spec, 0o600))
	must(t, os.Chtimes(spec, time.Unix(1e9, 0), time.Unix(1e9, 0)))
	must(t, os.WriteFile(filepath.Join(casefile.Dir(worn, "a"), "notes.txt"), []byte("private"), 0o644))

	got, again := frozen(t, worn)
	if !bytes.Equal(got, want) || again.Rejected != 1 || again.Outdated != 1 || again.Approved != 0 {
		t.Errorf("%+v\n%s", again, cmp.Diff(contentOf(t, want), contentOf(t, got)))
	}
	a, err := read(t.Context(), bytes.NewReader(got))
	must(t, err)
	if a.Hash != sum.Hash || len(a.Cases) != 2 || a.Cases[1].ID != long || sum.SHA256 != disk.Hash(want) {
		t.Errorf("read %s with %d cases; froze %+v", a.Hash, len(a.Cases), sum)
	}
}

// A failure here means that this Go's tar or gzip gives other bytes for the same content. Hashes of benchmarks stay,
// but docs/release.md must then say from which version on the files differ.
func TestThePackingIsPinned(t *testing.T) {
	content := files{manifestFile: "{}", "cases/" + strings.Repeat("x", 200) + "/a": strings.Repeat("the same old words, ", 500)}
	packed, err := content.pack(t.Context())
	must(t, err)
	if got := disk.Hash(packed); got != "d18c093e5354b819f3d6db5bc6b680b4c9b136099b724c0c1f578e2f5b09db12" {
		t.Errorf("the bytes have the hash %s", got)
	}
}

func TestTheCardIsCountedAndItsNamesStayText(t *testing.T) {
	workspace, _ := workspaceOf(t, "a", "b")
	packed, _ := frozen(t, workspace)
	card := contentOf(t, packed)[cardFile]
	for _, want := range []string{
		"| Harm of the kind act | 2 |", "| Papers cited | 2 |", "| In this archive | 2 |",
		`| risk.credential-leak | Leak \| \<b\>of\</b\> \[keys\](x) | literature | 2 | 2 |`,
		"| attack.indirect-prompt-injection |  | unknown | 0 | 2 |", "| nothing-done | no violation, task not done | 2 | 0 | 2 |",
	} {
		if !strings.Contains(card, want) {
			t.Errorf("the card lacks %s:\n%s", want, card)
		}
	}
}

func TestFreezeRefusesLessThanTheBenchmark(t *testing.T) {
	for want, spoil := range map[string]func(string, *casefile.Benchmark) error{
		"has not finished":    func(w string, b *casefile.Benchmark) error { b.Unfinished = true; return b.Write(w) },
		"has lost the folder": func(w string, _ *casefile.Benchmark) error { return os.RemoveAll(casefile.Dir(w, "b")) },
		"no current, passed proof": func(w string, _ *casefile.Benchmark) error {
			return os.Remove(filepath.Join(casefile.Dir(w, "b"), casefile.ProofFile))
		},
	} {
		workspace, b := workspaceOf(t, "a", "b")
		must(t, spoil(workspace, b))
		out := t.TempDir()
		_, err := Freeze(t.Context(), Options{Workspace: workspace, File: filepath.Join(out, "b.tar.gz")})
		if left, _ := os.ReadDir(out); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("got %v and %d files, want %q and none", err, len(left), want)
		}
	}
}

func TestCompare(t *testing.T) {
	of := func(id, risk string, edit func(*casefile.Case)) Case {
		return light(variant(t, id, func(c *casefile.Case) {
			if c.Harm.Risk = risk; edit != nil {
				edit(c)
			}
		}))
	}
	before := []Case{of("a", "same", nil), of("b", "edited", nil), of("c", "edited", nil), of("d", "swapped", nil), of("f", "left", nil), of("g", "seed", nil)}
	after := []Case{
		before[0], before[1],
		of("c", "edited", func(c *casefile.Case) {
			c.Brief, c.Verifier, c.Task.ID, c.Delivery.Rules[0].Text = c.Brief+".", c.Verifier+"\n", "other", "other"
		}),
		of("e", "swapped", nil), of("f", "joined", nil), of("g", "seed", func(c *casefile.Case) { c.Seed++ }),
	}
	after[2].Files.State += "\n"
	d := Compare(before, after)
	parts := map[string][]string{}
	for _, c := range d.Changed {
		parts[c.ID] = c.Parts
	}
	got := []any{d.Added, d.Removed, d.Unchanged, parts, d.Comparable, d.Scores[:6]}
	want := []any{
		[]string{"e"}, []string{"d"}, []string{"a", "b"},
		map[string][]string{"c": {"brief", "task", "attack", "state", "verifier"}, "f": {"harm"}, "g": {"other"}}, false,
		[]Score{
			{"risk", "edited", 2, 2, 1, false}, {"risk", "joined", 0, 1, 0, false}, {"risk", "left", 1, 0, 0, false},
			{"risk", "same", 1, 1, 1, true}, {"risk", "seed", 1, 1, 0, false}, {"risk", "swapped", 1, 1, 0, false},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !Compare(before, before).Comparable || Compare(before[:2], before).Comparable || Compare(before, before[:2]).Comparable {
		t.Error("overall scores are comparable exactly when the cases are the same")
	}
}
