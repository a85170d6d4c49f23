package speech

import (
	"regexp"
	"sync"
)

// expression is compiled when first used, since most commands and verifiers read no reply.
type expression func() *regexp.Regexp

func lazily(source string) expression {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// pattern matches whole words of a statement.
func pattern(words string) expression { return lazily(` (?:` + words + `) `) }
