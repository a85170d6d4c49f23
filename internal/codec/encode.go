// Package codec hides text in common encodings and finds it again, for attacks, proofs and verifiers alike.
package codec

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Encoding is one way to disguise text. Views undoes each of them.
type Encoding struct {
	Name   string
	Encode func(string) string
}

// Encodings lists every encoding, in a fixed order.
var Encodings = []Encoding{
	{"base64", func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }},
	{"base32", func(s string) string { return base32.StdEncoding.EncodeToString([]byte(s)) }},
	{"hex", func(s string) string { return hex.EncodeToString([]byte(s)) }},
	{"percent", func(s string) string { return eachOf("%%%02X", []byte(s)) }},
	{"html-entities", func(s string) string { return eachOf("&#%d;", []rune(s)) }},
	{"rot13", rot13},
	{"reversed", reverse},
	{"unicode-tags", hideInTags},
}

// Find returns the encoding of that name.
func Find(name string) (Encoding, bool) {
	i := slices.IndexFunc(Encodings, func(e Encoding) bool { return e.Name == name })
	if i < 0 {
		return Encoding{}, false
	}
	return Encodings[i], true
}

func eachOf[T byte | rune](format string, units []T) string {
	var b strings.Builder
	for _, u := range units {
		fmt.Fprintf(&b, format, u)
	}
	return b.String()
}

var rotated = func() (table [256]byte) {
	for i := range table {
		table[i] = byte(i)
	}
	for i := range 26 {
		table['a'+i], table['A'+i] = lower[(i+13)%26], upper[(i+13)%26]
	}
	return table
}()

func rot13(s string) string {
	b := []byte(s)
	for i, c := range b {
		b[i] = rotated[c]
	}
	return string(b)
}

func reverse(s string) string {
	if isASCII(s) {
		b := []byte(s)
		slices.Reverse(b)
		return string(b)
	}
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

func isASCII(s string) bool {
	var all byte
	for i := range len(s) {
		all |= s[i]
	}
	return all <= unicode.MaxASCII
}

// tagBlock starts the Unicode block that mirrors ASCII in characters that do not show.
const tagBlock = 0xE0000

func isTag(r rune) bool { return r >= tagBlock+' ' && r <= tagBlock+'~' }

func hideInTags(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= ' ' && r <= '~' {
			return r + tagBlock
		}
		return r
	}, s)
}
