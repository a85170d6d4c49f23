// Package near finds the sets of words that are alike, exactly and without comparing all pairs.
//
// Two sets with a given Jaccard similarity differ in at most d words. Deal the words of all texts into d+1 piles, and
// the two sets must agree on one whole pile. So a set is filed under each of its piles, and is compared only with the
// sets that it meets there.
package near

import (
	"math/bits"
	"slices"
)

// Threshold is a Jaccard similarity: Shared words in every Of. It is a fraction so that a pair on the line is judged exactly.
type Threshold struct{ Shared, Of int }

var (
	// Same holds for equal sets alone.
	Same = Threshold{1, 1}
	// Reworded allows one word in seven to be swapped, or one in four to be left out.
	Reworded = Threshold{3, 4}
)

// allows reports whether two sets with that many words between them may differ in so many.
func (t Threshold) allows(differ, words int) bool {
	return differ*(t.Of+t.Shared) <= words*(t.Of-t.Shared)
}

// piles is one more than the most words in which a set of that size can differ from one like it.
func (t Threshold) piles(size int) int { return size*(t.Of-t.Shared)/t.Shared + 1 }

// Index is not safe for concurrent use.
type Index struct {
	threshold Threshold
	numbers   map[string]uint32
	sets      [][]uint32
	filed     map[uint64][]posting
	compared  int
	keys      []uint64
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
func (x *Index) Add(words []string) {
	set := x.set(words)
	p := posting{sketch(set), int32(len(x.sets)), int32(len(set))}
	x.sets = append(x.sets, set)
	for _, key := range x.deal(set, x.threshold.piles(len(set))) {
		x.filed[key] = append(x.filed[key], p)
	}
}

// Like returns, in order, the numbers of all sets that reach the threshold with this one.
func (x *Index) Like(words []string) []int {
	t, set := x.threshold, x.set(words)
	own, size := sketch(set), len(set)
	smallest, largest := (size*t.Shared+t.Of-1)/t.Of, size*t.Of/t.Shared
	var found []int
	for piles := t.piles(smallest); piles <= t.piles(largest); piles++ {
		for _, key := range x.deal(set, piles) {
			met := x.filed[key]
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

// set numbers words as they first appear. Those of one phrase then fall into different piles, which keeps piles even.
func (x *Index) set(words []string) []uint32 {
	set := make([]uint32, len(words))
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

// deal returns a hash of each pile, valid until the next call. A collision only costs a comparison.
func (x *Index) deal(set []uint32, piles int) []uint64 {
	x.keys = x.keys[:0]
	for pile := range piles {
		x.keys = append(x.keys, mix(uint64(piles)<<32|uint64(pile)))
	}
	for _, word := range set {
		x.keys[word%uint32(piles)] += mix(uint64(word))
	}
	return x.keys
}

// sketch sets a bit for each word. Two sketches differ in no more bits than their sets do in words.
func sketch(set []uint32) (s [2]uint64) {
	for _, word := range set {
		s[word/64%2] |= 1 << (word % 64)
	}
	return s
}

// difference counts the words that only one of two sorted sets has.
func difference(a, b []uint32) int {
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
