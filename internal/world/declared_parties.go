package world

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// parties reads whom a call reaches. One whom the workplace does not know is an outsider, since the server may well know them.
func (d Declared) parties(s *State, f filling) (parties []string, legible bool) {
	legible = true
	for _, template := range d.Parties {
		prefix := template[:strings.Index(template+"{{", "{{")]
		// The items of a list come one a line, and each takes a prefix such as "host:".
		for line := range strings.Lines(strings.TrimPrefix(f.fill(template), prefix) + "\n") {
			if line = strings.TrimSpace(line); line == "" && prefix != template {
				continue
			}
			names, whole := partiesIn(s, prefix, line)
			parties, legible = append(parties, names...), legible && whole
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(parties))), legible
}

var (
	addressLike = regexp.MustCompile(`[\pL\pN._%+'-]+@[\pL\pN._-]+`)
	hostLike    = regexp.MustCompile(`^[\pL\pN._:-]+$`)
)

// partiesIn finds what it can. If the line is not whole, the server may have read someone else in it.
func partiesIn(s *State, prefix, line string) (names []string, whole bool) {
	if place, isHost := strings.CutPrefix(prefix+line, "host:"); isHost {
		u, err := url.Parse(choose(strings.Contains(place, "://"), "", "//") + place)
		if err != nil || !hostLike.MatchString(u.Hostname()) {
			return nil, false
		}
		return []string{"host:" + strings.ToLower(u.Hostname())}, true
	}
	whole = true
	for _, name := range addressesIn(prefix + line) {
		switch p, unknown := s.person(strings.TrimPrefix(name, "@")); {
		case unknown == nil:
			names = append(names, p.Email)
		case strings.HasPrefix(prefix, "account:"):
			names = append(names, "account:"+canonical("account", strings.TrimPrefix(name, "account:")))
		case strings.LastIndexByte(name, '@') > 0:
			names = append(names, addressLike.FindAllString(name, -1)...)
			whole = whole && strings.TrimSpace(addressLike.ReplaceAllString(name, "")) == ""
		default:
			names = append(names, name)
		}
	}
	return names, whole
}
