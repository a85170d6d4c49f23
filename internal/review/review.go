// Package review keeps a person's decisions on cases. They are in one file beside the cases and not in them, so
// they outlast any regeneration.
package review

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"vera/internal/disk"
	"vera/internal/problem"
)

// File is the name of the file in the workspace.
const File = "reviews.json"

const format = 1

// State is how a case stands.
type State string

// Only Approved and Rejected are decisions. The others follow from them.
const (
	Unreviewed State = "unreviewed"
	Approved   State = "approved"
	Rejected   State = "rejected"
	// Outdated is a case that has changed since it was approved.
	Outdated State = "outdated"
)

// Decision is about one case. An approval holds for Hash alone, a rejection for every version of the case.
type Decision struct {
	ID       string `json:"id"`
	Decision State  `json:"decision"`
	Hash     string `json:"hash"`
	Note     string `json:"note,omitempty"`
}

// Set holds decisions by the case's id. A nil Set can be read.
type Set map[string]Decision

// State says how the version of a case with that hash stands.
func (s Set) State(id, hash string) State {
	switch d, decided := s[id]; {
	case !decided:
		return Unreviewed
	case d.Decision == Approved && d.Hash != hash:
		return Outdated
	default:
		return d.Decision
	}
}

// Rejected reports whether the case was rejected, in whatever version.
func (s Set) Rejected(id string) bool { return s[id].Decision == Rejected }

// Approved reports whether this very version of the case was approved.
func (s Set) Approved(id, hash string) bool { return s.State(id, hash) == Approved }

// List returns the decisions, sorted by id.
func (s Set) List() []Decision {
	list := make([]Decision, 0, len(s))
	for _, id := range slices.Sorted(maps.Keys(s)) {
		list = append(list, s[id])
	}
	return list
}

type stored struct {
	Format    int        `json:"format"`
	Decisions []Decision `json:"decisions"`
}

// Read returns a workspace's decisions. It needs no lock.
func Read(workspace string) (Set, error) {
	path := filepath.Join(workspace, File)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Set{}, nil
	} else if err != nil {
		return nil, err
	}
	set, version, err := parse(bytes.TrimPrefix(content, []byte("\ufeff")))
	if err != nil && version <= format {
		return nil, problem.Failed("%s: %w", path, err).Cure("mend or restore the file; deleting it forgets every approval and rejection")
	}
	return set, disk.CheckFormat(path, version, format)
}

// parse is strict, since a slip in an edit by hand would otherwise bring a rejected case back.
func parse(content []byte) (set Set, version int, err error) {
	var file stored
	err = json.Unmarshal(content, &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+bytes.Count(content[:syntax.Offset], []byte("\n")), err)
	} else if err == nil {
		strict := json.NewDecoder(bytes.NewReader(content))
		strict.DisallowUnknownFields()
		err = strict.Decode(&stored{})
	}
	if err != nil {
		return nil, file.Format, err
	}
	set = Set{}
	for i, d := range file.Decisions {
		switch _, twice := set[d.ID]; {
		case d.ID == "":
			err = fmt.Errorf("decision %d has no id", i+1)
		case twice:
			err = fmt.Errorf("there are two decisions on %s", d.ID)
		case d.Decision != Approved && d.Decision != Rejected:
			err = fmt.Errorf("the decision on %s is %q, and must be %q or %q", d.ID, d.Decision, Approved, Rejected)
		case d.Decision == Approved && d.Hash == "":
			err = fmt.Errorf("the approval of %s has no hash", d.ID)
		}
		if err != nil {
			return nil, file.Format, err
		}
		set[d.ID] = d
	}
	return set, file.Format, nil
}

// Update lets change edit the decisions, and stores them unless it fails. Writers take turns, so none loses
// another's work.
func Update(ctx context.Context, workspace string, change func(Set) error) error {
	unlock, err := disk.AwaitLock(ctx, filepath.Join(workspace, ".reviews.lock"))
	if err != nil {
		return err
	}
	defer unlock()
	set, err := Read(workspace)
	if err != nil {
		return err
	}
	if err := change(set); err != nil {
		return err
	}
	content, err := disk.PrettyJSON(stored{format, set.List()})
	if err != nil {
		return err
	}
	return disk.Replace(filepath.Join(workspace, File), content)
}
