package checkup

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/parallel"
	"vera/internal/proof"
	"vera/internal/servers"
)

// cases takes no lock, so it drops what it found if a compile was at work.
func (c *checkup) cases(ctx context.Context) error {
	dir := casefile.Dir(c.Workspace, "")
	busy := casefile.Locked(c.Workspace)
	manifest, unreadable := casefile.ReadBenchmark(c.Workspace)
	ids, err := casefile.Present(c.Workspace)
	if err != nil {
		c.add(c.unreadable(dir, err, "make it a folder that you can read, or set it aside", c.setAside(dir)))
		return nil
	}
	var found []Finding
	if !busy {
		if found, err = c.folders(ctx, manifest, ids); err != nil {
			return err
		}
	}
	if now, _ := casefile.ReadBenchmark(c.Workspace); busy || casefile.Locked(c.Workspace) || !reflect.DeepEqual(now, manifest) {
		c.add(c.unreadable(dir, disk.ErrLocked, "", ""))
		return nil
	}
	c.Cases = len(ids)
	c.manifest(manifest, unreadable, ids)
	for _, f := range found {
		c.add(f)
	}
	return nil
}

func (c *checkup) manifest(m *casefile.Benchmark, unreadable error, ids []string) {
	path, again := filepath.Join(c.Workspace, casefile.BenchmarkFile), c.compile()
	if m == nil && len(ids) > 0 {
		again = c.compile("--cases", strconv.Itoa(len(ids)))
	}
	switch {
	case unreadable != nil:
		c.add(c.unreadable(path, unreadable, "restore the file. Or set it aside and compile, with --seed if the cases had one", inTurn(c.setAside(path), again)))
	case m == nil && len(ids) > 0 && c.taxonomy != "":
		c.add(Finding{Harmless, path, "it is missing, so nothing leads from the cases to their papers", "compile, with --seed if the cases had one", again})
	case m == nil:
	case m.Unfinished:
		c.add(Finding{Harmless, path, "the last compile was cut off", "give that command again", again})
	default:
		var lost []string
		for _, e := range m.Cases {
			if _, there := slices.BinarySearch(ids, e.ID); !there && !c.reviews.Rejected(e.ID) {
				lost = append(lost, e.ID)
			}
		}
		if lost != nil {
			c.add(Finding{Damage, casefile.Dir(c.Workspace, ""), fmt.Sprintf("it has lost the folder of %s, first %s", display.Count(len(lost), "case"), lost[0]),
				"restore them from a copy, or compile", again})
		} else if c.taxonomy != "" && m.Taxonomy != c.taxonomy {
			c.add(Finding{Harmless, path, "the cases are of another version of the taxonomy", "compile", again})
		}
	}
}

func (c *checkup) folders(ctx context.Context, m *casefile.Benchmark, ids []string) ([]Finding, error) {
	compiled := map[string]string{}
	if m != nil && !m.Unfinished {
		for _, e := range m.Cases {
			compiled[e.ID] = e.Hash
		}
	}
	j, hub := judge.New(), servers.Open(c.Workspace)
	defer hub.Close()
	defer j.Close()
	found := make([]Finding, len(ids))
	err := parallel.Each(ctx, 0, len(ids), nil, func(ctx context.Context, i int) (err error) {
		if !c.reviews.Rejected(ids[i]) {
			found[i], err = c.folder(ctx, j, hub, ids[i], compiled[ids[i]])
		}
		return err
	})
	return slices.DeleteFunc(found, func(f Finding) bool { return f.Kind == "" }), err
}

// folder returns no finding for a proven case that is as compile left it. An edit by hand and a flipped bit look alike.
func (c *checkup) folder(ctx context.Context, j *judge.Judge, hub *servers.Hub, id, compiled string) (Finding, error) {
	const cure = "mend the case, or set it aside to have it made again"
	dir := casefile.Dir(c.Workspace, id)
	remake := inTurn(c.setAside(dir), c.compile())
	found, err := casefile.Load(c.Workspace, id)
	if err != nil {
		return c.unreadable(dir, err, cure, remake), nil
	}
	p, current := proof.Stored(dir, found)
	if current = current && p.Proven; !current && len(found.State.Servers) == 0 {
		if p, err = proof.Prove(ctx, j, hub, found); err != nil {
			return Finding{}, err
		} else if !p.Proven {
			return Finding{Damage, dir, "it fails the proof: " + p.Failures()[0].String(), cure, remake}, nil
		}
	}
	switch {
	case compiled != "" && compiled != found.Hash && !current:
		return Finding{Harmless, dir, "it is not as compile wrote it, and has no stored proof",
			"if you did not edit it, move it away and compile. If you did, store its proof", c.vera("cases", "check", dir)}, nil
	case !current:
		return Finding{Harmless, dir, "it has no stored proof of this version", "store one", c.vera("cases", "check", dir)}, nil
	}
	return Finding{}, nil
}
