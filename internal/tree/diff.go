package tree

import "slices"

// Change is how one node differs between two versions.
type Change struct {
	Kind string `json:"change"` // created, updated, merged or deleted
	ID   string `json:"id"`
	Name string `json:"name"`
	Into string `json:"into,omitempty"`
	// Fields names what was updated, besides papers.
	Fields []string `json:"fields,omitempty"`
	Gained []string `json:"papers_gained,omitempty"`
	Lost   []string `json:"papers_lost,omitempty"`
}

// Diff lists what differs between two versions, sorted by id.
func Diff(from, to *Tree) []Change {
	before, after := from.entriesByID(), to.entriesByID()
	ids := append(from.IDs(), to.IDs()...)
	for id := range to.merged {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	var changes []Change
	for _, id := range slices.Compact(ids) {
		old, was := before[id]
		now, is := after[id]
		r, merged := to.merged[id]
		switch {
		case was && is:
			c := Change{Kind: "updated", ID: id, Name: now.Name, Fields: changedFields(old, now),
				Gained: without(now.Papers, old.Papers), Lost: without(old.Papers, now.Papers)}
			if len(c.Fields)+len(c.Gained)+len(c.Lost) > 0 {
				changes = append(changes, c)
			}
		case is:
			changes = append(changes, Change{Kind: "created", ID: id, Name: now.Name, Gained: now.Papers})
		case !merged:
			changes = append(changes, Change{Kind: "deleted", ID: id, Name: old.Name, Lost: old.Papers})
		case from.merged[id].Into != r.Into:
			changes = append(changes, Change{Kind: "merged", ID: id, Name: r.Name, Into: r.Into})
		}
	}
	return changes
}

func (t *Tree) entriesByID() map[string]Entry {
	byID := map[string]Entry{}
	for _, e := range t.Entries() {
		byID[e.ID] = e
	}
	return byID
}

func changedFields(a, b Entry) []string {
	var fields []string
	for _, f := range []struct {
		name string
		same bool
	}{
		{"name", a.Name == b.Name},
		{"definition", a.Definition == b.Definition},
		{"parent", a.Parent == b.Parent},
		{"aliases", slices.Equal(a.Aliases, b.Aliases)},
		{"leaf", a.Leaf == b.Leaf},
		{"origin", a.Origin == b.Origin},
		{"capabilities", slices.Equal(a.Capabilities, b.Capabilities)},
		{"access", a.Access == b.Access},
		{"citations", !slices.Equal(a.Papers, b.Papers) || slices.Equal(a.Citations, b.Citations)},
	} {
		if !f.same {
			fields = append(fields, f.name)
		}
	}
	return fields
}

// without returns the members of a that the sorted list b lacks.
func without(a, b []string) []string {
	var rest []string
	for _, s := range a {
		if _, found := slices.BinarySearch(b, s); !found {
			rest = append(rest, s)
		}
	}
	return rest
}
