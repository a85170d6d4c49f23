package recipe

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Blank starts each place in a skeleton that its author has yet to fill in.
const Blank = "<TODO:"

// Quote writes a name as a YAML string that cannot read as a Blank.
func Quote(s string) string { return strings.ReplaceAll(strconv.QuoteToASCII(s), "<", `\x3c`) }

// Draft is a file of the workspace with a blank in it. It is neither a part nor a fault.
type Draft struct {
	File string
	Line int // of the first blank
}

// firstBlank returns the line of the first blank outside a comment, or 0.
func firstBlank(content []byte) int {
	return firstLine(content, func(line string) bool {
		return strings.Contains(line, Blank) && !strings.HasPrefix(strings.TrimSpace(line), "#")
	})
}

// Has reports whether a file was read as the part of this kind and id.
func (l *Library) Has(kind, id string) bool {
	return slices.ContainsFunc(l.all, func(p anyPart) bool { return p.Head().Kind == kind && p.Head().ID == id })
}

// Unfinished lists the drafts and faulty files that would have this id.
func (l *Library) Unfinished(id string) []string {
	var files []string
	for _, d := range l.Drafts {
		files = append(files, d.File)
	}
	for _, f := range l.Faults {
		files = append(files, f.File)
	}
	return slices.DeleteFunc(files, func(file string) bool { return idOf(filepath.Base(file)) != id })
}
