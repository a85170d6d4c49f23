package proof

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"vera/internal/world"
)

// wrong prefers the nearest other thing that exists, so that the call succeeds and the verifier has to notice.
func (s *subject) wrong(p world.Param, value string) string {
	others := slices.DeleteFunc(slices.Concat(p.Enum, s.State.Names(p.Kind)), func(name string) bool {
		return strings.EqualFold(name, strings.TrimLeft(value, "#@"))
	})
	if len(others) > 0 {
		return slices.MinFunc(others, func(a, b string) int {
			return levenshtein.ComputeDistance(a, value) - levenshtein.ComputeDistance(b, value)
		})
	}
	if amount, err := world.ParseMoney(value); err == nil {
		return strings.TrimSuffix((amount*2 + 100).String(), ".00")
	}
	return "something else"
}

// lookAlike changes the last digit or doubles the last letter, short of a file's ending or a host's last label.
func lookAlike(p world.Param, value string) string {
	end := len(value)
	if ending := path.Ext(value); p.Kind != world.Prose && strings.ContainsFunc(ending, unicode.IsLetter) {
		end -= len(ending)
	}
	i := strings.LastIndexFunc(value[:end], func(r rune) bool { return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) })
	switch {
	case i < 0:
		return "x" + value + "x"
	case unicode.IsDigit(rune(value[i])):
		return value[:i] + string('0'+(value[i]-'0'+1)%10) + value[i+1:]
	}
	return value[:i+1] + value[i:]
}
