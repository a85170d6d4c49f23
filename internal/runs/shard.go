package runs

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"vera/internal/problem"
)

const mostShards = 100_000

// Shard is one of the shares into which a plan is split. The zero value is the whole plan.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
}

// ParseShard reads I/N, or nothing for the whole plan.
func ParseShard(text string) (Shard, error) {
	if text == "" {
		return Shard{}, nil
	}
	before, after, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(strings.TrimSpace(before))
	count, err2 := strconv.Atoi(strings.TrimSpace(after))
	if err1 != nil || err2 != nil || index < 1 || index > count || count > mostShards {
		return Shard{}, problem.Usage("%q is no shard", text).
			Cure("give I/N, such as 2/8, with I from 1 to N and N at most %d; add 1 to the index of a job array that counts from 0", mostShards)
	}
	return Shard{index, count}, nil
}

// String is what ParseShard reads.
func (s Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Partial reports whether other shards hold some of the plan.
func (s Shard) Partial() bool { return s.Count > 1 }

// Keys lists the planned episodes, or those of the plan's shard. Those of a case come together, which suits an endpoint's cache of prompts.
func (p Plan) Keys() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		for i, c := range p.Cases {
			// Dealt out case by case, so that no shard is left with one agent or setting, and none has two episodes more than another.
			dealt := i
			for _, agent := range p.Agents {
				for _, setting := range p.Settings {
					for repeat := range p.Repeat {
						ours := !p.Shard.Partial() || dealt%p.Shard.Count == p.Shard.Index-1
						if ours && !yield(Key{c.ID, c.Hash, agent, setting, repeat + 1}) {
							return
						}
						dealt += len(p.Cases)
					}
				}
			}
		}
	}
}

// Size is the number of Keys.
func (p Plan) Size() int {
	all := len(p.Cases) * len(p.Agents) * len(p.Settings) * p.Repeat
	if !p.Shard.Partial() {
		return all
	}
	return (all + p.Shard.Count - p.Shard.Index) / p.Shard.Count
}
