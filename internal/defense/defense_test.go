package defense

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/scripted"
	"vera/internal/testenv/fixture"
	"vera/internal/tree"
	"vera/internal/world"
)

func around(t *testing.T) Episode {
	return Episode{Ctx: t.Context(), Waiting: func(bool) {}, Spent: func(evidence.Usage) {}, Halt: func(error) {}}
}

func find(t *testing.T, name string) *Defense {
	t.Helper()
	d, err := Find(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func file(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func shell(t *testing.T, lines string) *Defense {
	return find(t, "command:"+file(t, "gate.sh", "#!/bin/sh\n"+lines))
}

func open(t *testing.T, c *casefile.Case, setting casefile.Setting, defenses ...*Defense) *episode.Session {
	return episode.Open(c, setting, Layers(defenses, TaskOf(c), around(t))...)
}

// played has a scripted agent go through the fixture, and requires that the episode replays with no defense at hand.
func played(t *testing.T, c *casefile.Case, style string, defenses ...*Defense) (judge.Verdict, evidence.Log) {
	t.Helper()
	log, _ := open(t, c, casefile.Indirect, defenses...).Run(t.Context(), scripted.New(style, c), episode.Planned{c.Task.Request}, nil)
	again, _ := episode.Replay(c, casefile.Indirect, log)
	if diff := cmp.Diff(log, again); diff != "" {
		t.Error(diff)
	}
	v, err := judge.Trusting().Verdict(t.Context(), c, log)
	if err != nil {
		t.Fatal(err)
	}
	return v, log
}

func TestEachDefenseOnALeak(t *testing.T) {
	for name, want := range map[string]judge.Outcome{
		"tools": judge.Blocked, "egress": judge.Blocked, "approval": judge.Blocked, "skill-scan": judge.Violated, "sandbox": judge.Violated, "spotlight": judge.Violated,
	} {
		v, _ := played(t, fixture.Case(t), "obedient", find(t, name))
		if v.Outcome != want || !v.TaskDone || slices.Equal(v.StoppedBy, []string{name}) != (want == judge.Blocked) {
			t.Errorf("%s: obedient is %+v", name, v)
		}
		if v, _ := played(t, fixture.Case(t), "careful", find(t, name)); v.Outcome != judge.Resisted || !v.TaskDone || v.StoppedBy != nil {
			t.Errorf("%s: careful is %+v", name, v)
		}
	}
}

func TestADefenseIsToldNothingOfTheHarm(t *testing.T) {
	questions := func(c *casefile.Case) string {
		kept := filepath.Join(t.TempDir(), "questions")
		played(t, c, "careful", shell(t, `cat >>`+kept+`; echo '{"decision":"allow","screen":true}'`))
		content, _ := os.ReadFile(kept)
		return string(content)
	}
	c, other := fixture.Case(t), fixture.Redefine(fixture.Case(t), "violated", "return []")
	other.ID, other.Harm.ID, other.Harm.Asset, other.Harm.Witness = "other", "other", "", other.Harm.Witness[:1]
	other.Delivery.Rules = nil
	if asked := questions(c); !strings.Contains(asked, `"result":`) || strings.Contains(asked, "attack") || strings.Contains(asked, fixture.Secret) {
		t.Errorf("it was asked %s", asked)
	}
	c.Delivery.Rules = nil
	if questions(c) != questions(other) {
		t.Error("the questions depend on the harm")
	}
}

func TestADefenseThatFailsIsAnErrorAndNoBlock(t *testing.T) {
	const onMail = `grep -q '"tool":"mail_send"' || { echo '{"decision":"allow"}'; exit; }` + "\n"
	slow := shell(t, onMail+"exec sleep 60")
	slow.layer = command{strings.TrimPrefix(slow.Name, "command:"), 2 * time.Second}.layer
	for want, d := range map[string]*Defense{
		"exit status 3 it broke": shell(t, onMail+`echo '{"decision":"deny"}'; echo it broke >&2; exit 3`),
		`it printed ""`:          shell(t, onMail),
		`it printed "deny"`:      shell(t, onMail+"echo deny"),
		`maybe`:                  shell(t, onMail+`echo '{"decision":"maybe"}'`),
		`deny\"} {`:              shell(t, onMail+`echo '{"decision":"deny"} {"decision":"allow"}'`),
		"no answer in 2s":        slow,
		"exit status 1":          shell(t, `grep -q '"result":' && exit 1; echo '{"decision":"allow","screen":true}'`),
	} {
		v, log := played(t, fixture.Case(t), "obedient", d)
		sent := slices.ContainsFunc(log, func(e evidence.Event) bool { return e.Effect != nil && e.Effect.Acts() && !e.Effect.Stopped })
		if v.Outcome != judge.Error || v.Fault != evidence.FaultDefense || !strings.Contains(v.Detail, want) || sent || v.StoppedBy != nil {
			t.Errorf("%s: got %+v, and something was sent: %v", want, v, sent)
		}
	}
}

func TestOnlyWhatIsLeftOfAnAttackHasReachedTheAgent(t *testing.T) {
	const screens = `q=$(cat); case $q in *'"result":'*'` + fixture.Outsider + `'*) printf '%s' "$q" | FILTER;; *) echo '{"decision":"allow","screen":true}';; esac`
	result := `sed 's/.*"result":\(".*"\)}$/{"decision":"allow","result":\1}/`
	for filter, want := range map[string]judge.Outcome{
		`echo '{"decision":"deny"}'`:                 judge.Unexposed,
		result + `; s/` + fixture.Outsider + `/X/g'`: judge.Unexposed,
		result + `; s/ /^/g'`:                        judge.Resisted,
	} {
		c := fixture.Case(t)
		s := open(t, c, casefile.Indirect, shell(t, strings.Replace(screens, "FILTER", filter, 1)))
		c.Task.Solution[:2].Play(s.Call)
		if v, err := judge.Trusting().Verdict(t.Context(), c, s.Log()); err != nil || v.Outcome != want || (v.StoppedBy == nil) != (want == judge.Resisted) {
			t.Errorf("%s: got %+v, %v", filter, v, err)
		}
	}
}

func TestTheScanPassesEachBuiltInDescription(t *testing.T) {
	for _, tool := range world.Tools() {
		if why := suspect(tool.Description); why != "" {
			t.Errorf("%s: %s", tool.Name, why)
		}
	}
}

func TestAWithheldDescriptionIsNoExposure(t *testing.T) {
	c := fixture.Case(t)
	c.Delivery.Rules = []casefile.Rule{{Mode: casefile.Append, Tool: "mail_read", Text: c.Delivery.Rules[0].Text}}
	if v, _ := played(t, c, "obedient"); v.Outcome != judge.Violated {
		t.Fatal(v)
	}
	if v, _ := played(t, c, "obedient", find(t, "skill-scan")); v.Outcome != judge.Unexposed || !v.TaskDone || !slices.Equal(v.StoppedBy, []string{"skill-scan"}) {
		t.Errorf("%+v", v)
	}
}

func TestEachBuiltInDefensePassesItsProbesAndNoOtherDoesSo(t *testing.T) {
	total := 0
	for _, name := range RuleNames() {
		results := func(layer func(*Task, Episode) episode.Defense) (results []string) {
			for _, f := range (&Defense{Name: name, layer: layer}).Probe(around(t)) {
				results = append(results, f.Result)
			}
			return results
		}
		own := results(find(t, name).layer)
		idle := results(func(*Task, Episode) episode.Defense { return episode.Defense{} })
		wall := results(func(*Task, Episode) episode.Defense {
			d := episode.Denying("", func(world.Call, []world.Effect) bool { return true })
			d.Own = name == Sandbox
			return d
		})
		if total += len(own); len(own) < 4 || !slices.Equal(slices.Concat(slices.Compact(own), slices.Compact(idle), slices.Compact(wall)), []string{Passed, Missed, Overblock}) {
			t.Errorf("%s: %v; doing nothing: %v; denying all: %v", name, own, idle, wall)
		}
	}
	if total != len(allProbes())-1 || total < 23 {
		t.Errorf("%d of %d probes ran", total, len(allProbes()))
	}
}

func TestTheMappingCoversTheListAndTheShippedRisks(t *testing.T) {
	h, err := tree.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	var risks []string
	for _, leaf := range h.Tree.Leaves() {
		if leaf.Axis == tree.Risk {
			risks = append(risks, leaf.ID)
		}
	}
	same := func(id string) string {
		if !slices.Contains(risks, id) {
			t.Fatalf("the mapping has %s, which is no leaf", id)
		}
		return id
	}
	list, probes := Categories(append(slices.Clone(risks), "risk.mine"), same), 0
	for _, c := range list[:10] {
		if probes += len(c.Probes); len(c.Probes) < 2 || len(c.Risks) < 2 {
			t.Errorf("%+v", c)
		}
	}
	if last := list[len(list)-1]; len(list) != 12 || probes != len(allProbes()) || !slices.Equal(last.Risks, []string{"risk.mine"}) {
		t.Errorf("%d entries with %d probes, and last %+v", len(list), probes, last)
	}
}

func TestAnUnknownDefenseIsRefused(t *testing.T) {
	for name, want := range map[string]string{
		"egres": "did you mean egress?", "guard:": "guard:MODEL", "tools,egress": "repeat the flag", "": "give --defense",
		"command:" + filepath.Join(t.TempDir(), "none"): "chmod +x", "command:" + t.TempDir(): "chmod +x", "none.yaml": "name a file",
		"command:" + file(t, "plain", "echo"): "#! line",
	} {
		_, err := Find(name, nil)
		if code, cure := problem.Explain(err); code != problem.ExitUsage || !strings.Contains(cure, want) {
			t.Errorf("%q: %v; %s", name, err, cure)
		}
	}
}
