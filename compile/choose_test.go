package compile

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"vera/compile/internal/recipe"
	"vera/internal/store"
)

// syntheticPool has one leaf for each harm, delivery and scene, and tasks dealt out over the scenes. fits may be nil.
func syntheticPool(harms, deliveries, scenes, tasks int32, fits func(h, d, s int32) bool) *pool {
	l := &recipe.Library{}
	part := func(place int, i int32) recipe.Part {
		id := fmt.Sprint(partKinds[place], i)
		return recipe.Part{ID: id, Kind: partKinds[place], Leaf: id}
	}
	for i := range max(harms, deliveries, scenes, tasks) {
		l.Harms, l.Deliveries = append(l.Harms, &recipe.Harm{Part: part(harm, i)}), append(l.Deliveries, &recipe.Delivery{Part: part(delivery, i)})
		l.Scenes, l.Tasks = append(l.Scenes, &recipe.Scene{Part: part(scene, i)}), append(l.Tasks, &recipe.Task{Part: part(task, i)})
	}
	l.Harms, l.Deliveries, l.Scenes, l.Tasks = l.Harms[:harms], l.Deliveries[:deliveries], l.Scenes[:scenes], l.Tasks[:tasks]
	p := newPool(store.GoalSet{}, l)
	for i := range p.parts {
		p.parts[i].shape = int32(i)
	}
	for h := range harms {
		for d := range deliveries {
			for t := range tasks {
				if s := t % scenes; fits == nil || fits(h, d, s) {
					p.offer([4]int32{h, p.first[delivery] + d, p.first[scene] + s, p.first[task] + t})
				}
			}
		}
	}
	p.seal()
	return p
}

// patchy lets each harm into about two scenes of three, and each delivery into four of five.
func patchy(h, d, s int32) bool {
	draw := func(a, b int32) uint64 { return rand.NewPCG(uint64(a), uint64(b)).Uint64() }
	return draw(h, s)%3 > 0 && draw(d+1000, s)%5 > 0
}

// covered counts the leaves, pairs of leaves and tasks of some candidates, without the pool's own counts.
func covered(batch []*candidate) (leaves, pairs, tasks int) {
	seen := [3]map[[2]int32]bool{{}, {}, {}}
	for _, c := range batch {
		for i, a := range c.leaves {
			seen[0][[2]int32{a}], seen[1][[2]int32{a, c.leaves[(i+1)%3]}] = true, true
		}
		seen[2][[2]int32{c.parts[task]}] = true
	}
	return len(seen[0]), len(seen[1]), len(seen[2])
}

func TestTheChoiceReachesAKnownOptimum(t *testing.T) {
	// Where all parts fit, n cases can have at most min(n, all) of the leaves of an axis, or the pairs of two.
	for _, size := range [][5]int{{65, 48, 24, 70, 65}, {65, 48, 24, 70, 200}, {65, 48, 24, 70, 1600}, {12, 9, 6, 15, 108}, {5, 4, 3, 6, 20}} {
		h, d, s, tasks, n := size[0], size[1], size[2], size[3], size[4]
		leaves, pairs, used := covered(syntheticPool(int32(h), int32(d), int32(s), int32(tasks), nil).next(n, nil))
		if want := min(n, h*d) + min(n, h*s) + min(n, d*s); leaves != h+d+s || pairs != want || used != min(n, tasks) {
			t.Errorf("%v: %d leaves, %d pairs of %d, %d tasks", size, leaves, pairs, want, used)
		}
	}
}

func TestTheChoiceBeatsChanceAndSpreadsEvenly(t *testing.T) {
	p := syntheticPool(65, 48, 24, 70, patchy)
	var all []*candidate
	for i := range p.all {
		all = append(all, &p.all[i])
	}
	batch := p.next(1600, nil)
	_, byChance, _ := covered(all[:1600])
	_, possible, _ := covered(all)
	leaves, pairs, tasks := covered(batch)
	bound := possible - 65*48 + 1600
	t.Logf("%d candidates: %d pairs, %d by chance, at most %d", len(all), pairs, byChance, bound)
	if leaves != 65+48+24 || tasks != 70 || pairs < bound || pairs < byChance*5/4 {
		t.Errorf("%d leaves, %d tasks, %d pairs", leaves, tasks, pairs)
	}
	if first, _, _ := covered(batch[:65]); first != leaves {
		t.Errorf("the first 65 cases cover %d leaves", first)
	}
	for place, count := range []int{65, 48, 24, 70} {
		var uses []int
		for i := range int32(count) {
			uses = append(uses, p.uses(p.first[place]+i))
		}
		t.Log(partKinds[place], slices.Min(uses), slices.Max(uses))
		if slices.Max(uses) > 2*slices.Min(uses) {
			t.Errorf("a %s has from %d to %d cases", partKinds[place], slices.Min(uses), slices.Max(uses))
		}
	}
}

func TestALeafThatFitsLittleIsNotLeftOut(t *testing.T) {
	// Harm i fits the deliveries up to i, so six cases cover all leaves only if each takes delivery i.
	if leaves, _, _ := covered(syntheticPool(6, 6, 2, 2, func(h, d, _ int32) bool { return d <= h }).next(6, nil)); leaves != 14 {
		t.Errorf("%d leaves", leaves)
	}
}

func TestAChoiceBuildsOnEarlierOnesAndHeedsItsFilter(t *testing.T) {
	p := syntheticPool(6, 5, 3, 3, nil)
	if leaves, pairs, _ := covered(append(p.next(3, nil), p.next(3, nil)...)); leaves != 14 || pairs != 18 {
		t.Errorf("%d leaves and %d pairs", leaves, pairs)
	}
	batch := p.next(100, func(r recipe.Recipe) bool { return r.Goal.Risk == "harm2" })
	if len(batch) != 5*3-1 || slices.ContainsFunc(batch, func(c *candidate) bool { return !c.has(2) }) {
		t.Errorf("%d cases", len(batch))
	}
}

func TestARejectedCaseBarsItsTwins(t *testing.T) {
	p := syntheticPool(2, 1, 1, 1, nil)
	twins := syntheticPool(2, 1, 1, 1, func(_, _, _ int32) bool { return false })
	twins.parts[1].shape = twins.parts[0].shape
	for _, c := range p.all {
		twins.offer(c.parts)
	}
	twins.seal()
	const id = "harm0--delivery0--scene0--task0"
	if !p.bar(id) || !twins.bar(id) || p.bar("gone--delivery0--scene0--task0") || len(p.next(2, nil)) != 1 || len(twins.next(2, nil)) != 0 {
		t.Error("exactly the case and its twin must be barred")
	}
}

// fillWith plays fill, with a proof that fails where broken says so. It returns how many failed.
func fillWith(p *pool, n int, broken func(*candidate) bool) int {
	for batch := p.next(n, nil); len(batch) > 0; batch = p.next(n, nil) {
		for _, c := range batch {
			if n--; broken(c) {
				n++
				p.record(setback{candidate: c})
				p.drop(c)
			}
		}
		p.giveUp()
	}
	return len(p.failures)
}

func TestBrokenShippedPartsAreGivenUpAndTheirCompanyIsNot(t *testing.T) {
	for _, n := range []int{30, 400} {
		p := syntheticPool(30, 20, 10, 30, nil)
		bad := []int32{3, 7, p.first[scene] + 1}
		tried := fillWith(p, n, func(c *candidate) bool { return slices.ContainsFunc(bad, c.has) })
		if !slices.Equal(slices.Sorted(slices.Values(p.givenUp)), bad) || tried > 40+n/4 {
			t.Errorf("%d cases: gave up %v after %d failures", n, p.givenUp, tried)
		}
	}
}

func TestAPartThatProvesInOneSceneIsNotTriedEverywhereElse(t *testing.T) {
	p := syntheticPool(30, 20, 10, 30, nil)
	tried := fillWith(p, 400, func(c *candidate) bool { return c.has(3) && !c.has(p.first[scene]) })
	if p.uses(3) == 0 || p.givenUp != nil || tried > 9*2*patience {
		t.Errorf("%d uses, %d failures, gave up %v", p.uses(3), tried, p.givenUp)
	}
}

func BenchmarkChoose1600Of218400(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		syntheticPool(65, 48, 24, 70, nil).next(1600, nil)
	}
}
