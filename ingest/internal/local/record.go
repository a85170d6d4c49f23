package local

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"vera/internal/store"
)

const (
	maxPaper = 2 << 20 // keeps a paper within what the store takes as one record
	maxTitle = 2000
)

var errSyntax = errors.New("not a JSON object")

// record is a line's fields, under keys in lower case with no spaces, hyphens or underscores.
type record map[string]json.RawMessage

var keyNoise = strings.NewReplacer(" ", "", "_", "", "-", "")

func parse(line []byte) (store.Paper, error) {
	r, err := newRecord(bytes.TrimSuffix(line, []byte(",")))
	if err != nil {
		return store.Paper{}, err
	}
	var p store.Paper
	if p.Title, err = r.required("title", "papertitle"); err != nil {
		return p, err
	}
	if len(p.Title) > maxTitle {
		return store.Paper{}, fmt.Errorf("the title is longer than %d bytes", maxTitle)
	}
	if p.Abstract, err = r.required("abstract", "summary", "abstractnote", "description"); err != nil {
		return p, err
	}
	p.ID, p.Version = r.arxivID()
	p.ID = cmp.Or(p.ID, store.ContentID(p.Title, p.Abstract))
	p.Authors = r.list(splitAuthors, "authors", "author")
	p.Categories = r.list(splitCategories, "categories", "category")
	p.Published = date(r.scalar("published", "date", "publicationdate", "year"))
	if len(p.Text())+len(p.Published)+len(fmt.Sprint(p.Authors, p.Categories)) > maxPaper {
		return store.Paper{}, fmt.Errorf("the paper has more than %d MB of text", maxPaper>>20)
	}
	return p, nil
}

func newRecord(line []byte) (record, error) {
	if !bytes.HasPrefix(line, []byte("{")) {
		return nil, errSyntax
	}
	var fields record
	if err := json.Unmarshal(line, &fields); err != nil {
		return nil, fmt.Errorf("%w: %w", errSyntax, err)
	}
	r := record{}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		r[keyNoise.Replace(strings.ToLower(key))] = fields[key]
	}
	return r, nil
}

// required returns the text under the first of keys that has any.
func (r record) required(keys ...string) (string, error) {
	for _, key := range keys {
		var s string
		if raw, ok := r[key]; ok && json.Unmarshal(raw, &s) != nil {
			return "", fmt.Errorf("%q is not a string", key)
		}
		if s = clean(s); s != "" {
			return s, nil
		}
	}
	return "", fmt.Errorf("the paper has no %s", keys[0])
}

// scalar returns the first string, or number as it was written, under one of keys.
func (r record) scalar(keys ...string) string {
	for _, key := range keys {
		var s string
		var n json.Number
		if json.Unmarshal(r[key], &s) != nil && json.Unmarshal(r[key], &n) == nil {
			s = n.String()
		}
		if s = clean(s); s != "" {
			return s
		}
	}
	return ""
}

// list reads a list of strings, a list of objects with a name, or one string that split takes apart.
func (r record) list(split func(string) []string, keys ...string) []string {
	items := []string{}
	for _, key := range keys {
		var elements []json.RawMessage
		if json.Unmarshal(r[key], &elements) != nil {
			items = append(items, split(r.scalar(key))...)
		}
		for _, element := range elements {
			named, err := newRecord(element)
			if err != nil {
				named = record{"name": element}
			}
			items = append(items, cmp.Or(named.scalar("name", "term"), named.scalar("given")+" "+named.scalar("family")))
		}
	}
	for i := range items {
		items[i] = clean(items[i])
	}
	return slices.DeleteFunc(items, func(s string) bool { return s == "" })
}

func (r record) arxivID() (string, int) {
	for _, key := range []string{"id", "arxivid", "arxiv", "paperid", "eprint", "entryid", "url", "link", "pdfurl", "doi"} {
		s := r.scalar(key)
		if !bytes.HasPrefix(r[key], []byte(`"`)) {
			s = restoreZeros(s)
		}
		if id, version := store.ArXivID(s); id != "" {
			return id, version
		}
	}
	return "", 0
}

// restoreZeros mends an id that a spreadsheet kept as a number. Ids have had five digits after the point since 2015.
func restoreZeros(number string) string {
	month, serial, ok := strings.Cut(number, ".")
	if !ok || len(month) < 3 || len(month) > 4 {
		return number
	}
	month = strings.Repeat("0", 4-len(month)) + month
	digits := 5
	if month < "1501" {
		digits = 4
	}
	return month + "." + serial + strings.Repeat("0", max(0, digits-len(serial)))
}

func clean(s string) string { return norm.NFC.String(strings.Join(strings.Fields(s), " ")) }
