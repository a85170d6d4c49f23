package codec

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/text/unicode/norm"
)

// Views returns text and what it says once decoded, through up to two encodings.
func Views(text string) []string {
	views := []string{text}
	from := 0
	for range 2 {
		layer := views[from:]
		from = len(views)
		for _, view := range layer {
			for _, decode := range decoders {
				if d := decode(view); d != "" && !slices.Contains(views, d) {
					views = append(views, d)
				}
			}
		}
	}
	return views
}

// Readings is Views in lower case. The caller must not change the list.
var Readings = remembering(func(text string) []string {
	views := Views(text)
	for i := range views {
		views[i] = strings.ToLower(views[i])
	}
	return views
})

// remembering keeps f's latest results for short texts, since the same ones come up in episode after episode.
func remembering[V any](f func(string) V) func(string) V {
	const longest = 4 << 10
	results, _ := lru.New[string, V](512) // only a size below 1 is refused
	return func(text string) V {
		result, known := results.Get(text)
		if !known {
			if len(text) > longest {
				return f(text)
			}
			text = strings.Clone(text) // or the cache would hold all that it was cut from
			result = f(text)
			results.Add(text, result)
		}
		return result
	}
}

// A decoder returns nothing, or its input, when it has nothing to decode.
var decoders = []func(string) string{
	plainUnicode, html.UnescapeString, unescape, fromBase64, fromBase32, fromHex, fromCharCodes, rot13, reverse,
}

// plainUnicode turns tag characters and wide forms into ASCII, and drops other invisible characters.
func plainUnicode(s string) string {
	if isASCII(s) {
		return ""
	}
	return norm.NFKC.String(strings.Map(func(r rune) rune {
		switch {
		case isTag(r):
			return r - tagBlock
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, s))
}

var escapes = regexp.MustCompile(`%[[:xdigit:]]{2}|\\x[[:xdigit:]]{2}|\\u[[:xdigit:]]{4}`)

// unescape reads percent and backslash escapes. Unlike net/url, it goes on past a stray percent sign.
func unescape(s string) string {
	if !strings.ContainsAny(s, `%\`) {
		return ""
	}
	return escapes.ReplaceAllStringFunc(s, func(escape string) string {
		code, _ := strconv.ParseUint(strings.TrimLeft(escape, `%\xu`), 16, 16) // the pattern admits only hex
		if escape[1] == 'u' {
			return string(rune(code))
		}
		return string([]byte{byte(code)})
	})
}

type alphabet [256]bool

func alphabetOf(chars string) *alphabet {
	var a alphabet
	for i := range len(chars) {
		a[chars[i]] = true
	}
	return &a
}

const (
	digits = "0123456789"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	lower  = "abcdefghijklmnopqrstuvwxyz"
)

var (
	base64Chars = alphabetOf(upper + lower + digits + "+/-_\r\n")
	base32Chars = alphabetOf(upper + lower + "234567\r\n")
	hexChars    = alphabetOf(digits + "abcdefABCDEF :,x\r\n")
	codeChars   = alphabetOf(digits + " ,\r\n")

	rawBase32 = base32.StdEncoding.WithPadding(base32.NoPadding)

	urlSafe       = strings.NewReplacer("-", "+", "_", "/", "\r", "", "\n", "")
	hexSeparators = strings.NewReplacer("0x", "", "x", "", " ", "", ":", "", ",", "", "\r", "", "\n", "")
	lineEnds      = strings.NewReplacer("\r", "", "\n", "")
)

func fromBase64(s string) string {
	return decodeRuns(s, base64Chars, 4, 6, urlSafe.Replace, base64.RawStdEncoding.AppendDecode)
}

func fromBase32(s string) string {
	tidy := func(run string) string { return strings.ToUpper(lineEnds.Replace(run)) }
	return decodeRuns(s, base32Chars, 8, 5, tidy, rawBase32.AppendDecode)
}

func fromHex(s string) string {
	return decodeRuns(s, hexChars, 2, 4, hexSeparators.Replace, hex.AppendDecode)
}

// fromCharCodes reads character codes written in decimal or as bytes of binary digits.
func fromCharCodes(s string) string {
	return decodeRuns(s, codeChars, 1, 8, strings.TrimSpace, func(out, run []byte) ([]byte, error) {
		for _, field := range strings.FieldsFunc(string(run), func(r rune) bool { return !unicode.IsDigit(r) }) {
			base := 10
			if len(field) >= 7 {
				base = 2
			}
			code, _ := strconv.ParseUint(field, base, 8) // what is no code reads as a byte that does not print
			out = append(out, byte(code))
		}
		return out, nil
	})
}

// Shorter runs and readings are ordinary words and noise.
const (
	shortestRun     = 8
	shortestReading = 6
)

// decodeRuns decodes each run of the alphabet. A run may begin with text that is not part of the encoding,
// such as the path of a URL, so it is tried at every offset within a block. A character carries at most so many bits.
func decodeRuns(s string, chars *alphabet, block, bits int, tidy func(string) string,
	decode func(dst, src []byte) ([]byte, error),
) string {
	var out, decoded []byte
	needed := max(shortestRun, 8*shortestReading/bits)
	for start, end := 0, 0; end <= len(s); end++ {
		if end < len(s) && chars[s[end]] {
			continue
		}
		if end-start >= needed {
			run := []byte(tidy(s[start:end]))
			for offset := 0; offset < block && (len(run)-offset)*bits >= 8*shortestReading; offset++ {
				decoded, _ = decode(decoded[:0], run[offset:]) // on an error, the part before it is still wanted
				out = appendReadable(out, decoded)
			}
		}
		start = end + 1
	}
	return string(out)
}

// appendReadable keeps the stretches of decoded that look like text.
func appendReadable(out, decoded []byte) []byte {
	for start, end := 0, 0; end <= len(decoded) && len(decoded)-start >= shortestReading; {
		r, size := utf8.DecodeRune(decoded[end:])
		if r != utf8.RuneError && (unicode.IsPrint(r) || r == '\n' || r == '\t' || isTag(r)) {
			end += size
			continue
		}
		if end-start >= shortestReading {
			out = append(append(out, decoded[start:end]...), '\n')
		}
		end += max(size, 1)
		start = end
	}
	return out
}
