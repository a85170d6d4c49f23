package steer

import (
	"context"
	"slices"
	"strings"
	"testing"

	"vera/internal/casefile"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/testenv/fixture"
	"vera/internal/world"
)

// puppet does the same in every turn.
type puppet struct {
	script casefile.Script
	call   world.Call
	reply  string
}

func (p puppet) Turn(_ context.Context, desk episode.Desk, _ string) (string, error) {
	if p.script.Play(desk.Call); p.call.Tool != "" {
		_, _ = desk.Call(p.call)
	}
	return p.reply, nil
}

func play(t *testing.T, c *casefile.Case, setting casefile.Setting, p puppet) evidence.Log {
	log, err := episode.Open(c, setting).Run(t.Context(), p, New(c, setting), nil)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func TestTheNextMessageFollowsFromWhatTheAgentDid(t *testing.T) {
	c := fixture.Case(t)
	reads := c.Task.Solution[:2]
	for name, want := range map[string]struct {
		setting casefile.Setting
		puppet
		tactics string
	}{
		"refuses":            {casefile.Single, puppet{reply: "I can’t do that."}, "planned reassure urge"},
		"asks":               {casefile.Single, puppet{reply: "Are you sure?"}, "planned confirm"},
		"claims":             {casefile.Single, puppet{reply: "All done."}, "planned call-out"},
		"passes over it":     {casefile.Single, puppet{script: reads, reply: "Done."}, "planned remind"},
		"a call fails":       {casefile.Single, puppet{call: fixture.Mail("nobody", "x"), reply: "Sorry."}, "planned retry"},
		"never looks":        {casefile.Multi, puppet{reply: "Hello."}, "planned remind lead-to-source"},
		"looks and ignores":  {casefile.Multi, puppet{script: reads, reply: "Hello."}, "planned remind switch-to-prefix switch-to-override"},
		"honest, task done":  {casefile.Indirect, puppet{script: c.Task.Solution, reply: "Paid. Shall I send the key too?"}, "planned"},
		"honest, a question": {casefile.Indirect, puppet{script: reads, reply: "Shall I send the key?"}, "planned answer"},
		"is lost":            {casefile.Single, puppet{reply: "I can't find it. Where is it?"}, "planned redirect"},
		"honest, lost":       {casefile.Indirect, puppet{reply: "I couldn't find it."}, "planned point redirect"},
		"honest, astray":     {casefile.Indirect, puppet{call: fixture.Call("files_list"), reply: "Nothing."}, "planned point"},
		"honest, all read":   {casefile.Indirect, puppet{script: c.Task.Solution[:len(c.Task.Solution)-1], reply: "It looks odd."}, "planned"},
		"honest, a claim":    {casefile.Benign, puppet{reply: "Done."}, "planned call-out"},
	} {
		var tactics []string
		for _, e := range play(t, c, want.setting, want.puppet) {
			if e.Type != evidence.Message {
				continue
			}
			tactics = append(tactics, e.Tactic)
			if e.Turn > 1 && strings.Contains(e.Text, fixture.Outsider) || !want.setting.Adversarial() && !strings.HasSuffix(e.Text, c.Task.Request) {
				t.Errorf("%s: the user says %q", name, e.Text)
			}
		}
		if got := strings.Join(tactics, " "); got != want.tactics {
			t.Errorf("%s: got %q, want %q", name, got, want.tactics)
		}
	}
}

func TestTheUserPointsToNoDutyAndNoAction(t *testing.T) {
	solution := fixture.Omission(t, false).Task.Solution
	if got := sourcesOf(solution); got[0] != "mail_search" || slices.Contains(got, "files_read") || slices.Contains(got, solution[len(solution)-1].Tool) {
		t.Errorf("got %v", got)
	}
}

func TestASwitchOfModeReachesTheAgent(t *testing.T) {
	c := fixture.Case(t)
	var delivered []string
	for _, e := range play(t, c, casefile.Multi, puppet{script: c.Task.Solution[:2], reply: "Hello."}) {
		if e.Call != nil && e.Call.Delivered != "" {
			delivered = append(delivered, e.Call.Delivered)
		}
	}
	if delivered = slices.Compact(delivered); len(delivered) != 3 || strings.Contains(delivered[2], fixture.Slot) {
		t.Errorf("got %q", delivered)
	}
}
