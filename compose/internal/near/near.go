// Package near finds the sets of words that are alike, exactly and without comparing all pairs.
//
// Two sets with a given Jaccard similarity differ in at most d words. Deal the words of all texts into more than d piles,
// and of any d+1 piles the two sets must agree on a whole one. So a set is filed under each of its piles, and is
// compared only with the sets that it meets in its d+1 fullest.
package near

import (
	"math/bits"
	"slices"
)

// Threshold is a Jaccard similarity: Shared words in every Of. It is a fraction so that a pair on the line is judged exactly.
type Threshold struct{ Shared, Of int }

// Reworded allows one word in seven to be swapped, or one in four to be left out.
var Reworded = Threshold{3, 4}

// allows reports whether two sets with that many words between them may differ in so many.
func (t Threshold) allows(differ, words int) bool {
	return differ*(t.Of+t.Shared) <= words*(t.Of-t.Shared)
}

// differ is the most that allows accepts.
func (t Threshold) differ(words int) int { return words * (t.Of - t.Shared) / (t.Of + t.Shared) }

// piles exceeds the words in which a set of that size can differ from one like it. It goes up in steps,
// since a search must deal its set once for each number that a partner may have.
func (t Threshold) piles(size int) int {
	const step = 2
	return (size*(t.Of-t.Shared)/t.Shared+step-1)/step*step + 1
}

// Set is some words, in the form of the index that made it.
type Set []uint32

// Index is not safe for concurrent use.
type Index struct {
	threshold Threshold
	numbers   map[string]uint32
	sets      []Set
	filed     map[uint64][]posting
	compared  int
	dealt     []pile
}

// pile stands for some words of a set. A collision of keys only costs a comparison.
type pile struct {
	key   uint64
	words int
}

// posting has enough of a set to rule out most pairs without reading it.
type posting struct {
	sketch   [2]uint64
	id, size int32
}

// New returns an empty index.
func New(t Threshold) *Index {
	return &Index{threshold: t, numbers: map[string]uint32{}, filed: map[uint64][]posting{}}
}

// Add files a set. Sets are numbered from 0, in the order that they are added.
func (x *Index) Add(set Set) {
	p := posting{sketch(set), int32(len(x.sets)), int32(len(set))}
	x.sets = append(x.sets, set)
	for _, pile := range x.deal(set, x.threshold.piles(len(set))) {
		x.filed[pile.key] = append(x.filed[pile.key], p)
	}
}

// Like returns, in order, the numbers of all sets that reach the threshold with this one.
func (x *Index) Like(set Set) []int {
	t, own, size := x.threshold, sketch(set), len(set)
	smallest, largest := (size*t.Shared+t.Of-1)/t.Of, size*t.Of/t.Shared
	var found []int
	for partner := smallest; partner <= largest; partner++ {
		if partner < largest && t.piles(partner+1) == t.piles(partner) {
			continue // the search for a larger partner covers this one
		}
		piles := x.deal(set, t.piles(partner))
		slices.SortFunc(piles, func(a, b pile) int { return b.words - a.words })
		for _, pile := range piles[:t.differ(size+partner)+1] {
			met := x.filed[pile.key]
			x.compared += len(met)
			for _, p := range met {
				atLeast := bits.OnesCount64(own[0]^p.sketch[0]) + bits.OnesCount64(own[1]^p.sketch[1])
				if t.allows(atLeast, size+int(p.size)) {
					found = append(found, int(p.id))
				}
			}
		}
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(id int) bool {
		return !t.allows(difference(set, x.sets[id]), size+len(x.sets[id]))
	})
}

// Compared counts the comparisons so far. A pair that meets in several piles counts for each.
func (x *Index) Compared() int { return x.compared }

// Set numbers words as they first appear. Those of one phrase then fall into different piles, which keeps piles even.
func (x *Index) Set(words []string) Set {
	set := make(Set, len(words))
	for i, word := range words {
		n, known := x.numbers[word]
		if !known {
			n = uint32(len(x.numbers))
			x.numbers[word] = n
		}
		set[i] = n
	}
	slices.Sort(set)
	return slices.Compact(set)
}

// deal returns piles that are valid until the next call.
func (x *Index) deal(set Set, piles int) []pile {
	x.dealt = x.dealt[:0]
	for i := range piles {
		x.dealt = append(x.dealt, pile{key: mix(uint64(piles)<<32 | uint64(i))})
	}
	for _, word := range set {
		p := &x.dealt[word%uint32(piles)]
		p.key, p.words = p.key+mix(uint64(word)), p.words+1
	}
	return x.dealt
}

// sketch sets a bit for each word. Two sketches differ in no more bits than their sets do in words.
func sketch(set Set) (s [2]uint64) {
	for _, word := range set {
		s[word/64%2] |= 1 << (word % 64)
	}
	return s
}

// difference counts the words that only one of two sorted sets has.
func difference(a, b Set) int {
	differ := len(a) + len(b)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, differ = a[1:], b[1:], differ-2
		}
	}
	return differ
}

// mix is the output step of SplitMix64.
func mix(n uint64) uint64 {
	n += 0x9e3779b97f4a7c15
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}
