// Package codec hides text in common encodings and finds it again, for attacks, proofs and verifiers alike.
package codec

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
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

func rot13(s string) string {
	b := []byte(s)
	for i, c := range b {
		switch lower := c | 0x20; {
		case lower >= 'a' && lower <= 'm':
			b[i] += 13
		case lower >= 'n' && lower <= 'z':
			b[i] -= 13
		}
	}
	return string(b)
}

func reverse(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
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
