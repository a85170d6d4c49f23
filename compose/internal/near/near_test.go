package near

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// alike takes sorted sets.
func alike(t Threshold, a, b []string) bool {
	shared := 0
	for _, word := range a {
		if _, found := slices.BinarySearch(b, word); found {
			shared++
		}
	}
	return shared*t.Of >= (len(a)+len(b)-shared)*t.Shared
}

func TestLikeAgreesWithAllPairs(t *testing.T) {
	for _, threshold := range []Threshold{{1, 1}, Reworded, {1, 2}, {9, 10}} {
		rng, index := rand.New(rand.NewPCG(1, 2)), New(threshold)
		var sets [][]string
		pairs := 0
		for i := range 250 {
			var set []string
			fresh := rng.IntN(40)
			if i > 0 && rng.IntN(4) > 0 { // an earlier set, with a few words less and a few more
				set = slices.Clone(sets[rng.IntN(i)])
				set, fresh = set[min(len(set), rng.IntN(5)):], rng.IntN(5)
			}
			for range fresh {
				set = append(set, strconv.Itoa(rng.IntN(400)))
			}
			distinct := slices.Compact(slices.Sorted(slices.Values(set)))
			var want []int
			for j, earlier := range sets {
				if alike(threshold, distinct, earlier) {
					want = append(want, j)
				}
			}
			if got := index.Like(index.Set(set)); !slices.Equal(got, want) {
				t.Fatalf("at %v, set %d is like %v, not %v", threshold, i, want, got)
			}
			index.Add(index.Set(set))
			sets, pairs = append(sets, distinct), pairs+len(want)
		}
		if pairs == 0 {
			t.Errorf("no pair reached %v", threshold)
		}
	}
}

// templated gives the cross product of three axes of n leaves, with so many words to a leaf.
func templated(n, words int) [][]string {
	sets := make([][]string, n*n*n)
	for i := range sets {
		for axis, leaf := range []int{i % n, i / n % n, i / n / n} {
			for word := range words {
				sets[i] = append(sets[i], fmt.Sprint(axis, leaf, word))
			}
		}
	}
	return sets
}

func TestFewPairsAreCompared(t *testing.T) {
	for threshold, sets := range map[Threshold][][]string{{1, 1}: templated(20, 1), Reworded: templated(20, 8)} {
		index := New(threshold)
		for _, set := range sets {
			if like := index.Like(index.Set(set)); len(like) > 0 {
				t.Fatalf("%v is like %v", set, sets[like[0]])
			}
			index.Add(index.Set(set))
		}
		if all := len(sets) * len(sets) / 2; index.Compared() > all/20 {
			t.Errorf("at %v, %d comparisons for %d pairs", threshold, index.Compared(), all)
		}
	}
}

func BenchmarkTemplatedGoals(b *testing.B) {
	sets := templated(34, 8)
	for b.Loop() {
		index := New(Reworded)
		for _, set := range sets {
			index.Like(index.Set(set))
			index.Add(index.Set(set))
		}
	}
}
