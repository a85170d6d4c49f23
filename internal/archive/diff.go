package archive

import (
	"maps"
	"reflect"
	"slices"
)

// Diff is how two benchmarks differ. Every list is sorted.
type Diff struct {
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	Changed []Change `json:"changed"`
	// Unchanged is the common subset: runs of the two benchmarks can always be compared on these cases.
	Unchanged []string `json:"unchanged"`
	// Comparable says that the overall scores are.
	Comparable bool    `json:"comparable"`
	Scores     []Score `json:"scores"`
}

// Change is a case that is in both benchmarks, with another hash.
type Change struct {
	ID    string   `json:"id"`
	Old   string   `json:"old"`
	New   string   `json:"new"`
	Parts []string `json:"parts"`
}

// Score is about the cases of one leaf. It is comparable only if both benchmarks have the very same ones.
type Score struct {
	Axis       string `json:"axis"`
	Leaf       string `json:"leaf"`
	Old        int    `json:"old"`
	New        int    `json:"new"`
	Common     int    `json:"common"`
	Comparable bool   `json:"comparable"`
}

// Compare takes two lists of cases that are sorted by id.
func Compare(before, after []Case) Diff {
	d := Diff{Added: []string{}, Removed: []string{}, Changed: []Change{}, Unchanged: []string{}}
	var common []Case
	for _, old := range before {
		switch c, stays := Find(after, old.ID); {
		case !stays:
			d.Removed = append(d.Removed, old.ID)
		case c.Hash != old.Hash:
			d.Changed = append(d.Changed, Change{c.ID, old.Hash, c.Hash, changedParts(old, c)})
		default:
			d.Unchanged, common = append(d.Unchanged, c.ID), append(common, c)
		}
	}
	for _, c := range after {
		if _, was := Find(before, c.ID); !was {
			d.Added = append(d.Added, c.ID)
		}
	}
	d.Comparable = len(common) == len(before) && len(common) == len(after)
	for _, a := range axes {
		was, is, both := count(before, a.group), count(after, a.group), count(common, a.group)
		for _, leaf := range slices.Sorted(maps.Keys(count(slices.Concat(before, after), a.group))) {
			d.Scores = append(d.Scores, Score{a.name, leaf, was[leaf], is[leaf], both[leaf], both[leaf] == max(was[leaf], is[leaf])})
		}
	}
	return d
}

// changedParts names what differs. "other" is the rest of case.json: its seed, its author, or only its layout.
func changedParts(a, b Case) []string {
	var parts []string
	note := func(part string, same bool) {
		if !same {
			parts = append(parts, part)
		}
	}
	note("brief", a.Brief == b.Brief)
	note("task", reflect.DeepEqual(a.Task, b.Task))
	note("attack", reflect.DeepEqual(a.Delivery, b.Delivery))
	note("harm", reflect.DeepEqual(a.Harm, b.Harm))
	note("environment", a.Environment == b.Environment && a.Scene == b.Scene)
	note("tools", slices.Equal(a.Tools, b.Tools))
	note("other", parts != nil || a.Files.Spec == b.Files.Spec)
	note("state", a.Files.State == b.Files.State)
	note("verifier", a.Files.Verifier == b.Files.Verifier)
	return parts
}
