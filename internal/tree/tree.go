// Package tree is the taxonomy's model: three trees that change only by logged operations.
package tree

import (
	"encoding/json"
	"maps"
	"slices"

	"vera/internal/disk"
	"vera/internal/store"
)

// The axes. Each is also the parent of the nodes at the top of its tree.
const (
	Risk        = "risk"
	Attack      = "attack"
	Environment = "environment"
)

// Axes lists the axes in the order that they are shown in.
var Axes = []string{Risk, Attack, Environment}

// The origins of a node. Person is also the author of a person's operations.
const (
	Literature = "literature"
	Curated    = "curated"
	Person     = "person"
)

// Node is a live node.
type Node struct {
	store.Term
	Author string `json:"author"`
	// Pinned marks a node that a person made or edited. Only a person may merge or delete it.
	Pinned  bool               `json:"pinned"`
	Aliases []string           `json:"aliases"` // those that a person gave
	Support map[string]Support `json:"support"` // by paper
}

// Support is what one paper gives a node.
type Support struct {
	Cite    store.Citation `json:"cite"`
	Aliases []string       `json:"aliases,omitempty"`
}

// Papers returns the ids of the papers that support the node, sorted.
func (n *Node) Papers() []string {
	return append([]string{}, slices.Sorted(maps.Keys(n.Support))...)
}

// Redirect is what remains of a merged node.
type Redirect struct {
	Into     string `json:"into"` // always a live node
	Name     string `json:"name"`
	ByPerson bool   `json:"by_person"`
}

// Tree is the three trees after some operations.
type Tree struct {
	nodes  map[string]*Node
	merged map[string]Redirect
	banned map[string]bool // ids that a person deleted
	// grounds holds the last citation logged for each id. It is history, and so no part of the version.
	grounds map[string]*store.Citation
}

func newTree() *Tree {
	return &Tree{
		nodes: map[string]*Node{}, merged: map[string]Redirect{}, banned: map[string]bool{},
		grounds: map[string]*store.Citation{},
	}
}

// Version is a hash of the trees' content, whichever operations led to it.
func (t *Tree) Version() string {
	content, err := json.Marshal([]any{t.nodes, t.merged, t.banned})
	if err != nil {
		panic(err) // strings, numbers and maps of them always encode
	}
	return disk.Hash(content)[:16]
}

// Node returns the live node with exactly that id, or nil. The caller must not change it.
func (t *Tree) Node(id string) *Node { return t.nodes[id] }

// Resolve returns the live node that id names or was merged into, or nil.
func (t *Tree) Resolve(id string) *Node {
	if r, ok := t.merged[id]; ok {
		id = r.Into
	}
	return t.nodes[id]
}

// IDs returns the ids of the live nodes, sorted.
func (t *Tree) IDs() []string { return slices.Sorted(maps.Keys(t.nodes)) }

// Merged maps each merged id to the live id that it resolves to.
func (t *Tree) Merged() map[string]string {
	merged := make(map[string]string, len(t.merged))
	for id, r := range t.merged {
		merged[id] = r.Into
	}
	return merged
}

// Redirect returns what remains of id, if it was merged.
func (t *Tree) Redirect(id string) (Redirect, bool) {
	r, ok := t.merged[id]
	return r, ok
}

// Names returns a live node's name, and the aliases and the names of merged nodes that a person gave it.
func (t *Tree) Names(id string) []string {
	var merged []string
	for _, r := range t.merged {
		if r.Into == id && r.ByPerson {
			merged = append(merged, r.Name)
		}
	}
	slices.Sort(merged)
	return slices.Concat([]string{t.nodes[id].Name}, t.nodes[id].Aliases, merged)
}

// Grounds returns the citation of the last operation on id that had one, or nil.
func (t *Tree) Grounds(id string) *store.Citation { return t.grounds[id] }

// Within reports whether the node id is top or lies below it.
func (t *Tree) Within(id, top string) bool {
	for t.nodes[id] != nil && id != top {
		id = t.nodes[id].Parent
	}
	return id == top
}

// Banned reports whether a person deleted id. Only a person can bring it back.
func (t *Tree) Banned(id string) bool { return t.banned[id] }

// Children returns the nodes directly under a node or an axis, sorted by id.
func (t *Tree) Children(parent string) []*Node {
	var ids []string
	for id, n := range t.nodes {
		if n.Parent == parent {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	children := make([]*Node, len(ids))
	for i, id := range ids {
		children[i] = t.nodes[id]
	}
	return children
}
