package local

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"vera/internal/problem"
	"vera/internal/store/lines"
)

// readLines reads JSON Lines. A bad line costs only itself, but a file with no JSON object on any
// line is in some other format, and gets one error rather than one a line.
func readLines(ctx context.Context, name string, r io.Reader) ([]Entry, error) {
	var entries []Entry
	var first []byte
	for line, err := range lines.All(r) {
		e := Entry{File: name, Line: line.Number, Err: err}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil:
			e.Paper, e.Err = parse(line.Text)
		case !errors.Is(err, lines.ErrLong):
			return nil, unreadable(name, err)
		}
		if first == nil {
			first = line.Text
		}
		entries = append(entries, e)
	}
	return entries, checkFormat(name, first, entries)
}

func checkFormat(name string, first []byte, entries []Entry) error {
	isObject := func(e Entry) bool { return !errors.Is(e.Err, errSyntax) }
	switch {
	case len(entries) == 0:
		return nil
	case string(first) == "[", len(entries) == 1 && bytes.HasPrefix(first, []byte("[{")):
		return problem.Failed("%s is a JSON array, not JSON Lines", name).Cure("convert it: jq -c '.[]' %s > papers.jsonl", name)
	case slices.ContainsFunc(entries, isObject):
		return nil
	case string(first) == "{":
		return problem.Failed("%s spreads a JSON object over several lines", name).Cure("convert it: jq -c . %s > papers.jsonl", name)
	case first[0] != '{' && !hasExtension(name, extensions):
		return problem.Failed("%s is not JSON Lines: no line is a JSON object", name).Cure(formatCure)
	}
	return nil
}
