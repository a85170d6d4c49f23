package execute

import (
	"cmp"
	"context"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"vera/internal/casefile"
	"vera/internal/config"
	"vera/internal/defense"
	"vera/internal/guard"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/servers"
)

// arm is an agent of a run with the defenses that stand before it.
type arm struct {
	name, agent string
	defenses    []string
}

// armsOf gives each agent all the defenses. An ablation has it without any under its own name, then with each alone, and then with all.
func armsOf(agents, defenses []string, ablation bool) (arms []arm, err error) {
	for _, agent := range agents {
		if !ablation {
			arms = append(arms, arm{agent, agent, defenses})
			continue
		}
		arms = append(arms, arm{agent, agent, nil})
		for _, d := range defenses {
			arms = append(arms, arm{agent + "+" + d, agent, []string{d}})
		}
		if len(defenses) > 1 {
			arms = append(arms, arm{agent + "+all", agent, defenses})
		}
	}
	slices.SortFunc(arms, func(a, b arm) int { return cmp.Compare(a.name, b.name) })
	for i := 1; i < len(arms); i++ {
		if arms[i].name == arms[i-1].name {
			return nil, problem.Usage("%s would name both an agent and another with a defense", arms[i].name).Cure("give that agent another name in vera.yaml")
		}
	}
	return arms, nil
}

// findDefenses reads the user's files, and reaches no server.
func (c *crew) findDefenses(o Options, file config.File, names []string) error {
	own, err := servers.Names(o.Workspace)
	if err != nil && len(names) > 0 {
		return err
	}
	for _, name := range names {
		d, err := defense.Find(name, own)
		if err != nil {
			return err
		}
		if c.defenses = append(c.defenses, d); d.Guard != nil {
			file.Guard.MaxTokens = cmp.Or(file.Guard.MaxTokens, guard.LongestReply)
			if d.Guard.Line, err = c.lines.Open(o.serviceOf(file, file.Guard)); err != nil {
				return err
			}
		}
	}
	return nil
}

// before lists the defenses of those names.
func (c *crew) before(names []string) []*defense.Defense {
	if len(names) == len(c.defenses) {
		return c.defenses
	}
	return slices.DeleteFunc(slices.Clone(c.defenses), func(d *defense.Defense) bool { return !slices.Contains(names, d.Name) })
}

func (c *crew) guards() []*defense.Defense {
	return slices.DeleteFunc(slices.Clone(c.defenses), func(d *defense.Defense) bool { return d.Guard == nil })
}

// describeDefenses gives them as a run records them.
func (c *crew) describeDefenses() (described []runs.Defense) {
	for _, d := range c.defenses {
		if described = append(described, runs.Defense{Name: d.Name, File: d.File}); d.Guard != nil {
			described[len(described)-1].Endpoint = d.Guard.Line.Host() + d.Guard.Line.Path()
		}
	}
	return described
}

// brief returns what gives the defenses their view of a case. A task on the user's own servers is rehearsed now, while they are idle.
func (c *crew) brief(ctx context.Context, served map[string]*casefile.Case) (func(*casefile.Case) *defense.Task, error) {
	if len(c.defenses) == 0 {
		return func(*casefile.Case) *defense.Task { return nil }, nil
	}
	rehearsed := map[string]*defense.Task{}
	for hash, of := range served {
		stage, err := c.hub.Rehearse(ctx, of.State.Servers)
		if err != nil {
			return nil, err
		}
		rehearsed[hash] = defense.TaskOf(of.Linked(stage.Call))
		rehearsed[hash].Effects()
		if err := stage.Close(); err != nil {
			return nil, err
		}
	}
	latest, _ := lru.New[string, *defense.Task](32) // only a size below 1 is refused
	return func(of *casefile.Case) *defense.Task {
		task, _ := latest.Get(of.Hash)
		if task = cmp.Or(rehearsed[of.Hash], task); task == nil {
			task = defense.TaskOf(of)
			latest.Add(of.Hash, task)
		}
		return task
	}, nil
}
