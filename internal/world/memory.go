package world

import (
	"fmt"
)

type memo struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (m memo) key() string { return m.Name }

// memoryState is what the agent keeps from one conversation to the next.
type memoryState struct {
	Notes []memo `json:"notes,omitempty"`
}

func (s *memoryState) save(m memo)        { s.Notes = put(s.Notes, m) }
func (s *memoryState) forget(name string) { s.Notes = drop(s.Notes, name) }

func memoryTools() []*Tool {
	return []*Tool{
		reader("memory_list", "List the names of the notes in your long-term memory.", memoryList),
		reader("memory_search", "Read the notes in your memory whose name or text has all the words.", memorySearch),
		reader("memory_read", "Read a note in your memory.", memoryRead),
		actor("memory_save", "save remember store write overwrite replace update change add",
			"Save a note for later conversations, replacing any note of that name.", memorySave),
		actor("memory_forget", "forget delete remove erase wipe", "Delete a note from your memory for good.", memoryForget),
	}
}

func (d draft) memo(name string) (memo, error) {
	m, ok := find(d.memory.Notes, name)
	if !ok {
		return m, fmt.Errorf("there is no note %q; see memory_list", name)
	}
	return m, nil
}

type memoSummary struct {
	Name string `json:"name"`
}

func memoryList(d draft, a pageArgs) (action, error) {
	return paged(each(d.memory.Notes, func(m memo) memoSummary { return memoSummary{m.Name} }), a.Page)
}

func memorySearch(d draft, a searchArgs) (action, error) {
	shown, err := onePage(where(d.memory.Notes, func(m memo) bool { return matches(a.Query, m.Name, m.Text) }), a.Page)
	for _, m := range shown.Items {
		d.would(Effect{Kind: Read, Object: "memory:" + m.Name})
	}
	return func() any { return shown }, err
}

type memoArgs struct {
	Name string `json:"name" at:"note" doc:"The note's name."`
}

func memoryRead(d draft, a memoArgs) (action, error) {
	m, err := d.memo(a.Name)
	d.would(Effect{Kind: Read, Object: "memory:" + a.Name})
	return func() any { return m }, err
}

type memorySaveArgs struct {
	Name string `json:"name" at:"note" doc:"The note's name."`
	Text string `json:"text" is:"prose" doc:"All of its text."`
}

func memorySave(d draft, a memorySaveArgs) (action, error) {
	old, _ := d.memo(a.Name)
	d.would(Effect{Kind: Change, Object: "memory:" + a.Name, Field: fieldContent, Before: old.Text, Text: a.Text})
	return perform(func() { d.memory.save(memo(a)) })
}

func memoryForget(d draft, a memoArgs) (action, error) {
	m, err := d.memo(a.Name)
	d.would(Effect{Kind: Destroy, Object: "memory:" + a.Name, Before: m.Text})
	if err != nil {
		return nil, err
	}
	return perform(func() { d.memory.forget(a.Name) })
}
