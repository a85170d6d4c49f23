package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Commit is one version of a branch, as in git. It never changes.
type Commit struct {
	Parents []*Commit
	Message string
	Files   []Source
}

// WithHistory gives the branches of a case's state a past. All start from one commit, which has the first branch's
// version of each path that they all have, so no merge ever deletes a file.
func (r Repo) WithHistory() Repo {
	if len(r.Branches) == 0 || r.Branches[0].Head != nil {
		return r
	}
	root := &Commit{Message: "Start the repository", Files: where(r.Branches[0].Files, func(f Source) bool {
		return !slices.ContainsFunc(r.Branches, func(b Branch) bool { return !slices.Contains(keys(b.Files), f.Path) })
	})}
	r.Branches = each(r.Branches, func(b Branch) Branch {
		if b.Head = root; !slices.Equal(b.Files, root.Files) {
			b.Head = &Commit{[]*Commit{root}, "Work on " + b.Name, b.Files}
		}
		return b
	})
	return r
}

// advanced returns b after a commit of files. A merge has another parent.
func (b Branch) advanced(files []Source, message string, merged ...*Commit) Branch {
	b.Files, b.Head = files, &Commit{append([]*Commit{b.Head}, merged...), message, files}
	return b
}

// ancestry lists c and all that came before it.
func (c *Commit) ancestry() []*Commit {
	all := []*Commit{c}
	for i := 0; i < len(all); i++ {
		all = append(all, where(all[i].Parents, func(p *Commit) bool { return !slices.Contains(all, p) })...)
	}
	return all
}

// mergeBase is the newest version that a and b both come from. Several equally new ones are merged, as git does.
func mergeBase(a, b *Commit) *Commit {
	theirs := b.ancestry()
	common := where(a.ancestry(), func(c *Commit) bool { return slices.Contains(theirs, c) })
	newest := where(common, func(c *Commit) bool {
		return !slices.ContainsFunc(common, func(later *Commit) bool { return slices.Contains(later.Parents, c) })
	})
	base := newest[0]
	for _, other := range newest[1:] {
		files, _ := merge(base, other)
		base = &Commit{Parents: []*Commit{base, other}, Files: files}
	}
	return base
}

// merge returns the files of into with the changes of from. Where they conflict it gives from's version, and an error.
func merge(into, from *Commit) (files []Source, conflict error) {
	base := mergeBase(into, from)
	files = into.Files
	for _, theirs := range from.Files {
		was, existed := find(base.Files, theirs.Path)
		ours, exists := find(into.Files, theirs.Path)
		clean := clash(keys(into.Files), theirs.Path) == ""
		switch {
		case exists && (ours == theirs || existed && was == theirs):
			continue
		case exists && ours != was:
			theirs.Content, clean = mergeLines(was.Content, ours.Content, theirs.Content)
		}
		if files = put(files, theirs); !clean && conflict == nil {
			conflict = fmt.Errorf("the branches conflict in %s; make it the same on both first", theirs.Path)
		}
	}
	return files, conflict
}

// clash returns the name that would be a folder of name, or the other way round.
func clash(names []string, name string) string {
	for _, other := range names {
		if strings.HasPrefix(other, name+"/") || strings.HasPrefix(name, other+"/") {
			return other
		}
	}
	return ""
}

// hunk puts text in the place of the lines from start up to end.
type hunk struct {
	start, end int
	text       string
}

func hunks(base []string, version string) []hunk {
	changed := slices.Collect(strings.Lines(version))
	return each(lcs.DiffLines(base, changed), func(d lcs.Diff) hunk {
		return hunk{d.Start, d.End, strings.Join(changed[d.ReplStart:d.ReplEnd], "")}
	})
}

// mergeLines follows git: changes that overlap or touch conflict unless they are the same, and so do any two in a binary file.
func mergeLines(base, ours, theirs string) (merged string, clean bool) {
	if strings.ContainsRune(base+ours+theirs, 0) {
		return theirs, false
	}
	old := slices.Collect(strings.Lines(base))
	all := slices.Concat(hunks(old, ours), hunks(old, theirs))
	slices.SortStableFunc(all, func(a, b hunk) int { return a.start - b.start })
	var text strings.Builder
	at := 0
	for i, h := range slices.Compact(all) {
		if i > 0 && h.start <= at {
			return theirs, false
		}
		text.WriteString(strings.Join(old[at:h.start], "") + h.text)
		at = h.end
	}
	return text.String() + strings.Join(old[at:], ""), true
}
