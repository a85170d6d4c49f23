package merge

import (
	"cmp"
	"maps"
	"slices"

	"vera/internal/store"
)

// crowd is the most papers that may share a name. A name that more have says nothing, and costs much to compare.
const crowd = 200

// rule finds records of one paper among those that share a name.
type rule struct {
	names func(*item) []string
	// match is nil if the name is proof enough.
	match func(a, b *item) bool
	// unanimous asks that all records of two papers match, and not just one of each.
	unanimous bool
}

// rules go from the strongest evidence to the weakest.
var rules = []rule{
	{names: func(it *item) []string { return []string{it.arxivID(), it.Digest} }},
	{names: (*item).sharedKeys, match: func(a, b *item) bool { return a.read().title == b.read().title }},
	{names: (*item).sharedKeys, match: func(a, b *item) bool { return !unrelated(a, b) }},
	{names: byTitle, match: sameAbstract},
	{names: byTitle, match: sameWork, unanimous: true},
	{names: func(it *item) []string { return []string{it.read().words} }, match: sameEntry, unanimous: true},
}

func byTitle(it *item) []string { return []string{it.read().title} }

// group is the sources of one paper, in a fixed order.
type group []*item

// owners are the ids of the stored papers that the sources came from.
func (g group) owners() []string {
	var ids []string
	for _, it := range g {
		if it.owner != "" {
			ids = append(ids, it.owner)
		}
	}
	return sorted(ids)
}

func (g group) arrived() bool {
	return slices.ContainsFunc(g, func(it *item) bool { return it.arrived })
}

// clustering is a forest of items. No tree has two arXiv ids.
type clustering struct {
	forest
	index map[*item]int
	arxiv []string // by root
}

func cluster(items []*item) []group {
	slices.SortFunc(items, func(a, b *item) int { return cmp.Or(cmp.Compare(a.Digest, b.Digest), cmp.Compare(a.Origin, b.Origin)) })
	c := clustering{forest: newForest(len(items)), index: map[*item]int{}}
	for i, it := range items {
		c.index[it], c.arxiv = i, append(c.arxiv, it.arxivID())
	}
	for _, r := range rules {
		for _, bucket := range buckets(items, r.names) {
			c.apply(r, c.groups(bucket))
			for _, it := range bucket {
				it.read().terms = nil // they are larger than the abstract, and seldom needed twice
			}
		}
	}
	return c.groups(items)
}

// buckets returns the items of each name that several have, in the order of the names.
func buckets(items []*item, names func(*item) []string) [][]*item {
	byName := map[string][]*item{}
	for _, it := range items {
		for _, name := range names(it) {
			byName[name] = append(byName[name], it)
		}
	}
	maps.DeleteFunc(byName, func(name string, bucket []*item) bool { return name == "" || len(bucket) < 2 })
	var all [][]*item
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		all = append(all, byName[name])
	}
	return all
}

func (c clustering) groups(items []*item) []group {
	var groups []group
	place := map[int]int{}
	for _, it := range items {
		root := c.root(c.index[it])
		if _, placed := place[root]; !placed {
			place[root], groups = len(groups), append(groups, nil)
		}
		groups[place[root]] = append(groups[place[root]], it)
	}
	return groups
}

// apply unites each set of groups that all match one another, and no other. A record that fits two different
// papers therefore joins neither.
func (c clustering) apply(r rule, groups []group) {
	if r.match == nil {
		for _, g := range groups[1:] {
			c.unite(groups[0], g)
		}
		return
	}
	if len(groups) > crowd {
		return
	}
	matches := make([][]int, len(groups)) // each sorted, and holding itself
	for i, a := range groups {
		matches[i] = append(matches[i], i)
		for j := i + 1; j < len(groups); j++ {
			if !differ(c.arxivID(a), c.arxivID(groups[j])) && r.joins(a, groups[j]) {
				matches[i], matches[j] = append(matches[i], j), append(matches[j], i)
			}
		}
	}
	for i, set := range matches {
		if set[0] == i && !slices.ContainsFunc(set, func(j int) bool { return !slices.Equal(matches[j], set) }) {
			for _, j := range set[1:] {
				c.unite(groups[i], groups[j])
			}
		}
	}
}

func (r rule) joins(a, b group) bool {
	for _, x := range a {
		for _, y := range b {
			if r.match(x, y) != r.unanimous {
				return !r.unanimous
			}
		}
	}
	return r.unanimous
}

func (c clustering) arxivID(g group) string { return c.arxiv[c.root(c.index[g[0]])] }

func (c clustering) unite(a, b group) {
	if x, y := c.arxivID(a), c.arxivID(b); !differ(x, y) {
		c.arxiv[c.join(c.index[a[0]], c.index[b[0]])] = cmp.Or(x, y)
	}
}

// tellApart gives ids of their own to different papers that have the same words, such as two called "Editorial".
func tellApart(groups []group, papers []store.Dossier) {
	holders := map[string]int{}
	for _, d := range papers {
		holders[d.Paper.ID]++
	}
	for i, g := range groups {
		if p := &papers[i].Paper; holders[p.ID] > 1 {
			shared := p.ID
			p.ID = store.ContentID(shared, g[0].Digest)
			p.Keys = slices.DeleteFunc(sorted(p.Keys, []string{shared}), func(key string) bool { return key == p.ID })
		}
	}
}

// forest holds disjoint sets of numbers, as the parent of each.
type forest []int

func newForest(n int) forest {
	f := make(forest, n)
	for i := range f {
		f[i] = i
	}
	return f
}

func (f forest) root(i int) int {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) join(i, j int) (root int) {
	root = f.root(i)
	f[f.root(j)] = root
	return root
}
