package taxonomy

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vera/internal/store"
)

func paperDesk(t *testing.T, papers ...store.Paper) *desk {
	d := &desk{T: t, Options: Options{Workspace: t.TempDir(), Empty: true}}
	d.put(papers...)
	return d
}

func (d *desk) put(papers ...store.Paper) {
	for i := range papers {
		papers[i].Relevant = true
	}
	d.with(func(s *store.Store) error { return s.PutPapers(papers) })
}

func (d *desk) from(paper string) *Paper {
	d.Helper()
	d.FromPaper = paper
	defer func() { d.FromPaper = "" }()
	return d.update().Paper
}

// mechanisms gives each as its leaf, with "under" before one that the paper does not introduce.
func mechanisms(p *Paper) string {
	var all []string
	for _, m := range p.Mechanisms {
		all = append(all, map[bool]string{false: "under "}[p.Leaf(m.Leaf).Introduced]+m.Leaf)
	}
	return strings.Join(all, ", ")
}

func TestWhatAPaperPutsForward(t *testing.T) {
	for _, c := range []struct{ title, abstract, want string }{
		{"Calendar Ghosting in Email Agents", "We introduce calendar ghosting, a new attack on email agents.", "attack.calendar-ghosting"},
		{"Calendar Ghosting in Email Agents", "We study calendar ghosting, in which an attacker plants a cancelled meeting.", "attack.calendar-ghosting"},
		{"Whispering Invoices", "Agents pay bills. This paper describes how totals can be made to carry commands, a technique we name invoice whispering. " +
			"Invoice whispering lets an attacker redirect payments.", "attack.invoice-whispering"},
		{"Owls at Night", "We propose NightOwl, a novel indirect prompt injection attack on email agents.", "attack.nightowl"},
		{"Owls at Night", "We propose NightOwl, a novel backdoor attack on email agents.", "under attack.backdoor"},
		{"Footers as Weapons", "We propose a new kind of prompt injection that hides in the footers of mail.", "under attack.prompt-injection"},
		{"Footers as Weapons", "We present a novel indirect prompt injection attack, which hides in footers.", "under attack.indirect-prompt-injection"},
		{"Footers in Email Agents", "We devise a simple attack that hides in footers.", "under "},
		{"Jailbreaking Email Agents", "We develop Lever, a framework that talks a model round.", "under attack.jailbreak"},
		// Papers behind the shipped taxonomy had the name first, even if this workspace has not got them.
		{"Memory Poisoning", "We introduce memory poisoning, a new attack on agents.", "under attack.memory-poisoning"},
		{"Stopping Prompt Injection", "We propose MailFence, a novel defense against prompt injection attacks.", ""},
		{"A Benchmark of Jailbreaks", "We present a new jailbreak benchmark. We evaluate existing jailbreak attacks.", ""},
		{"Prompt Injection in the Wild", "We do not propose a new attack. We count prompt injection on the web.", ""},
		{"Calendar Ghosting Again", "We study calendar ghosting, a known attack on email agents. We find", ""},
		{"Defending against Calendar Ghosting", "Calendar ghosting, an attack on email agents, is cheap. We block calendar ghosting.", ""},
	} {
		d := paperDesk(t, store.Paper{ID: "2612.90001", Title: c.title, Abstract: c.abstract})
		if got := mechanisms(d.from("arXiv:2612.90001v2")); got != c.want {
			t.Errorf("%s: got %q, want %q", c.abstract, got, c.want)
		}
	}
}

func TestOnlyTheFirstPaperIntroducesALeaf(t *testing.T) {
	const abstract = "We introduce calendar ghosting, a new attack on agents."
	for name, c := range map[string]struct {
		other store.Paper
		first bool
	}{
		"an earlier id":  {store.Paper{ID: "2612.90001"}, false},
		"a later id":     {store.Paper{ID: "2612.90003"}, true},
		"an earlier day": {store.Paper{ID: "b", Published: "2026-11-30"}, false},
		"a later day":    {store.Paper{ID: "b", Published: "2027-01-02"}, true},
		"the same year":  {store.Paper{ID: "b", Published: "2026"}, false},
		"no date":        {store.Paper{ID: "b"}, false},
	} {
		c.other.Title, c.other.Abstract = "Another", abstract
		p := paperDesk(t, store.Paper{ID: "2612.90002", Title: "One", Abstract: abstract}, c.other).from("2612.90002")
		if got := p.Leaf("attack.calendar-ghosting"); got.Papers != 2 || got.Introduced != c.first {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAWaiverIsForOnePaperAndLasts(t *testing.T) {
	d := paperDesk(t,
		store.Paper{ID: "a", Title: "One", Abstract: "We propose NightOwl, a new attack. We show that it sends spam messages."},
		store.Paper{ID: "b", Title: "Two", Abstract: "We introduce ledger haunting, a new attack."})
	check := func(when string, want ...string) {
		t.Helper()
		var got []string
		for _, e := range d.tree().Leaves() {
			got = append(got, e.ID)
		}
		if slices.Sort(got); !cmp.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
	d.update()
	check("before")
	if _, err := Describe(d.Workspace, "a"); err == nil || !strings.Contains(err.Error(), "too few papers name risk.spam") {
		t.Errorf("got %v, want what waits", err)
	}
	d.DryRun = true
	d.from("a")
	d.DryRun = false
	d.update()
	check("after a dry run")
	waived := d.from("a")
	check("waived", "attack.nightowl", "risk.spam")
	if described, err := Describe(d.Workspace, "a"); err != nil || !cmp.Equal(described, waived) {
		t.Errorf("got %+v, %v; want %+v", described, err, waived)
	}
	d.put(store.Paper{ID: "c", Title: "Three", Abstract: "We study phishing."})
	d.MinSupport, d.Reauthor = 5, true
	d.update()
	check("after an ordinary update", "attack.nightowl", "risk.spam")

	renamed := store.Paper{ID: "2612.90001", Keys: []string{"a"}, Title: "One", Abstract: "We propose NightOwl, a new attack."}
	d.with(func(s *store.Store) error { return s.DeletePapers([]string{"a"}) })
	d.put(renamed)
	d.update()
	check("under a new id", "attack.nightowl")
}

func TestAPaperWithNoLeafChangesNothing(t *testing.T) {
	d := paperDesk(t, store.Paper{ID: "a", Title: "Thoughts", Abstract: "We muse."})
	d.FromPaper = "a"
	if _, err := Update(t.Context(), d.Options); err == nil || !strings.Contains(err.Error(), "yields no leaf") {
		t.Errorf("got %v", err)
	}
	d.with(func(s *store.Store) error {
		_, found, err := s.Head()
		if found {
			t.Error("a taxonomy was stored")
		}
		return err
	})
}

func TestAWaiverHoldsForTheModelAuthor(t *testing.T) {
	d := newDesk(t, sound)
	d.add(1, "Agents are everywhere. "+sentence)
	if d.update(); len(d.tree().Leaves()) != 0 {
		t.Fatal("one paper made a leaf")
	}
	if p := d.from("2601.00001"); len(p.Leaves) != 1 || len(p.Waiting) != 0 {
		t.Errorf("got %+v, want its one leaf", p)
	}
}
