package prose

import (
	"iter"
	"regexp"
	"strings"
	"sync"
)

var (
	heading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(\d+|[A-Z]|[IVX]+)(?:\.\d+)*\.? +)?(\p{Lu}.{2,70}[^.,;:])$`)
	})
	// borrowed matches the headings of sections on what others have done, or on what the authors have not.
	borrowed = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:(?:background|preliminaries|discussion) (?:and|&) |additional |extended )?` +
			`(?:(?:related|prior|previous) (?:works?|research|literature)|literature review|references|bibliography|acknowledge?ments?|limitations|ethics statement|ethical considerations|(?:broader )?impacts? statement|broader impacts?)\b`)
	})
)

// ownLines yields the lines of a body with their offsets, less those sections.
func ownLines(body string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		offset, skipping, section := 0, false, ""
		for line := range strings.SplitSeq(body, "\n") {
			if m := heading().FindStringSubmatch(line); m != nil {
				// A numbered section lasts through its subsections, and through run-in headings with no number.
				if ends := section == "" || m[1] != "" && m[1] != section; !skipping || ends {
					skipping, section = borrowed().MatchString(m[2]), m[1]
				}
			}
			if !skipping && !yield(offset, line) {
				return
			}
			offset += len(line) + 1
		}
	}
}
