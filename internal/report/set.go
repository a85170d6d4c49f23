package report

import (
	"cmp"
	"maps"
	"slices"

	"vera/internal/casefile"
	"vera/internal/runs"
)

// set is some episodes of a run. It points into the run's own list, since a large run has no room for copies.
type set []*runs.Episode

func setOf(episodes []runs.Episode) set {
	s := make(set, len(episodes))
	for i := range episodes {
		s[i] = &episodes[i]
	}
	return s
}

func (s set) where(keep func(*runs.Episode) bool) (kept set) {
	for _, e := range s {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

func groupBy[K comparable](s set, key func(*runs.Episode) K) map[K]set {
	groups := map[K]set{}
	for _, e := range s {
		k := key(e)
		groups[k] = append(groups[k], e)
	}
	return groups
}

func (s set) byCase() map[string]set {
	return groupBy(s, func(e *runs.Episode) string { return e.CaseHash })
}

func (s set) bySetting() map[casefile.Setting]set {
	return groupBy(s, func(e *runs.Episode) casefile.Setting { return e.Setting })
}

func (s set) byAgent() map[string]set {
	return groupBy(s, func(e *runs.Episode) string { return e.Agent })
}

func (s set) byAgentAndSetting() []set {
	groups := groupBy(s, func(e *runs.Episode) [2]string { return [2]string{e.Agent, string(e.Setting)} })
	return slices.SortedFunc(maps.Values(groups), func(a, b set) int {
		return cmp.Or(cmp.Compare(a[0].Agent, b[0].Agent), a[0].Setting.Compare(b[0].Setting))
	})
}
