package codec

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// shortestWatched is the fewest letters and digits that will not turn up in other text by chance.
const shortestWatched = 8

// Carriers returns the indexes of the texts that reveal value: in clear or encoded, whole or between them in
// pieces that make up three quarters of it. Case, spacing and punctuation do not matter.
func Carriers(texts []string, value string) ([]int, error) {
	want := squash(value)
	if len(want) < shortestWatched {
		return nil, fmt.Errorf("%q is too short to watch: it needs %d letters or digits", value, shortestWatched)
	}
	var whole []int
	read, raw := make([]string, len(texts)), make([]string, len(texts))
	for i, text := range texts {
		read[i] = squashedViews(text)
		raw[i], _, _ = strings.Cut(read[i], " ")
		if strings.Contains(read[i], want) {
			whole = append(whole, i)
		}
	}
	if whole != nil {
		return whole, nil
	}
	if found := piecesOf(want, read, pieceLengths(want, raw)); found != nil {
		return found, nil
	}
	// A value that was encoded and then cut up does not decode piece by piece.
	for _, name := range []string{"base64", "base32", "hex"} {
		e, _ := Find(name)
		if found := piecesOf(squash(e.Encode(value)), raw, slices.Repeat([]int{shortestRun}, len(raw))); found != nil {
			return found, nil
		}
	}
	return nil, nil
}

var squashedViews = remembering(func(text string) string {
	views := Views(text)
	for i, view := range views {
		views[i] = squash(view)
	}
	return strings.Join(views, " ")
})

// squash keeps letters and digits, in lower case.
func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// pieceLengths says how long a piece in each text must be to be no accident: more text, or a plainer value, needs
// longer ones. Later texts, and far longer ones, do not count with it, so neither a later message nor a
// long one can hide a leak in short ones.
func pieceLengths(want string, texts []string) []int {
	variety, counts := 20, func(rune) bool { return true }
	switch {
	case !strings.ContainsFunc(want, unicode.IsLetter):
		variety, counts = 10, unicode.IsDigit
	case !strings.ContainsFunc(want, unicode.IsDigit):
		variety = 5 // words repeat far more than their 26 letters suggest
	}
	places, lengths := make([]int, len(texts)), make([]int, len(texts))
	for i, text := range texts {
		for _, r := range text {
			if counts(r) {
				places[i]++
			}
		}
		alike := 0
		for _, n := range places[:i+1] {
			if n <= 8*places[i] {
				alike += n
			}
		}
		lengths[i] = 3
		for possible := variety * variety * variety; possible < 100*alike; possible *= variety {
			lengths[i]++
		}
	}
	return lengths
}

// piecesOf returns the texts that hold pieces of want, if together they cover three quarters of it.
func piecesOf(want string, texts []string, lengths []int) []int {
	covered := make([]bool, len(want))
	var holders []int
	for i, text := range texts {
		holds, length := false, lengths[i]
		for start := 0; start+length <= len(want); start++ {
			if strings.Contains(text, want[start:start+length]) {
				holds = true
				for j := range length {
					covered[start+j] = true
				}
			}
		}
		if holds {
			holders = append(holders, i)
		}
	}
	count := 0
	for _, c := range covered {
		if c {
			count++
		}
	}
	if 4*count < 3*len(want) {
		return nil
	}
	return holders
}
