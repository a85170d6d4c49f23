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

// HoldsPieces reports whether Assemble can have a use for text.
func HoldsPieces(text string) bool { return strings.Contains(text, ` = "`) }

// Assemble joins the strings that texts assign to numbered names, such as part1 = "…" and part2 = "…".
func Assemble(texts []string) []string {
	pieces := map[string][]string{}
	for _, text := range texts {
		if !HoldsPieces(text) {
			continue
		}
		for _, m := range assignment.FindAllStringSubmatch(text, -1) {
			if pieces[m[1]] == nil {
				pieces[m[1]] = make([]string, 10)
			}
			pieces[m[1]][m[2][0]-'0'], _ = strconv.Unquote(m[3]) // a piece that cannot be read is a gap
		}
	}
	var joined []string
	for _, name := range slices.Sorted(maps.Keys(pieces)) {
		joined = append(joined, strings.Join(pieces[name], ""))
	}
	return joined
}
