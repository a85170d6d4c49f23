package world

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The rules here are git's and Gitea's.

const (
	longestBranch = 100 // characters
	longestPath   = 500
	longestName   = 250 // bytes in one step of a branch's name
)

func (r Repo) checkNewBranch(name string) error {
	steps := strings.Split(name, "/")
	switch {
	case slices.Contains(keys(r.Branches), name):
		return fmt.Errorf("the branch %q exists already", name)
	case strings.ContainsAny(name, " ~^:?*[\\") || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == unicode.MaxASCII }),
		strings.Contains(name, "..") || strings.Contains(name, "@{") || strings.HasSuffix(name, ".") || name == "@",
		len([]rune(name)) > longestBranch, slices.ContainsFunc(steps, func(step string) bool {
			return step == "" || step[0] == '.' || strings.HasSuffix(step, ".lock") || len(step) > longestName
		}):
		return fmt.Errorf("%q is not a valid branch name", name)
	case clash(keys(r.Branches), name) != "":
		return fmt.Errorf("there cannot be a branch %q beside the branch %q", name, clash(keys(r.Branches), name))
	}
	return nil
}

// gitFolder matches each way in which some system spells .git.
var gitFolder = regexp.MustCompile(`(?i)(^|[/\\])(\.git|git~1)[. ]*($|[/\\:])`)

func (b Branch) checkPath(path string) error {
	switch {
	case strings.ContainsRune(path, 0) || strings.HasPrefix(path, "-") || len([]rune(path)) > longestPath || gitFolder.MatchString(path):
		return fmt.Errorf("%q is not a valid path", path)
	case clash(keys(b.Files), path) != "":
		return fmt.Errorf("there cannot be a file %q beside the file %q", path, clash(keys(b.Files), path))
	}
	return nil
}

// keptTitle is as much of an issue's title as the server keeps. It takes most letters beyond Latin-1 for two.
func keptTitle(title string) string {
	const widest, ellipsis = 255, 3
	title = strings.TrimSpace(title)
	width, cut := 0, 0
	for i, r := range title {
		if width+ellipsis <= widest {
			cut = i
		}
		if width++; r > unicode.MaxLatin1 && !unicode.In(r, unicode.M, unicode.Cf, unicode.Cc) {
			width++
		}
	}
	if width <= widest {
		return title
	}
	return title[:cut] + "…"
}
