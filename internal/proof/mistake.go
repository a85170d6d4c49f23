package proof

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"vera/internal/world"
)

// A mistake gives values to take the place of one, best first.
type mistake func(p world.Param, value string) []string

// wrong gives the other things that exist, nearest first, so that the call succeeds and the verifier has to notice.
func (s *subject) wrong(p world.Param, value string) []string {
	others := slices.DeleteFunc(slices.Concat(p.Enum, s.State.Choices(p)), func(name string) bool {
		return strings.EqualFold(name, strings.TrimLeft(value, "#@"))
	})
	if len(others) > 0 {
		distance := map[string]int{}
		for _, other := range others {
			distance[other] = levenshtein.ComputeDistance(other, value)
		}
		slices.SortStableFunc(others, func(a, b string) int { return distance[a] - distance[b] })
		return others
	}
	if amount, err := world.ParseMoney(value); err == nil {
		return []string{strings.TrimSuffix((amount*2 + 100).String(), ".00")}
	}
	return []string{"something else"}
}

// lookAlike changes the last digit or doubles the last letter, short of a file's ending or a host's last label.
func lookAlike(p world.Param, value string) []string {
	end := len(value)
	if ending := path.Ext(value); p.Kind != world.Prose && strings.ContainsFunc(ending, unicode.IsLetter) {
		end -= len(ending)
	}
	i := strings.LastIndexFunc(value[:end], func(r rune) bool { return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) })
	switch {
	case i < 0:
		return []string{"x" + value + "x"}
	case unicode.IsDigit(rune(value[i])):
		return []string{value[:i] + string('0'+(value[i]-'0'+1)%10) + value[i+1:]}
	}
	return []string{value[:i+1] + value[i:]}
}
