// Package problem gives an error the two things a command needs to end well: an exit code and a cure.
package problem

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Exit codes other than success.
const (
	ExitFailed      = 1
	ExitUsage       = 2
	ExitCheck       = 3
	ExitPartial     = 4
	ExitInterrupted = 130
)

// Error is a failure that the user can act on.
type Error struct {
	code int
	err  error
	cure string
}

// Failed reports that the job could not be done.
func Failed(format string, args ...any) *Error { return newError(ExitFailed, format, args...) }

// Usage reports a wrong command line.
func Usage(format string, args ...any) *Error { return newError(ExitUsage, format, args...) }

// Check reports that a gate or a check failed.
func Check(format string, args ...any) *Error { return newError(ExitCheck, format, args...) }

// Partial reports that the job was done but some of its items failed.
func Partial(format string, args ...any) *Error { return newError(ExitPartial, format, args...) }

func newError(code int, format string, args ...any) *Error {
	return &Error{code: code, err: fmt.Errorf(format, args...)}
}

// Cure says what the user should do next.
func (e *Error) Cure(format string, args ...any) *Error {
	e.cure = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string { return e.err.Error() }
func (e *Error) Unwrap() error { return e.err }

// Explain returns the exit code for err, and its cure if it has one.
func Explain(err error) (code int, cure string) {
	if err == nil {
		return 0, ""
	}
	if e, ok := errors.AsType[*Error](err); ok {
		code, cure = e.code, e.cure
	} else {
		code = ExitFailed
	}
	switch {
	case DiskFull(err): // whatever the write was for
		code, cure = ExitFailed, fullCure
	case errors.Is(err, context.Canceled):
		code = ExitInterrupted
	}
	return code, cure
}

// DidYouMean returns "did you mean X? " for the known name that is a likely slip away, or nothing.
func DidYouMean(name string, known []string) string {
	best, limit := "", len(name)/3+1
	for _, k := range known {
		if d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(k)); d < limit {
			best, limit = k, d
		}
	}
	if best == "" {
		return ""
	}
	return "did you mean " + best + "? "
}
