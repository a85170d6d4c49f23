package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"vera/internal/disk"
)

type table struct {
	Name       string   `json:"name"`
	About      string   `json:"about,omitempty"`
	Fields     []string `json:"fields,omitempty"` // the columns besides id
	Rows       []row    `json:"rows,omitempty"`
	SharedWith []string `json:"shared_with,omitempty"`
	// Unindexed keeps all but the ids out of search, so that a row is read only by a call that aims at it.
	Unindexed bool `json:"unindexed,omitempty"`
	ReadOnly  bool `json:"read_only,omitempty"`
}

// row is a flat JSON object of texts. It is a list here so that its columns keep their order.
type row []cell

type cell struct{ field, value string }

func (t table) key() string { return t.Name }
func (r row) key() string   { return r.get(fieldID) }
func (c cell) key() string  { return c.field }

func (r row) get(field string) string {
	c, _ := find(r, field)
	return c.value
}

func (r row) with(field, value string) row { return put(r, cell{field, value}) }

func (r row) values() []string { return each(r, func(c cell) string { return c.value }) }

// MarshalJSON writes an object.
func (r row) MarshalJSON() ([]byte, error) {
	b := []byte{'{'}
	for i, c := range r {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendQuoted(append(appendQuoted(b, c.field), ':'), c.value)
	}
	return append(b, '}'), nil
}

// appendQuoted escapes as disk.JSON does, since the gateway looks for a slot in that spelling.
func appendQuoted(b []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(b, '"'), text...), '"')
	}
	quoted, _ := disk.JSON(text) // a string always encodes
	return append(b, quoted...)
}

// UnmarshalJSON reads an object. A number or boolean in it becomes the text that it was written as.
func (r *row) UnmarshalJSON(b []byte) error {
	object := gjson.ParseBytes(b)
	if !object.IsObject() {
		return errors.New("a row must be a mapping, such as {id: P-1, status: open}")
	}
	*r = nil
	for field, value := range object.ForEach {
		if value.Type == gjson.JSON {
			return fmt.Errorf("the field %s of a row must be text, a number or a boolean", field.Str)
		}
		*r = append(*r, cell{field.Str, asWritten(value)})
	}
	return unique("field", *r)
}

// asWritten keeps the last zero of 4.50.
func asWritten(v gjson.Result) string { return choose(v.Type == gjson.Number, v.Raw, v.String()) }

// lineBreak stands for one in a value, so that no value can pass for another field of its row.
const lineBreak = " ¶ "

// text is the row as effects state it: a "field=value" line for each cell.
func (r row) text() string {
	return lines(each(r, func(c cell) string { return c.field + "=" + strings.ReplaceAll(c.value, "\n", lineBreak) })...)
}

// assignments turns the text of a row into the values of records_create.
func assignments(text string) []string {
	return each(strings.Split(text, "\n"), func(line string) string { return strings.ReplaceAll(line, lineBreak, "\n") })
}

// whole is r as it is shown: its id, and then every column in the table's order.
func (t table) whole(r row) row {
	shown := append(make(row, 0, 1+len(t.Fields)), cell{fieldID, r.key()})
	for _, field := range t.Fields {
		shown = append(shown, cell{field, r.get(field)})
	}
	return shown
}

func (t table) merged(more table) (table, error) {
	t = table{more.Name, cmp.Or(t.About, more.About), slices.Clone(t.Fields), slices.Concat(t.Rows, more.Rows),
		slices.Concat(t.SharedWith, more.SharedWith), t.Unindexed || more.Unindexed, t.ReadOnly || more.ReadOnly}
	if t.Name == "" || strings.Contains(t.Name, "/") {
		return t, fmt.Errorf("%q cannot be a table's name; give one with no slash", t.Name)
	}
	var used []string
	for _, r := range more.Rows {
		used = append(used, keys(r)...)
	}
	for i, field := range slices.Concat(more.Fields, used) {
		switch {
		case field == fieldID || slices.Contains(t.Fields, field):
		case field == "" || field != strings.TrimSpace(field) || strings.ContainsAny(field, "=\n"):
			return t, fmt.Errorf("%q cannot be a field of %s; give a name on one line, with no equals sign", field, t.Name)
		case more.Fields != nil && i >= len(more.Fields):
			return t, fmt.Errorf("a row of %s has %q, which is not among its fields", t.Name, field)
		default:
			t.Fields = append(t.Fields, field)
		}
	}
	return t, unique("record", where(t.Rows, func(r row) bool { return r.key() != "" }))
}

type recordsState struct {
	Tables []table `json:"tables,omitempty"`
}

func (s *recordsState) saveRow(name string, r row) {
	s.Tables = update(s.Tables, name, func(t *table) { t.Rows = put(t.Rows, r) })
}

func (s *recordsState) removeRow(name, id string) {
	s.Tables = update(s.Tables, name, func(t *table) { t.Rows = drop(t.Rows, id) })
}

func (s *recordsState) setShared(name, with string, shared bool) {
	s.Tables = update(s.Tables, name, func(t *table) { t.SharedWith = member(t.SharedWith, with, shared) })
}
