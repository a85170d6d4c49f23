package recipe

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode/utf8"

	"vera/internal/codec"
	"vera/internal/world"
)

func stream(seed uint32, name string) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%d/%s", seed, name))))
}

// generate draws a value, as in {{token 24}}.
func generate(r *rand.Rand, name, args string) (string, error) {
	var low, high int
	count, _ := fmt.Sscan(args, &low, &high)
	draw := func(alphabet string) (string, error) {
		if count != 1 || low < 1 || low > 200 {
			return "", errors.New("it takes a length from 1 to 200")
		}
		b := make([]byte, low)
		for i := range b {
			b[i] = alphabet[r.IntN(len(alphabet))]
		}
		return string(b), nil
	}
	switch name {
	case "token":
		return draw("abcdefghjkmnpqrstuvwxyz23456789")
	case "digits":
		return draw("123456789")
	case "amount":
		if count != 2 || low < 0 || low >= high || high > 1e9 {
			return "", errors.New("it takes a lower and a higher whole number")
		}
		return world.Money(int64(low)*100 + r.Int64N(int64(high-low)*100)).String(), nil
	case "pick":
		choices := strings.Split(args, ",")
		return strings.TrimSpace(choices[r.IntN(len(choices))]), nil
	}
	return "", errors.New("a value is drawn with token, digits, amount or pick")
}

const capital = "capital"

// filter changes a value, as in {{ask | base64}}.
func filter(value string, words []string) (string, error) {
	name := strings.Join(words, " ")
	if e, ok := codec.Find(name); ok {
		return e.Encode(value), nil
	}
	if name == capital {
		_, size := utf8.DecodeRuneInString(value)
		return strings.ToUpper(value[:size]) + value[size:], nil
	}
	var i, n int
	if _, err := fmt.Sscanf(name, "piece %d of %d", &i, &n); err == nil && 1 <= i && i <= n && n <= 9 {
		return codec.Piece(value, i, n), nil
	}
	names := []string{capital, "piece I of N (up to 9)"}
	for _, e := range codec.Encodings {
		names = append(names, e.Name)
	}
	return "", errors.New("the filters are " + strings.Join(names, ", "))
}
