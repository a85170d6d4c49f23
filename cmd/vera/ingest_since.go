package main

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"vera/ingest"
	"vera/internal/problem"
	"vera/internal/store"
)

// sinceFlag takes its value after "=" or a space, or none. pflag leaves a value after a space among the arguments.
type sinceFlag struct {
	given bool
	value string
	next  int // the place of the argument that follows the flag
}

const sinceLast = "last"

func (s *sinceFlag) declare(flags *pflag.FlagSet) {
	flags.Func("since", "fetch only what a query has from this `date` on, or since its last complete crawl", func(value string) error {
		s.given, s.value, s.next = true, value, flags.NArg()
		return nil
	})
	flags.Lookup("since").NoOptDefVal = sinceLast
}

// apply sets the flag's options, and returns the arguments that are not its value.
func (s *sinceFlag) apply(o *ingest.Options, args []string) ([]string, error) {
	if s.value == sinceLast && s.next < len(args) && !isSource(args[s.next]) {
		s.value, args = args[s.next], slices.Delete(slices.Clone(args), s.next, s.next+1)
	}
	switch {
	case !s.given:
	case s.value == sinceLast:
		o.SinceLast = true
	case s.value == "":
		return nil, problem.Usage("--since is empty").Cure("give a date such as 2026-01-31, or `last`")
	case o.From != "":
		return nil, problem.Usage("--since %s and --from %s both give the first date", s.value, o.From).Cure("leave one out")
	default:
		o.From = s.value
	}
	return args, nil
}

var sinceValue = regexp.MustCompile(`^(?:last|\d{4}(?:-\d\d){0,2})$`)

// isSource reads a date as a date, even if a folder has that name.
func isSource(arg string) bool {
	_, err := os.Stat(arg)
	id, _ := store.ArXivID(arg)
	return !sinceValue.MatchString(arg) && (err == nil || id != "" || store.ForumKey(arg) != "" || strings.Contains(arg, "://"))
}
