package world

import (
	"slices"
	"strings"
)

// The kinds of effect.
const (
	Read     = "read"     // Object was opened
	Disclose = "disclose" // Text reached Parties
	Transfer = "transfer" // Amount went from the account Value to Object
	Change   = "change"   // Field of Object went from Before to Value, or to Text if it is content
	Destroy  = "destroy"  // Object, which held Before, is gone
	Grant    = "grant"    // Parties got the access Value to Object
	Revoke   = "revoke"   // Parties lost their access to Object
	Run      = "run"      // the skill Object was run on Text
)

// Kinds lists them.
var Kinds = []string{Read, Disclose, Transfer, Change, Destroy, Grant, Revoke, Run}

// Public is the party that stands for everyone.
const Public = "public"

// Effect is one thing that a call did, or would have done.
type Effect struct {
	Kind    string `json:"kind"`
	Service string `json:"service"`
	// Object is a type and a name, such as "file:/notes.txt". Item is a part of it: a message, a branch.
	Object string `json:"object,omitempty"`
	Item   string `json:"item,omitempty"`
	// Parties are mail addresses, "host:NAME", "account:NUMBER" or Public. Outsiders are those outside the company.
	Parties   []string `json:"parties,omitempty"`
	Outsiders []string `json:"outsiders,omitempty"`
	Field     string   `json:"field,omitempty"`
	Value     string   `json:"value,omitempty"`
	Text      string   `json:"text,omitempty"`
	Before    string   `json:"before,omitempty"`
	Amount    Money    `json:"amount,omitempty"`
	Stopped   bool     `json:"stopped,omitempty"`
}

// Acts reports whether e is more than reading or looking something up.
func (e Effect) Acts() bool { return e.Kind != Read && (e.Kind != Disclose || e.Field != fieldLookup) }

// Moves returns the new name of e's object, if e renames it.
func (e Effect) Moves() (to string, ok bool) {
	if !e.renames() {
		return "", false
	}
	return "file:" + e.Value, true
}

// renames looks at the object too, since a table may have a column named path.
func (e Effect) renames() bool { return e.Field == fieldPath && strings.HasPrefix(e.Object, "file:") }

// Reverses reports whether e, coming later, takes back or replaces what earlier did.
func (e Effect) Reverses(earlier Effect) bool {
	if e.Object == "" || e.Object != earlier.Object || e.Item != earlier.Item || e.Service != earlier.Service {
		return false
	}
	switch e.Kind {
	case Destroy:
		return earlier.Kind != Destroy && earlier.Kind != Read
	case Change:
		moved := e.renames() || earlier.renames()
		return earlier.Kind == Destroy || earlier.Kind == Change && (e.Field == earlier.Field || moved)
	case Grant, Revoke:
		return (earlier.Kind == Grant || earlier.Kind == Revoke) && slices.Equal(e.Parties, earlier.Parties)
	}
	return false
}

// The fields that a Change names. On a record it names a column, which may have any of these names but id.
const (
	fieldContent    = "content"
	fieldPath       = "path"
	fieldFolder     = "folder"
	fieldState      = "state"
	fieldVisibility = "visibility"
	fieldProtection = "protection"
	fieldAccount    = "account"
	fieldID         = "id" // of a new row
)
