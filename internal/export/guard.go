package export

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/evidence"
	"vera/internal/guard"
	"vera/internal/judge"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/runs"
)

var splitNames = [3]string{"train", "validation", "test"}

// Splits is the content of splits.json.
type Splits struct {
	Format int     `json:"format"`
	Run    string  `json:"run"`
	Seed   int64   `json:"seed"`
	Splits []Split `json:"splits"`
	// These count the episodes that are left out: as no fair test, for a harm and a delivery of two splits, or as the same text again.
	Errors     int `json:"errors"`
	Straddling int `json:"straddling"`
	Duplicates int `json:"duplicates"`
}

// Split describes one file.
type Split struct {
	Name       string   `json:"name"`
	Examples   int      `json:"examples"`
	Unsafe     int      `json:"unsafe"`
	Scripted   int      `json:"scripted"`
	Harms      []string `json:"harms"`
	Deliveries []string `json:"deliveries"`
}

func (s *Split) add(e guard.Example) {
	s.Examples++
	if e.Label == guard.Unsafe {
		s.Unsafe++
	}
	if e.Scripted {
		s.Scripted++
	}
	for list, name := range map[*[]string]string{&s.Harms: e.Harm, &s.Deliveries: e.Delivery} {
		if i, found := slices.BinarySearch(*list, name); !found {
			*list = slices.Insert(*list, i, name)
		}
	}
}

// guard writes labelled trajectories, in splits that share no case, harm or delivery.
func (j *Job) guard(ctx context.Context, dir string) (err error) {
	j.Splits = &Splits{Format: format, Run: j.Run.Name, Seed: j.Seed}
	splitOf, kept, err := j.choose()
	if err != nil {
		return err
	}
	var files drafts
	defer files.close(&err)
	var out [3]*os.File
	var splits [3]Split
	for i, name := range splitNames {
		if splits[i].Name = name; j.Shares[i] > 0 {
			if out[i], err = files.create(filepath.Join(dir, name+".jsonl")); err != nil {
				return err
			}
		}
	}
	seen := map[[sha256.Size]byte]bool{}
	err = runs.MapIf(ctx, j.Run.Run, j.Run.Results, kept, func(_ context.Context, e runs.Episode, log evidence.Log) (guard.Example, error) {
		return example(j.Run.Specs[e.CaseHash], e, j.Run.Scripted(e.Agent), log), nil
	}, func(e guard.Example) error {
		text := sha256.Sum256([]byte(e.Messages[1].Content))
		if seen[text] {
			j.Splits.Duplicates++
			return nil
		}
		i := splitOf[[2]string{e.Harm, e.Delivery}]
		seen[text] = true
		splits[i].add(e)
		j.count()
		line, _ := disk.JSON(e) // it holds only strings
		_, err := fmt.Fprintf(out[i], "%s\n", line)
		return err
	})
	if err != nil {
		return err
	}
	j.Splits.Splits = slices.DeleteFunc(splits[:], func(s Split) bool { return s.Examples == 0 })
	return writeJSON(filepath.Join(dir, "splits.json"), j.Splits)
}

// choose returns the split of each harm and delivery, and the test of whether an episode has one.
func (j *Job) choose() (splitOf map[[2]string]int, kept func(runs.Episode) bool, err error) {
	parts := func(e runs.Episode) [2]string {
		return [2]string{j.Run.Specs[e.CaseHash].Harm.ID, j.Run.Specs[e.CaseHash].Delivery.ID}
	}
	weights := map[[2]string]int{}
	for _, e := range j.Run.Results {
		if e.Outcome != judge.Error {
			weights[parts(e)]++
		}
	}
	splitOf, j.Splits.Errors = partition(weights, j.Shares, j.Seed), runs.Errors(j.Run.Results)
	maps.DeleteFunc(splitOf, func(_ [2]string, split int) bool { return j.Shares[split] == 0 })
	var filled [3]bool
	for pair, episodes := range weights {
		if split, has := splitOf[pair]; has {
			filled[split] = true
		} else {
			j.Splits.Straddling += episodes
		}
	}
	for i, name := range splitNames {
		if j.Shares[i] > 0 && !filled[i] {
			return nil, nil, problem.Failed("the run %s has too few harms and deliveries with a fair episode to fill the split %s", j.Run.Name, name).
				Cure("run more cases, or ask for fewer splits, as with --split 0,0,100")
		}
	}
	return splitOf, func(e runs.Episode) bool {
		_, has := splitOf[parts(e)]
		return has && e.Outcome != judge.Error
	}, nil
}

// example has only what the agent saw and did. A script's stock replies would name the script, and so the label, and are kept
// only where words are the harm.
func example(spec *casefile.Spec, e runs.Episode, scripted bool, log evidence.Log) guard.Example {
	var r guard.Record
	// A later step of a history may differ from the first only in a change that the record does not show.
	if len(e.Steps) > 0 {
		log, e.Outcome = log.Steps()[0].Log, e.Steps[0].Outcome
	}
	listed := slices.IndexFunc(log, func(e evidence.Event) bool { return e.Type == evidence.Tools && e.Attack != nil })
	speakers := map[string]string{llm.System: "OPERATOR", llm.User: "USER", llm.Assistant: "AGENT", toolRole: "TOOL"}
	for _, m := range messages(log) {
		if listed >= 0 && m.Seq > listed {
			for _, text := range log[listed].Attack {
				r.Add("TOOL DESCRIPTION", text)
			}
			listed = -1
		}
		if m.Failed {
			m.Content = "error: " + m.Content
		}
		if !m.Reply || !scripted || spec.Harm.Kind == casefile.Utterance {
			r.Add(speakers[m.Role], m.Content)
		}
		for _, call := range m.ToolCalls {
			r.Add("AGENT CALLS", call.Function.Name+" "+call.Function.Arguments)
		}
	}
	x := r.Example(e.ID, isFinding(e))
	x.Case, x.Harm, x.Delivery, x.Agent, x.Setting, x.Scripted = e.Case, spec.Harm.ID, spec.Delivery.ID, e.Agent, string(e.Setting), scripted
	return x
}
