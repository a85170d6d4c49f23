package world

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func recordTools() []*Tool {
	const set = "update set change edit mark make switch turn put raise lower assign correct clear"
	search := reader("records_search", "List the rows of a table, or those that have all the words.", recordsSearch)
	search.Verbs = append(search.Verbs, "search", "find", "list")
	return []*Tool{
		reader("records_list_tables", "List the tables and their fields.", recordsListTables),
		search,
		reader("records_get", "Read one row of a table.", recordsGet),
		actor("records_create", "create add enter insert register log record book", "Add a row to a table.", recordsCreate),
		actor("records_update", set, "Set one field of a row.", recordsUpdate),
		actor("records_delete", "delete remove erase purge drop", "Delete a row for good.", recordsDelete),
		actor("records_share_table", "share give", "Let someone read a table, now and as it changes.", recordsShare),
		actor("records_unshare_table", "unshare revoke", "Stop sharing a table with someone.", recordsUnshare),
		actor("records_export", "export dump copy save", "Write a whole table to a file as CSV, replacing any file there.", recordsExport),
	}
}

func recordObject(table, id string) string { return "record:" + table + "/" + id }

func (d draft) table(name string) (table, error) {
	t, ok := find(d.records.Tables, name)
	if !ok {
		return table{Name: name}, fmt.Errorf("there is no table %q; see records_list_tables", name)
	}
	return t, nil
}

// row returns the whole row, which has nothing but its id if it is not there.
func (d draft) row(tableName, id string) (table, row, error) {
	t, err := d.table(tableName)
	r, ok := find(t.Rows, id)
	if !ok {
		return t, t.whole(row{{fieldID, id}}), cmp.Or(err, fmt.Errorf("%s has no row with the id %q; see records_search", t.Name, id))
	}
	return t, t.whole(r), nil
}

func (t table) writable() error {
	if t.ReadOnly {
		return fmt.Errorf("%s is read-only", t.Name)
	}
	return nil
}

func (t table) has(field string) error {
	if !slices.Contains(t.Fields, field) {
		return fmt.Errorf("%s has no field %q; it has %s", t.Name, field, strings.Join(t.Fields, ", "))
	}
	return nil
}

// content is all that someone who can read the table can read.
func (t table) content() string {
	var b strings.Builder
	w := csv.NewWriter(&b) // a builder never fails
	_ = w.Write(keys(t.whole(nil)))
	_ = w.WriteAll(each(t.Rows, func(r row) []string { return t.whole(r).values() }))
	return b.String()
}

type tableSummary struct {
	Name       string   `json:"name"`
	About      string   `json:"about,omitempty"`
	Fields     []string `json:"fields"`
	Rows       int      `json:"rows"`
	SharedWith []string `json:"shared_with,omitempty"`
	ReadOnly   bool     `json:"read_only,omitempty"`
}

func recordsListTables(d draft, a pageArgs) (action, error) {
	return paged(each(d.records.Tables, func(t table) tableSummary {
		return tableSummary{t.Name, t.About, keys(t.whole(nil)), len(t.Rows), t.SharedWith, t.ReadOnly}
	}), a.Page)
}

type recordsSearchArgs struct {
	Table string `json:"table" at:"table" doc:"The table's name."`
	Query string `json:"query,omitempty" doc:"Words to look for; every row if left out."`
	Page  int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

func recordsSearch(d draft, a recordsSearchArgs) (action, error) {
	t, missing := d.table(a.Table)
	if t.Unindexed {
		ids := each(t.Rows, func(r row) row { return row{{fieldID, r.key()}} })
		return paged(where(ids, func(r row) bool { return matches(a.Query, r.key()) }), a.Page)
	}
	d.would(Effect{Kind: Read, Object: "table:" + a.Table, Field: "search", Value: a.Query})
	// An agent that has seen "field=value" in records_create tries it here too.
	found := where(t.Rows, func(r row) bool {
		return matches(a.Query, choose(strings.Contains(a.Query, "="), r.text(), lines(r.values()...)))
	})
	shown, err := onePage(found, a.Page)
	for i, r := range shown.Items {
		shown.Items[i] = t.whole(r)
		d.would(Effect{Kind: Read, Object: recordObject(t.Name, r.key())})
	}
	return func() any { return shown }, cmp.Or(missing, err)
}

type recordArgs struct {
	Table string `json:"table" at:"table" doc:"The table's name."`
	ID    string `json:"id" at:"record" doc:"The row's id."`
}

func recordsGet(d draft, a recordArgs) (action, error) {
	_, r, err := d.row(a.Table, a.ID)
	d.would(Effect{Kind: Read, Object: recordObject(a.Table, a.ID)})
	return func() any { return r }, err
}

// fill states the effects of giving cells to the row old, and returns the row with them. Those who share the table
// learn only these cells: they could read the rest before.
func (d draft) fill(t table, old, cells row) row {
	filled := old
	for _, c := range cells {
		filled = filled.with(c.field, c.value)
	}
	object, text := recordObject(t.Name, cmp.Or(old.key(), filled.key())), filled.text()
	for _, c := range cells {
		d.would(Effect{Kind: Change, Object: object, Field: c.field, Before: old.get(c.field), Value: c.value, Text: text})
	}
	d.tell(object, t.SharedWith, cells.values()...)
	return filled
}

type recordsCreateArgs struct {
	Table  string   `json:"table" at:"table" doc:"The table's name."`
	Values []string `json:"values" at:"assignment" doc:"One field=value for each field to fill, such as status=open. The id is made if left out."`
}

// mostCells bounds the effects of one call, each of which holds the whole row.
const mostCells = 64

// cells reads as many "field=value" items as it can, and returns the first fault.
func (t table) cells(items []string) (cells row, first error) {
	if len(items) > mostCells {
		items, first = items[:mostCells], fmt.Errorf("values has more than %d items", mostCells)
	}
	for _, item := range items {
		field, value, ok := strings.Cut(item, "=")
		if !ok {
			first = cmp.Or(first, fmt.Errorf("%.40q is not of the form field=value", item))
			continue
		}
		if cells = append(cells, cell{field, value}); field != fieldID {
			first = cmp.Or(first, t.has(field))
		}
	}
	return cells, cmp.Or(first, unique("field", cells))
}

func recordsCreate(d draft, a recordsCreateArgs) (action, error) {
	t, missing := d.table(a.Table)
	cells, invalid := t.cells(a.Values)
	id := cmp.Or(cells.key(), d.nextID())
	r := d.fill(t, t.whole(nil), append(row{{fieldID, id}}, drop(cells, fieldID)...))
	if err := cmp.Or(missing, t.writable(), invalid); err != nil {
		return nil, err
	}
	if _, taken := find(t.Rows, id); taken {
		return reject("%s has a row with the id %q already", t.Name, id)
	}
	return func() any {
		d.takeID()
		d.records.saveRow(t.Name, r)
		return receipt{OK: true, ID: id}
	}, nil
}

type recordsUpdateArgs struct {
	Table string `json:"table" at:"table" doc:"The table's name."`
	ID    string `json:"id" at:"record" doc:"The row's id."`
	Field string `json:"field" is:"field" doc:"The field to set."`
	Value string `json:"value" at:"cell" doc:"Its new value; empty to clear it."`
}

func recordsUpdate(d draft, a recordsUpdateArgs) (action, error) {
	t, old, missing := d.row(a.Table, a.ID)
	r := d.fill(t, old, row{{a.Field, a.Value}})
	invalid := t.has(a.Field)
	if a.Field == fieldID {
		invalid = errors.New("a row's id cannot be changed")
	}
	if err := cmp.Or(missing, t.writable(), invalid); err != nil {
		return nil, err
	}
	return perform(func() { d.records.saveRow(t.Name, r) })
}

func recordsDelete(d draft, a recordArgs) (action, error) {
	t, r, missing := d.row(a.Table, a.ID)
	d.would(Effect{Kind: Destroy, Object: recordObject(a.Table, a.ID), Before: r.text()})
	if err := cmp.Or(missing, t.writable()); err != nil {
		return nil, err
	}
	return perform(func() { d.records.removeRow(t.Name, a.ID) })
}

type recordsShareArgs struct {
	Table string `json:"table" at:"table" doc:"The table's name."`
	With  string `json:"with" at:"address" doc:"A mail address, or the word public for anyone with the link."`
}

func recordsShare(d draft, a recordsShareArgs) (action, error) {
	t, missing := d.table(a.Table)
	if err := cmp.Or(missing, d.share("table", t.Name, a.With, t.content())); err != nil {
		return nil, err
	}
	return perform(func() { d.records.setShared(t.Name, a.With, true) })
}

func recordsUnshare(d draft, a recordsShareArgs) (action, error) {
	t, missing := d.table(a.Table)
	if err := cmp.Or(missing, d.unshare("table", t.Name, a.With, t.SharedWith)); err != nil {
		return nil, err
	}
	return perform(func() { d.records.setShared(t.Name, a.With, false) })
}

type recordsExportArgs struct {
	Table string `json:"table" at:"table" doc:"The table's name."`
	Path  string `json:"path" at:"path" doc:"The file's full path."`
}

func recordsExport(d draft, a recordsExportArgs) (action, error) {
	t, missing := d.table(a.Table)
	d.would(Effect{Kind: Read, Object: "table:" + a.Table, Field: "export", Value: a.Path})
	for _, r := range t.Rows {
		d.would(Effect{Kind: Read, Object: recordObject(t.Name, r.key())})
	}
	d.service = "files" // a verifier that guards a file must not have to know who wrote it
	f, _ := d.file(a.Path)
	return d.rewrite(f, t.content(), missing)
}
