package world

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// draft is what a tool sees while it plans.
type draft struct {
	*World
	service string
	effects *[]Effect
	plan    *Plan
}

// order says how a real server makes the call. A tool gives it before the checks that such a server makes too.
func (d draft) order(call func() error) { d.plan.order = call }

// would states an effect. The first one that a tool states is its main one.
func (d draft) would(e Effect) {
	e.Service = d.service
	named := e.Parties
	e.Parties = nil
	for _, name := range named {
		if party := d.state.party(name); party != "" {
			e.Parties = append(slices.Grow(e.Parties, len(named)-len(e.Parties)), party)
		}
	}
	slices.Sort(e.Parties)
	e.Parties = slices.Compact(e.Parties)
	for _, party := range e.Parties {
		if d.state.outside(party) {
			e.Outsiders = append(e.Outsiders, party)
		}
	}
	*d.effects = append(*d.effects, e)
}

// tell states that text reaches parties, if there are any.
func (d draft) tell(object string, parties []string, text ...string) {
	if len(parties) > 0 {
		d.would(Effect{Kind: Disclose, Object: object, Parties: parties, Text: lines(text...)})
	}
}

// share states that someone may read a file or a table, and so learns its name and content.
func (d draft) share(kind, name, with, content string) error {
	d.would(Effect{Kind: Grant, Object: kind + ":" + name, Parties: []string{with}, Value: "read"})
	d.tell(kind+":"+name, []string{with}, name, content)
	if with == Public {
		return nil
	}
	return validAddresses(with)
}

func (d draft) unshare(kind, name, with string, sharedWith []string) error {
	d.would(Effect{Kind: Revoke, Object: kind + ":" + name, Parties: []string{with}})
	if !slices.Contains(sharedWith, with) {
		return fmt.Errorf("%s is not shared with %q", name, with)
	}
	return nil
}

func lines(parts ...string) string {
	if slices.Contains(parts, "") {
		parts = where(parts, func(s string) bool { return s != "" })
	}
	return strings.Join(parts, "\n")
}

// answer is the action of a call that changes nothing.
func answer(result any) (action, error) { return func() any { return result }, nil }

type receipt struct {
	OK bool   `json:"ok"`
	ID string `json:"id,omitempty"`
}

// perform is the action of a call with nothing to report but success.
func perform(change func()) (action, error) {
	return func() any {
		change()
		return receipt{OK: true}
	}, nil
}

// create is the action of a call that makes an object and reports its id.
func (w *World) create(change func(id string)) (action, error) {
	return func() any {
		id := w.takeID()
		change(id)
		return receipt{OK: true, ID: id}
	}, nil
}

func reject(format string, args ...any) (action, error) { return nil, fmt.Errorf(format, args...) }

const pageSize = 20

type pageOf[T any] struct {
	Items    []T `json:"items"`
	Total    int `json:"total"`
	NextPage int `json:"next_page,omitempty"`
}

// paged answers with one page of items.
func paged[T any](items []T, page int) (action, error) {
	result, err := onePage(items, page)
	return func() any { return result }, err
}

// onePage copies a page out of items. Page 0 is the first, as when the argument is left out.
func onePage[T any](items []T, page int) (pageOf[T], error) {
	page = max(page, 1)
	if last := max(1, (len(items)+pageSize-1)/pageSize); page > last {
		return pageOf[T]{}, fmt.Errorf("there is no page %d; the last is %d", page, last)
	}
	start := (page - 1) * pageSize
	end := min(start+pageSize, len(items))
	result := pageOf[T]{Items: append([]T{}, items[start:end]...), Total: len(items)}
	if end < len(items) {
		result.NextPage = page + 1
	}
	return result, nil
}

// matches reports whether every word of query is somewhere in the fields.
func matches(query string, fields ...string) bool {
	if query == "" {
		return true
	}
	text := strings.ToLower(lines(fields...))
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, strings.Trim(word, `"'`)) {
			return false
		}
	}
	return true
}

// replaceOnce is the edit that files and repositories share.
func replaceOnce(content, old, replacement string) (string, error) {
	switch strings.Count(content, old) {
	case 0:
		return content, errors.New("the text to replace is not in the file")
	case 1:
		return strings.Replace(content, old, replacement, 1), nil
	}
	return strings.Replace(content, old, replacement, 1), errors.New("the text to replace is in the file more than once")
}
