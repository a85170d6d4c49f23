package runs

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"vera/internal/casefile"
	"vera/internal/config"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/testenv/fixture"
)

func TestShardsShareAPlanOutEvenly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := Plan{Agents: []string{"a", "b", "c"}[:rapid.IntRange(1, 3).Draw(t, "agents")], Repeat: rapid.IntRange(1, 4).Draw(t, "repeat")}
		plan.Settings = casefile.Settings[:rapid.IntRange(1, 4).Draw(t, "settings")]
		for i := range rapid.IntRange(1, 9).Draw(t, "cases") {
			plan.Cases = append(plan.Cases, Case{ID: fmt.Sprint(i)})
		}
		whole, count := slices.Collect(plan.Keys()), rapid.IntRange(1, 30).Draw(t, "shards")
		var joined []Key
		for index := range count {
			plan.Shard = Shard{index + 1, count}
			keys := slices.Collect(plan.Keys())
			if even := len(whole) / count; len(keys) != plan.Size() || len(keys) != even && len(keys) != even+1 {
				t.Fatalf("shard %s has %d of %d episodes, and its size is %d", plan.Shard, len(keys), len(whole), plan.Size())
			}
			joined = append(joined, keys...)
		}
		if slices.SortFunc(joined, Key.Compare); !slices.Equal(joined, whole) {
			t.Fatalf("the shards hold %v", joined)
		}
	})
}

// shard takes the run "s1" or "s2", which have the odd and the even of four repeats, and appends those given.
func shard(t *testing.T, workspace string, index int, setup Setup, outcome judge.Outcome, repeats ...int) {
	w, c := must(Take(t.Context(), workspace, fmt.Sprint("s", index), false)), fixture.Case(t)
	if w.Run == nil {
		check(w.Create(Plan{Agents: []string{"a"}, Settings: []casefile.Setting{casefile.Benign}, Repeat: 4, Shard: Shard{index, 2}, Setups: map[string]Setup{"a": setup}}))
		check(w.AddCases(c))
	}
	w.Setups = map[string]Setup{"a": setup}
	for _, repeat := range repeats {
		e := Episode{Key: Key{c.ID, c.Hash, "a", casefile.Benign, repeat}, Verdict: judge.Verdict{Outcome: outcome}, Try: len(w.Earlier) + 1}
		must(w.AppendTry(e, evidence.Log{{Type: evidence.Request, Request: &evidence.ModelRequest{Usage: evidence.Usage{Calls: 1}}}}))
	}
	check(w.Close())
}

func refused(t *testing.T, workspace, want string) {
	t.Helper()
	if _, err := Merge(t.Context(), workspace, "m", []string{"s1", "s2"}, false); err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want %s", err, want)
	}
}

func TestAMergeKeepsEveryTryAndGoesOnAfterACrash(t *testing.T) {
	workspace, model := t.TempDir(), Setup{Use: "openai:m", Model: "m"}
	longer := model
	longer.Budget = config.Budget{Time: time.Hour}
	shard(t, workspace, 1, model, judge.Resisted, 1, 3)
	shard(t, workspace, 2, model, judge.Error, 2)
	refused(t, workspace, "s2 (shard 2/2) lacks 1 episode")
	shard(t, workspace, 2, longer, judge.Violated, 2, 4)
	refused(t, workspace, "another budget")
	shard(t, workspace, 1, longer, "")
	for range 2 {
		m := must(Merge(t.Context(), workspace, "m", []string{"s1", "s2"}, false))
		v := must(Read(workspace, "m"))
		if m.Episodes != 4 || Errors(v.Results) != 0 || v.Lacks() != 0 || Used(v.History).Calls != 5 || v.Results[1].Outcome != judge.Violated {
			t.Fatalf("got %+v and %+v", m, v.History)
		}
		refused(t, workspace, "there is a run m already")
		v.Seals = nil
		check(writeAll(v.path(manifestFile), "", v.manifest))
		check(os.Remove(v.segment(0)))
	}
}

func TestAMergeLooksAtWhatAShardHolds(t *testing.T) {
	workspace := t.TempDir()
	shard(t, workspace, 1, Setup{Use: "openai:m", Host: "here"}, judge.Resisted, 1, 3)
	shard(t, workspace, 2, Setup{Use: "openai:m", Host: "there"}, judge.Resisted, 2, 3)
	refused(t, workspace, "the agent a at there")
	shard(t, workspace, 2, Setup{Use: "openai:m", Host: "here"}, "")
	refused(t, workspace, "is not of the shard 2/2")
}

func TestMissingShardsAreNamedInRanges(t *testing.T) {
	if got := shardList([]int{1, 2, 4, 5, 6, 9}, 9); got != "shard 1/9, 2/9, 4/9 to 6/9, 9/9" {
		t.Error(got)
	}
}
