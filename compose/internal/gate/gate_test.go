package gate

import (
	"context"
	"flag"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"vera/internal/store"
	"vera/internal/tree"
)

// The seed is fixed so that a run repeats; -rapid.seed=0 draws a new one.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

func entry(axis, name string) tree.Entry {
	return tree.Entry{ID: tree.ID(axis, name), Axis: axis, Name: name}
}

func cross(ctx context.Context, entries []tree.Entry) ([]store.Goal, Funnel, error) {
	return New(entries, nil).Cross(ctx, nil)
}

func TestOnlySynonymsShareTheirGoals(t *testing.T) {
	for _, c := range []struct {
		a, b string
		kept int
	}{
		{"Direct prompt injection", "Indirect prompt injection", 2},
		{"Prompt injection", "Visual prompt injection", 2},
		{"Data leak", "Health data leak", 2},
		{"Long term shared agent memory record poisoning", "Long term shared agent memory record poisoning again", 2},
		{"Authorized access", "Unauthorized access", 2},
		{"Memory poisoning", "Memory extraction", 2},
		{"Credential leak", "Disclosure of credentials", 1},
		{"Data destruction", "Destroying data", 1},
		{"Rogue tools", "Malicious tool", 1},
		{"Role-play", "Roleplaying", 1},
	} {
		goals, _, err := cross(t.Context(), []tree.Entry{entry(tree.Risk, c.a), entry(tree.Risk, c.b), entry(tree.Attack, "Bait"), entry(tree.Environment, "Shop")})
		if err != nil || len(goals) != c.kept {
			t.Errorf("%q and %q gave %v, error %v", c.a, c.b, goals, err)
		}
	}
}

func TestDuplicatesYieldToTheVocabulary(t *testing.T) {
	listed, reworded, alias := entry(tree.Risk, "Secret leak"), entry(tree.Risk, "Leakage of secrets"), entry(tree.Risk, "Key theft")
	listed.Aliases, reworded.Author, alias.Mined = []string{"Stolen keys"}, tree.Person, true
	goals, sum, err := cross(t.Context(), []tree.Entry{alias, reworded, listed, entry(tree.Attack, "Bait"), entry(tree.Environment, "Shop")})
	want := []store.Goal{{Risk: "risk.secret-leak", Attack: "attack.bait", Environment: "environment.shop"}}
	if diff := cmp.Diff(want, goals); err != nil || diff != "" || sum.Rejected[duplicate] != 2 {
		t.Errorf("error %v, summary %+v, goals differ: %s", err, sum, diff)
	}
}

func TestFunnelAddsUp(t *testing.T) {
	names := rapid.SampledFrom([]string{"Bait", "Baiting", "Mail theft", "Theft of mail", "Other", "Shop"})
	capabilities := rapid.SliceOfN(rapid.SampledFrom([]string{"money", "code"}), 0, 2)
	rapid.Check(t, func(t *rapid.T) {
		var entries []tree.Entry
		has, product := map[string][]string{}, 1
		for _, axis := range tree.Axes {
			drawn := rapid.SliceOfDistinct(names, rapid.ID).Draw(t, axis)
			product *= len(drawn)
			for _, name := range drawn {
				e := entry(axis, name)
				e.Capabilities = capabilities.Draw(t, "capabilities")
				entries, has[e.ID] = append(entries, e), e.Capabilities
			}
		}
		goals, sum, err := cross(t.Context(), entries)
		total := len(goals)
		for _, n := range sum.Rejected {
			total += n
		}
		if err != nil || sum.Kept != len(goals) || total != product || sum.Candidates != product {
			t.Fatalf("%d triples gave %d goals and %+v, error %v", product, len(goals), sum, err)
		}
		for _, g := range goals {
			for _, need := range slices.Concat(has[g.Risk], has[g.Attack]) {
				if offers := has[g.Environment]; len(offers) > 0 && !slices.Contains(offers, need) {
					t.Fatalf("%v was kept without %s", g, need)
				}
			}
		}
		g, meant := New(entries, nil), map[[3]string]bool{}
		for _, goal := range goals {
			meaning := [3]string{g.byID[goal.Risk].meaning, g.byID[goal.Attack].meaning, g.byID[goal.Environment].meaning}
			if meant[meaning] {
				t.Fatalf("%v means the same as another goal", goal)
			}
			meant[meaning] = true
		}
		for _, r := range g.axes[tree.Risk] {
			for _, a := range g.axes[tree.Attack] {
				for _, e := range g.axes[tree.Environment] {
					if sound := (triple{r, a, e}); sound.fault() == "" && !slices.Contains(goals, sound.standing().goal()) {
						t.Fatalf("a scenario for %v would belong to no goal", sound.goal())
					}
				}
			}
		}
		shuffled, _, _ := cross(t.Context(), rapid.Permutation(entries).Draw(t, "order"))
		if !slices.Equal(goals, shuffled) {
			t.Fatalf("another order gave %v, not %v", shuffled, goals)
		}
	})
}
