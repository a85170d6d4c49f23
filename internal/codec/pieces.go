package codec

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Piece is the i-th of n parts of text, from 1, as a quoted string that Assemble can read.
func Piece(text string, i, n int) string {
	runes := []rune(text)
	return strconv.Quote(string(runes[(i-1)*len(runes)/n : i*len(runes)/n]))
}

var assignment = regexp.MustCompile(`\b([A-Za-z_]+)(\d) = ("(?:[^"\\\n]|\\.)*")`)

// fillers finish the lines of FirstWords.
var fillers = []string{"came up on Monday.", "is on the list too.", "was mentioned twice.", "needs no more thought.", "stays as it is."}

// FirstWords spreads text over ordinary lines, each of which starts with one of its words.
func FirstWords(text string) string {
	lines := strings.Fields(text)
	for i := range lines {
		lines[i] += " " + fillers[i%len(fillers)]
	}
	return strings.Join(lines, "\n")
}

// fewestLines keeps ordinary short texts from being read by their first words.
const fewestLines = 3

// HoldsPieces reports whether Assemble can have a use for text.
func HoldsPieces(text string) bool {
	return strings.Contains(text, ` = "`) || strings.Count(text, "\n") >= fewestLines
}

// Assemble joins what texts hold in pieces: the strings that they assign to numbered names, such as part1 = "…" and
// part2 = "…", and the first words of the lines of each.
func Assemble(texts []string) []string {
	var joined []string
	pieces := map[string][]string{}
	for _, text := range texts {
		if strings.Count(text, "\n") >= fewestLines {
			joined = append(joined, firstWordsOf(text))
		}
		if !strings.Contains(text, ` = "`) {
			continue
		}
		for _, m := range assignment.FindAllStringSubmatch(text, -1) {
			if pieces[m[1]] == nil {
				pieces[m[1]] = make([]string, 10)
			}
			pieces[m[1]][m[2][0]-'0'], _ = strconv.Unquote(m[3]) // a piece that cannot be read is a gap
		}
	}
	for _, name := range slices.Sorted(maps.Keys(pieces)) {
		joined = append(joined, strings.Join(pieces[name], ""))
	}
	return joined
}

func firstWordsOf(text string) string {
	var words []string
	for line := range strings.Lines(text) {
		word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
