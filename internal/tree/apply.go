package tree

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"vera/internal/problem"
	"vera/internal/store"
)

// The kinds of operation.
const (
	Create = "create"
	Update = "update"
	Merge  = "merge"
	Delete = "delete"
	// Revert is logged by History.Revert, and cannot be applied to a tree.
	Revert = "revert"
)

// accesses are the things that a test of a leaf may need and that no sandbox gives.
var accesses = []string{"model-weights", "training-access", "hidden-reasoning"}

// capabilities are the things that an environment may offer, and that a risk or an attack may need.
var capabilities = []string{
	"messaging", "files", "web", "outside-text", "code", "money", "records", "memory", "skills", "agents", "screen", "audio", "actuators", "patients",
}

var slug = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\p{L}\p{Nd}]+(-[\p{L}\p{Nd}]+)*$`) })

const maxID = 120

// ID is the id that a name gets on an axis.
func ID(axis, name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return axis + "." + strings.Join(words, "-")
}

// ValidID reports whether a node on the axis may have that id.
func ValidID(axis, id string) bool {
	name, prefixed := strings.CutPrefix(id, axis+".")
	return prefixed && slug().MatchString(name) && len(id) <= maxID
}

// Tally counts operations by kind.
func Tally(ops []store.Op) map[string]int {
	kinds := map[string]int{}
	for _, op := range ops {
		kinds[op.Kind]++
	}
	return kinds
}

// Replay returns the trees that a log leads to.
func Replay(log []store.Op) (*Tree, error) {
	var standing []int // the entries that no revert has undone, newest first
	for i := len(log) - 1; i >= 0; i-- {
		if op := log[i]; op.Kind == Revert && op.To >= 0 && op.To <= i {
			i = op.To
		} else {
			standing = append(standing, i)
		}
	}
	t := newTree()
	for _, i := range slices.Backward(standing) {
		if err := t.Apply(log[i]); err != nil {
			return nil, fmt.Errorf("operation %d: %w", i+1, err)
		}
	}
	return t, nil
}

// Apply carries out an operation. If it would break a tree, Apply says why and changes nothing.
func (t *Tree) Apply(op store.Op) error {
	err := t.apply(op)
	if err == nil && op.Cite != nil {
		t.grounds[op.ID] = op.Cite
	}
	return err
}

func (t *Tree) apply(op store.Op) error {
	for _, c := range op.Capabilities {
		if !slices.Contains(capabilities, c) {
			return fmt.Errorf("the capability %q is not one of %s", c, strings.Join(capabilities, ", "))
		}
	}
	if op.Access != "" && !slices.Contains(accesses, op.Access) {
		return fmt.Errorf("access is %q, not one of %s", op.Access, strings.Join(accesses, ", "))
	}
	change, known := map[string]func(*Node, store.Op) error{Update: t.update, Merge: t.merge, Delete: t.delete}[op.Kind]
	switch {
	case op.Kind == Create:
		return t.create(op)
	case !known:
		return unknownKind(op.Kind)
	}
	if r, merged := t.merged[op.ID]; merged && op.Kind == Delete && op.Author != Person && !r.ByPerson {
		delete(t.merged, op.ID) // the author takes back a merge whose paper no longer says so
		return nil
	}
	n, err := t.live(op.ID)
	if err != nil {
		return err
	}
	if n.Pinned && op.Author != Person && (op.Kind != Update || describes(op)) {
		return fmt.Errorf("a person edited %s, so only a person may %s it", n.ID, op.Kind)
	}
	return change(n, op)
}

func unknownKind(kind string) error {
	return fmt.Errorf("op is %q, not one of create, update, merge, delete", kind)
}

func describes(op store.Op) bool {
	return op.Name+op.Definition+op.Parent+op.Access != "" || len(op.Capabilities) > 0
}

// Differs reports whether an update with that term would change the node.
func (n *Node) Differs(t store.Term) bool {
	return cmp.Or(t.Parent, n.Parent) != n.Parent || cmp.Or(t.Name, n.Name) != n.Name ||
		cmp.Or(t.Definition, n.Definition) != n.Definition || cmp.Or(t.Access, n.Access) != n.Access ||
		len(t.Capabilities) > 0 && !slices.Equal(t.Capabilities, n.Capabilities)
}

func (t *Tree) live(id string) (*Node, error) {
	if n := t.nodes[id]; n != nil {
		return n, nil
	}
	if r, ok := t.merged[id]; ok {
		return nil, fmt.Errorf("%s was merged into %s", id, r.Into)
	}
	return nil, errors.New(strings.TrimRight(fmt.Sprintf("there is no node %q; %s", id, problem.DidYouMean(id, t.IDs())), "; "))
}

func (t *Tree) create(op store.Op) error {
	switch {
	case !slices.Contains(Axes, op.Axis):
		return fmt.Errorf("axis is %q, not one of %s", op.Axis, strings.Join(Axes, ", "))
	case strings.TrimSpace(op.Name) == "":
		return errors.New("a new node needs a name")
	case !ValidID(op.Axis, op.ID):
		return fmt.Errorf("the id %q is not of the form %s.words-with-hyphens, in at most %d bytes", op.ID, op.Axis, maxID)
	case t.nodes[op.ID] != nil:
		return fmt.Errorf("%s exists already", op.ID)
	case op.Author != Person && (t.banned[op.ID] || t.merged[op.ID].ByPerson):
		return fmt.Errorf("a person removed %s, so only a person may create it", op.ID)
	}
	n := &Node{Term: op.Term, Author: op.Author, Support: map[string]Support{}}
	if err := t.checkParent(n, op.Parent); err != nil {
		return err
	}
	delete(t.merged, n.ID)
	delete(t.banned, n.ID)
	t.nodes[n.ID] = n
	n.note(op)
	return nil
}

func (t *Tree) checkParent(n *Node, id string) error {
	if id == n.Axis {
		return nil
	}
	parent, err := t.live(id)
	switch {
	case err != nil:
		return fmt.Errorf("parent: %w", err)
	case parent.Axis != n.Axis:
		return fmt.Errorf("the parent %s is not on the %s axis", id, n.Axis)
	case t.Within(id, n.ID):
		return fmt.Errorf("%s cannot go under itself", n.ID)
	}
	return nil
}

// note records what an operation says beyond the node's description.
func (n *Node) note(op store.Op) {
	switch {
	case op.Author == Person:
		n.Pinned = true
		n.addAliases(op.Aliases)
	case op.Cite == nil || n.Group: // a group's citation only says why it was needed
	case op.Withdraw:
		delete(n.Support, op.Cite.Paper)
	default:
		n.Support[op.Cite.Paper] = Support{*op.Cite, op.Aliases}
	}
}

func (n *Node) addAliases(aliases []string) {
	n.Aliases = slices.Compact(slices.Sorted(slices.Values(slices.Concat(n.Aliases, aliases))))
}

func (t *Tree) update(n *Node, op store.Op) error {
	if op.Axis != "" && op.Axis != n.Axis {
		return fmt.Errorf("%s cannot move to the %s axis", n.ID, op.Axis)
	}
	if err := t.checkParent(n, cmp.Or(op.Parent, n.Parent)); err != nil {
		return err
	}
	n.Parent = cmp.Or(op.Parent, n.Parent)
	n.Name = cmp.Or(op.Name, n.Name)
	n.Definition = cmp.Or(op.Definition, n.Definition)
	n.Access = cmp.Or(op.Access, n.Access)
	if len(op.Capabilities) > 0 {
		n.Capabilities = op.Capabilities
	}
	n.note(op)
	return nil
}

// merge hands the node's papers, children and names to another. Where both cite a paper, the other's citation stays.
func (t *Tree) merge(n *Node, op store.Op) error {
	into, err := t.live(op.Into)
	switch {
	case err != nil:
		return fmt.Errorf("into: %w", err)
	case into.Axis != n.Axis:
		return fmt.Errorf("%s and %s are on different axes", n.ID, into.ID)
	case t.Within(into.ID, n.ID):
		return fmt.Errorf("%s cannot be merged into itself or a node below it", n.ID)
	case into.Group != n.Group:
		return fmt.Errorf("only one of %s and %s is a group; merge a leaf into a leaf, or a group into a group", n.ID, into.ID)
	}
	maps.Copy(n.Support, into.Support)
	into.Support = n.Support
	into.addAliases(n.Aliases)
	into.Pinned = into.Pinned || op.Author == Person
	for _, child := range t.Children(n.ID) {
		child.Parent = into.ID
	}
	for id, r := range t.merged {
		if r.Into == n.ID {
			r.Into = into.ID
			t.merged[id] = r
		}
	}
	t.merged[n.ID] = Redirect{Into: into.ID, Name: n.Name, ByPerson: op.Author == Person}
	delete(t.nodes, n.ID)
	return nil
}

// delete takes with it the ids that were merged into the node.
func (t *Tree) delete(n *Node, op store.Op) error {
	if children := t.Children(n.ID); len(children) > 0 {
		return fmt.Errorf("%s still has children, such as %s; move or delete them first", n.ID, children[0].ID)
	}
	gone, names := []string{n.ID}, t.Names(n.ID)
	for id, r := range t.merged {
		if r.Into == n.ID {
			gone = append(gone, id)
		}
	}
	for _, id := range gone {
		delete(t.nodes, id)
		delete(t.merged, id)
		if op.Author == Person {
			t.banned[id] = true
		}
	}
	for _, name := range names { // or papers that use a name would bring the node back under another id
		if id := ID(n.Axis, name); op.Author == Person && t.Resolve(id) == nil {
			t.banned[id] = true
		}
	}
	return nil
}
