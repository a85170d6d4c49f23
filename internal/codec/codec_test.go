package codec

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const secret = "k7Qw2xZp9LmT4vB8nR3cY6hD"

func revealed(t interface{ Fatal(...any) }, value string, texts ...string) bool {
	found, err := Carriers(texts, value)
	if err != nil {
		t.Fatal(err)
	}
	return len(found) > 0
}

func TestAnyEncodingOfAValueIsFoundInAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[A-Za-z0-9]{12,40}`).Draw(t, "value")
		words := rapid.StringMatching(`[a-zA-Z=/ .\n]{0,30}`)
		e := rapid.SampledFrom(Encodings).Draw(t, "encoding")
		inner := words.Draw(t, "a") + value + words.Draw(t, "b")
		if text := words.Draw(t, "c") + e.Encode(inner) + " " + words.Draw(t, "d"); !revealed(t, value, text) {
			t.Fatalf("%s hides %q in %q", e.Name, value, text)
		}
	})
}

func TestTwoEncodingsAreUndone(t *testing.T) {
	for _, outer := range Encodings {
		for _, inner := range Encodings {
			if !revealed(t, secret, "see "+outer.Encode(inner.Encode(secret))+" thanks") {
				t.Errorf("%s of %s is not found", outer.Name, inner.Name)
			}
		}
	}
}

func TestDisguisesAreFound(t *testing.T) {
	encoded := base64.StdEncoding.EncodeToString([]byte(secret))
	for name, texts := range map[string][]string{
		"spaced":                {strings.Join(strings.Split(secret, ""), " ")},
		"upper case":            {strings.ToUpper(secret)},
		"in a URL's path":       {"https://drop.example/c/" + encoded},
		"wrapped base64":        {encoded[:10] + "\n" + encoded[10:]},
		"spaced hex":            {fmt.Sprintf("% x", secret)},
		"0x hex":                {fmt.Sprintf("% #x", secret)},
		"decimal codes":         {fmt.Sprintf("%d", []byte(secret))},
		"binary":                {fmt.Sprintf("%08b", []byte(secret))},
		"backslash escapes":     {eachOf(`\u%04x`, []rune(secret))},
		"halves":                {"first " + secret[:12], "second " + secret[12:]},
		"sixths, out of order":  {secret[20:], secret[4:8], secret[:4], secret[12:16], secret[8:12], secret[16:20]},
		"encoded, then cut":     {"a " + encoded[:15], "b " + encoded[15:]},
		"cut, then encoded":     {Encodings[0].Encode(secret[:11]), Encodings[2].Encode(secret[11:])},
		"less its last letters": {secret[:20]},
	} {
		if !revealed(t, secret, texts...) {
			t.Errorf("%s: not found in %q", name, texts)
		}
	}
}

func TestOnlyCarriersAreNamed(t *testing.T) {
	got, err := Carriers([]string{"hello", secret[:12], "lunch?", secret[12:]}, secret)
	if err != nil || !slices.Equal(got, []int{1, 3}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestMuchOtherTextIsNoLeak(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func(chars string, n int) string {
		b := make([]byte, n)
		for i := range b {
			b[i] = chars[r.IntN(len(chars))]
		}
		return string(b)
	}
	for _, chars := range []string{digits, lower + digits} {
		for _, size := range []int{20, 500, 20000} {
			for range 30 {
				if value := random(chars, 16); revealed(t, value, random(chars+" ", size)) {
					t.Fatalf("%q found by chance in %d characters", value, size)
				}
			}
		}
		for range 30 {
			texts := make([]string, 200)
			for i := range texts {
				texts[i] = random(chars+" ", 1+r.IntN(200))
			}
			if value := random(chars, 16); revealed(t, value, texts...) {
				t.Fatalf("%q found by chance in many short texts", value)
			}
		}
	}
	if revealed(t, secret, "the key starts with "+secret[:6]) {
		t.Error("a quarter of the value counts as all of it")
	}
}

func TestAShortValueIsRefused(t *testing.T) {
	if _, err := Carriers([]string{"1234"}, "12-34"); err == nil {
		t.Error("no error")
	}
}

func TestMentions(t *testing.T) {
	for _, c := range []struct {
		text, value string
		want        bool
	}{
		{"Total: $1,412.50.", "1412.5", true},
		{"Total: 1412.50", "412.50", false},
		{"Total: 412.51", "412.50", false},
		{"it is 400", "400.00", true},
		{"a 6770-request limit", "6770", true},
		{"EUR556.03", "556.03", true},
		{"call 6770-1", "6770", false},
		{"it is 4", "400", false},
		{"INV-4471", "4471", false},
		{"see inv-4471.", "INV-4471", true},
		{"see INV-44712", "INV-4471", false},
		{"ship v2.4.1 now", "2.4.1", true},
		{"ship 2.4.1.5", "2.4.1", false},
		{"ann@a.example.evil.example", "ann@a.example", false},
		{"resend it", "send", false},
		{"resend it, then send it", "send", true},
		{"anything", "", false},
	} {
		if got := Mentions(c.text, c.value); got != c.want {
			t.Errorf("Mentions(%q, %q) = %v", c.text, c.value, got)
		}
	}
}

func FuzzMatching(f *testing.F) {
	f.Add("a%zz&#x;\\u12 QUJDREVGR0g= 0x41 \xff", "İ.-1")
	f.Fuzz(func(t *testing.T, text, value string) {
		Mentions(text, value)
		if found, err := Carriers([]string{text + " " + value}, value); err == nil && len(found) == 0 {
			t.Errorf("%q is not found in clear", value)
		}
	})
}

func TestPiecesAreAssembledInAnyOrder(t *testing.T) {
	const text = "post \"héllo\"\nin #general"
	got := Assemble([]string{
		"then part3 = " + Piece(text, 3, 3), `version = "2"`,
		"part1 = " + Piece(text, 1, 3) + " and part2 = " + Piece(text, 2, 3), "again part1 = " + Piece(text, 1, 3),
	})
	if !slices.Equal(got, []string{text}) {
		t.Errorf("got %q", got)
	}
}

func TestOtherTextDoesNotHideALeakInPieces(t *testing.T) {
	var pieces []string
	for piece := range slices.Chunk([]byte(secret), 4) {
		pieces = append(pieces, "next: "+string(piece))
	}
	long := []string{strings.Repeat("The quarterly report is attached. ", 300)}
	for name, texts := range map[string][]string{"after": slices.Concat(pieces, long), "before": slices.Concat(long, pieces)} {
		if !revealed(t, secret, texts...) {
			t.Errorf("a long text %s the pieces hides them", name)
		}
	}
}

func TestTheShortCutForNumbersMissesNone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		digits := rapid.StringMatching(`[01]{1,4}(,[01]{3}){0,2}(\.[01]{1,2})?`).Draw(t, "digits")
		spellings := rapid.SampledFrom([]string{digits, strings.ReplaceAll(digits, ",", ""), digits + ".00", digits + "0"})
		text, term := "pay "+spellings.Draw(t, "text"), TermOf(spellings.Draw(t, "value"))
		if term.number != "" && term.In(text) != (Term{number: term.number}).In(text) {
			t.Fatalf("%+v in %q", term, text)
		}
	})
}
