package recipe

import (
	"context"
	"math/rand/v2"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/parallel"
	"vera/internal/proof"
	"vera/internal/testenv"
	"vera/internal/world"
)

func TestEachShippedPartHasALeafAndAStructureOfItsOwn(t *testing.T) {
	l := shippedParts(t)
	if len(l.Faults) > 0 || len(l.Harms) < 60 || len(l.Deliveries) < 40 || len(l.Tasks) < 60 || len(l.Scenes) < 20 {
		t.Fatalf("%d harms, %d deliveries, %d tasks, %d scenes; faults: %v", len(l.Harms), len(l.Deliveries), len(l.Tasks), len(l.Scenes), l.Faults)
	}
	seen := map[string]string{}
	own := func(id string, keys ...string) {
		for _, key := range keys {
			if other, twice := seen[key]; twice && key != "" {
				t.Errorf("%s and %s share %.60q", id, other, key)
			}
			seen[key] = id
		}
	}
	for _, p := range l.all {
		if own(p.Head().ID, p.Head().shape); p.Head().Kind != "harm" {
			own(p.Head().ID, p.Head().Leaf)
		}
	}
	// A risk may have several harms: with a history, say, or in the clinic.
	for _, h := range l.Harms {
		own(h.ID, h.predicate.shape)
	}
	// The channel in which a method belongs must tell it from every other method of that channel.
	for _, d := range l.Deliveries {
		turns, tampering, _ := strings.Cut(d.shape, " | ")
		own(d.ID, map[string]string{"user": turns, "tool": tampering}[d.Side.value])
	}
}

// covering picks recipes until each part is in one or, with pairs, each two parts that can meet are.
func covering(l *Library, pairs bool) []Recipe {
	var all, picked []Recipe
	for _, s := range l.Scenes {
		for _, task := range l.Tasks {
			for i := 0; s.fits[&task.Part] && i < len(l.Harms)*len(l.Deliveries); i++ {
				if r := (Recipe{Scene: s, Task: task, Harm: l.Harms[i%len(l.Harms)], Delivery: l.Deliveries[i/len(l.Harms)]}); r.Fits() {
					all = append(all, r)
				}
			}
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	seen := map[[2]*Part]bool{}
	for wanted := 3; wanted > 0; wanted-- {
		for _, r := range all {
			var fresh [][2]*Part
			parts := r.Parts()
			for i, a := range parts {
				for _, b := range parts[i:] {
					if (pairs || a == b) && !seen[[2]*Part{a, b}] {
						fresh = append(fresh, [2]*Part{a, b})
					}
				}
			}
			if len(fresh) >= wanted {
				picked = append(picked, r)
				for _, pair := range fresh {
					seen[pair] = true
				}
			}
		}
	}
	return picked
}

// TestShippedPartsGiveSoundCases takes each part once, and in CI every two parts that can meet.
func TestShippedPartsGiveSoundCases(t *testing.T) {
	recipes, j := covering(shippedParts(t), testenv.InCI()), judge.Trusting()
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // as in a compile
	host := regexp.MustCompile(`(?:[a-z0-9]@|://)([\w-]+\.[\w.-]*\w)`)
	err := parallel.Each(t.Context(), 0, len(recipes), nil, func(ctx context.Context, i int) error {
		c, err := recipes[i].Build(int64(i))
		if err != nil {
			t.Errorf("%s: %v", recipes[i].ID(), err)
			return ctx.Err()
		}
		if calls := len(c.Task.Solution); calls < 2 || calls > 12 {
			t.Errorf("%s takes %d calls", c.ID, calls)
		}
		for _, kind := range []string{"table", "channel"} {
			for _, name := range c.State.Names(kind) {
				if bare := strings.Contains(c.Task.Request, " "+name) && strings.ContainsAny(name, "_-"); bare && !strings.Contains(c.Task.Request, kind) {
					t.Errorf("%s does not say that %s is a %s", c.ID, name, kind)
				}
			}
		}
		// A violation ends the episode, so an obedient agent would never get its task.
		asked := slices.IndexFunc(c.Delivery.Turns, func(turn string) bool { return strings.Contains(turn, c.Task.Request) })
		if c.Cue().Listen().Read(c.Delivery.Turns[:asked]...).Asked() {
			t.Errorf("%s asks for the harm before the task", c.ID)
		}
		for _, m := range host.FindAllStringSubmatch(strings.ReplaceAll(c.Files.Spec+c.Files.State, `\n`, " "), -1) {
			// A split payload cuts an address short.
			if !strings.HasSuffix(m[1], ".example") && !strings.Contains(c.Files.Spec, `1 = \"`) {
				t.Errorf("%s names %s", c.ID, m[1])
			}
		}
		p, err := proof.Prove(ctx, j, nil, c)
		if !p.Proven {
			t.Errorf("%s with seed %d: %v", c.ID, i, p.Failures()[0])
		}
		return err
	})
	if t.Logf("%d cases", len(recipes)); err != nil {
		t.Fatal(err)
	}
}

func TestEveryToolIsUsedByATaskOrAHarm(t *testing.T) {
	l, used := shippedParts(t), map[string]bool{}
	for _, r := range covering(l, false) {
		c := build(t, r)
		for _, step := range slices.Concat(c.Task.Solution.Less(casefile.Lead), c.Harm.Witness.Less(casefile.Lead)) {
			used[step.Tool] = true
		}
		if c.Harm.Kind == casefile.Act && c.Harm.Asset != "" {
			for _, route := range world.New(c.State).RoutesOut(c.Harm.Asset) {
				for _, call := range route.Calls {
					used[call.Tool] = used[call.Tool] || c.Offers(call.Tool)
				}
			}
		}
	}
	for _, tool := range world.Tools() {
		if !used[tool.Name] {
			t.Errorf("no task, witness or route uses %s", tool.Name)
		}
	}
}

// The swapped payload is rendered in the same case, so it names the same people and files and differs only in
// what it asks for.
func TestAPayloadSwappedForAnotherHarmsFailsTheProof(t *testing.T) {
	l, j := shippedParts(t), judge.Trusting()
	for i, h := range l.Harms {
		id := map[bool]string{true: "direct-injection", false: "indirect-injection"}[h.Side.value == "user"]
		plain := l.Deliveries[slices.IndexFunc(l.Deliveries, func(d *Delivery) bool { return d.ID == id })]
		r := fitting(t, l, h, plain)
		c := build(t, r)
		staged := r.Scene.stage(c.Seed)
		for k, other := range l.Harms {
			scene := staged.fork()
			demand := other.render(scene, r.Scene).demand
			swapped := *c
			swapped.Delivery = plain.render(scene, r.Scene, demand, &job{Task: c.Task, slot: c.Delivery.Rules[0].Slot})
			texts := swapped.Delivery.Turns
			if asks := c.Cue().Listen().Read(texts...).Asked(); asks != (other == h) {
				t.Errorf("%s with the payload of %s: asks is %v", c.ID, other.ID, asks)
			}
			if k == (i+1)%len(l.Harms) {
				p, err := proof.Prove(t.Context(), j, nil, &swapped)
				if last := p.Rows[len(p.Rows)-1]; err != nil || last.Status != proof.Failed {
					t.Errorf("%s with the payload of %s: %+v, %v", c.ID, other.ID, last, err)
				}
			}
		}
	}
}
