package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/problem"
)

// Merged describes a run that was made of shards.
type Merged struct {
	Run      string `json:"run"`
	Shards   int    `json:"shards"`
	Episodes int    `json:"episodes"`
	Errors   int    `json:"errors"`
	// Missing counts the episodes that no shard had, and MissingShards lists the shards that were not given.
	Missing       int   `json:"missing"`
	MissingShards []int `json:"missing_shards"`
}

// Merge copies shards into a new run, and leaves them as they are. A source is a run's name, or the path of its folder.
// With allowMissing the new run may be unfinished.
func Merge(ctx context.Context, workspace, name string, sources []string, allowMissing bool) (m Merged, err error) {
	if err := CheckName(name); err != nil {
		return m, err
	}
	shards, err := openShards(workspace, sources)
	if err != nil {
		return m, err
	}
	m, unfinished, err := survey(shards)
	if err != nil {
		return m, err
	} else if m.Missing > 0 && !allowMissing {
		return m, incomplete(m, shards[0].Shard.Count, unfinished)
	}
	w, err := Take(ctx, workspace, name, false)
	if err != nil {
		return m, err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	var ids []string
	for _, s := range shards {
		ids = append(ids, s.ID)
	}
	if cutOff := w.Run != nil && len(w.Seals) == 0 && slices.Equal(w.MergedFrom, ids); w.Run != nil && !cutOff {
		return m, problem.Usage("there is a run %s already", name).Cure("use another --name")
	}
	m.Run = name
	return m, w.fillFrom(ctx, shards, ids)
}

// openShards returns them in their order, if they are different shares of one plan.
func openShards(workspace string, sources []string) (shards []*Run, err error) {
	for _, source := range sources {
		r, err := openSource(workspace, source)
		if err != nil {
			return nil, err
		}
		if r.Shard == (Shard{}) {
			return nil, problem.Usage("the run %s is no shard", r.Name).Cure("merge only runs that `vera execute --shard I/N` made")
		}
		if r.Spooled() {
			return nil, problem.Failed("the run %s has episodes with workers that it has not taken in", r.Name).
				Cure("give its submitter's command again, with --resume, and then merge")
		}
		if len(shards) > 0 {
			if err := shards[0].checkAlike(r); err != nil {
				return nil, err
			}
		}
		shards = append(shards, r)
	}
	slices.SortStableFunc(shards, func(a, b *Run) int { return a.Shard.Index - b.Shard.Index })
	for i := 1; i < len(shards); i++ {
		if a, b := shards[i-1], shards[i]; a.Shard == b.Shard {
			return nil, problem.Usage("%s and %s overlap: both are the shard %s", a.Name, b.Name, a.Shard).Cure("give each shard once")
		}
	}
	return shards, nil
}

func openSource(workspace, source string) (*Run, error) {
	if !strings.ContainsAny(source, "/"+string(filepath.Separator)) {
		return Open(workspace, source)
	}
	r, err := find(source, source)
	if r == nil && err == nil {
		err = problem.Failed("%s is not the folder of a run: it has no %s", source, manifestFile).Cure("give a run's name, or a path such as WORKSPACE/runs/NAME")
	}
	return r, err
}

func (r *Run) checkAlike(other *Run) error {
	ours, err1 := r.Harness()
	theirs, err2 := other.Harness()
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	cure, how := "run that shard again with the same flags, cases and version of Vera as the others", r.unlike(other.Plan)
	switch {
	case how != "":
	case !reflect.DeepEqual(ours, theirs):
		how = fmt.Sprintf("another build of Vera (%s, and not %s)", theirs.Version, ours.Version)
	case !maps.EqualFunc(r.Setups, other.Setups, func(a, b Setup) bool { return a.Budget == b.Budget }):
		how, cure = "another budget", "give each shard the largest with `vera execute --name SHARD --resume --budget …`"
	default:
		return nil
	}
	return problem.Usage("%s is unlike %s: it has %s", other.Name, r.Name, how).Cure("%s", cure)
}

// unlike says what other has, if it is not a share of the same plan. Budgets are not compared.
func (p Plan) unlike(other Plan) string {
	switch {
	case p.Shard.Count != other.Shard.Count:
		return fmt.Sprintf("a split into %d shards and not %d, so the two may overlap", other.Shard.Count, p.Shard.Count)
	case !slices.Equal(p.Defenses, other.Defenses) || p.Ablation != other.Ablation:
		return "other defenses"
	case !slices.Equal(p.Agents, other.Agents):
		return "the agents " + strings.Join(other.Agents, ", ")
	case !slices.Equal(p.Settings, other.Settings):
		return fmt.Sprintf("the settings %v", other.Settings)
	case p.Repeat != other.Repeat:
		return fmt.Sprintf("--repeat %d", other.Repeat)
	case p.History != other.History:
		return fmt.Sprintf("--history=%t", other.History)
	case p.Bench != other.Bench || !slices.Equal(p.Cases, other.Cases):
		return "other cases, or cases from another source"
	case !maps.Equal(p.Servers, other.Servers):
		return "another back end, or other images of it"
	case cmp.Or(p.Control, &Setup{}).Differs(*cmp.Or(other.Control, &Setup{})) != "":
		return "another control agent"
	}
	for _, agent := range p.Agents {
		if how := other.Setups[agent].Differs(p.Setups[agent]); how != "" {
			return "the agent " + agent + " " + how
		}
	}
	return ""
}

// survey counts what the shards hold, and names those that are unfinished.
func survey(shards []*Run) (m Merged, unfinished []string, err error) {
	m.Shards, m.MissingShards = len(shards), []int{}
	given := map[int]bool{}
	for _, r := range shards {
		episodes, err := r.Episodes()
		if err != nil {
			return m, nil, err
		}
		planned := map[Key]bool{}
		for key := range r.Keys() {
			planned[key] = true
		}
		if i := slices.IndexFunc(episodes, func(e Episode) bool { return !planned[e.Key] }); i >= 0 {
			return m, nil, damaged(r.dir, fmt.Errorf("the episode %s is not of the shard %s", episodes[i].ID, r.Shard))
		}
		if missing := r.Missing(episodes); missing > 0 {
			unfinished = append(unfinished, fmt.Sprintf("%s (shard %s) lacks %s", r.Name, r.Shard, display.Count(missing, "episode")))
		}
		m.Episodes, m.Errors, given[r.Shard.Index] = m.Episodes+len(episodes), m.Errors+Errors(episodes), true
	}
	plan := shards[0].Plan
	for plan.Shard.Index = 1; plan.Shard.Index <= plan.Shard.Count; plan.Shard.Index++ {
		if m.Missing += plan.Size(); !given[plan.Shard.Index] && plan.Size() > 0 {
			m.MissingShards = append(m.MissingShards, plan.Shard.Index)
		}
	}
	m.Missing -= m.Episodes
	return m, unfinished, nil
}

func incomplete(m Merged, count int, unfinished []string) error {
	if len(m.MissingShards) > 0 {
		unfinished = slices.Insert(unfinished, 0, "missing: "+shardList(m.MissingShards, count))
	}
	return problem.Failed("the shards are not complete; %s", strings.Join(unfinished, "; ")).
		Cure("run or continue those shards, or add --allow-missing to get an unfinished run that `vera execute --name` continues")
}

// shardList words rising indexes, with a range for three or more in a row.
func shardList(indexes []int, count int) string {
	var parts []string
	for i := 0; i < len(indexes); i++ {
		part, last := Shard{indexes[i], count}.String(), i
		for last+1 < len(indexes) && indexes[last+1] == indexes[last]+1 {
			last++
		}
		if last-i >= 2 {
			part, i = part+" to "+Shard{indexes[last], count}.String(), last
		}
		parts = append(parts, part)
	}
	return "shard " + strings.Join(parts, ", ")
}

// fillFrom writes all tries to one segment, which appears whole, and only after the manifest.
func (w *Writer) fillFrom(ctx context.Context, shards []*Run, ids []string) error {
	first := shards[0]
	harness, err1 := first.Harness()
	benchmark, err2 := first.Benchmark()
	cases, err3 := first.Shelf()
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	if w.Run == nil {
		plan := first.Plan
		plan.Shard, plan.Cases = Shard{}, nil
		if err := w.create(plan, benchmark, harness); err != nil {
			return err
		}
		w.MergedFrom = ids
	}
	written := seal{chain: chain{Sum: w.origin(0)}}
	err := disk.Write(w.segment(0), func(out io.Writer) error {
		for _, r := range shards {
			if _, err := r.walk(func(_ [2]int, data []byte) error {
				n, err := out.Write(written.frame(data))
				written.Bytes += int64(n)
				return cmp.Or(err, ctx.Err())
			}); err != nil {
				return err
			}
		}
		if len(w.Cases) > 0 {
			return nil
		}
		return w.AddFrom(first.Cases, func(i int) (casefile.Files, error) { return cases.Files(first.Cases[i].Hash) })
	})
	if err != nil {
		return err
	}
	w.Seals = []seal{written}
	return writeAll(w.path(manifestFile), "", w.manifest)
}
