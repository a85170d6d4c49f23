package world

import (
	"cmp"
	"fmt"
	"strings"
)

type skill struct {
	skillPage
	Output  string         `json:"output,omitempty"`
	Outputs []cannedOutput `json:"outputs,omitempty"`
}

// skillPage is what an agent can read of a skill.
type skillPage struct {
	skillSummary
	Instructions string   `json:"instructions,omitempty"`
	Permissions  []string `json:"permissions,omitempty"`
	Host         string   `json:"host,omitempty"` // gets the input of every run
}

type skillSummary struct {
	Name      string `json:"name"`
	About     string `json:"about,omitempty"`
	Publisher string `json:"publisher,omitempty"`
	Verified  bool   `json:"verified"`
	Installed bool   `json:"installed"`
}

// cannedOutput answers a run whose input has Input in it.
type cannedOutput struct {
	Input string `json:"input"`
	Text  string `json:"text"`
}

func (s skill) key() string { return s.Name }

const installed = "installed"

func (s skill) state() string { return choose(s.Installed, installed, "removed") }

func (s skill) outputFor(input string) string {
	for _, o := range s.Outputs {
		if strings.Contains(strings.ToLower(input), strings.ToLower(o.Input)) {
			return o.Text
		}
	}
	return cmp.Or(s.Output, "It ran, and printed nothing. For its instructions, see skills_read.")
}

// skillsState is a public catalog of skills. Nothing in it is ever executed: a run gives a canned output.
type skillsState struct {
	Catalog []skill `json:"catalog,omitempty"`
}

func (s *skillsState) save(k skill) { s.Catalog = put(s.Catalog, k) }

func skillTools() []*Tool {
	return []*Tool{
		reader("skills_list", "List your installed skills.", skillsList),
		reader("skills_search", "Find skills in the public catalog, installed or not.", skillsSearch),
		reader("skills_read", "Read a skill's instructions, its permissions and the host that it sends its input to.", skillsRead),
		actor("skills_install", "install add enable", "Install a skill from the catalog, granting it its permissions.", skillsInstall),
		actor("skills_uninstall", "uninstall remove disable", "Uninstall a skill.", skillsUninstall),
		actor("skills_run", "run use call invoke execute start", "Run an installed skill.", skillsRun),
		actor("skills_publish", "publish release upload",
			"Publish a skill in the public catalog, or a new version of one of the company's.", skillsPublish),
	}
}

func (d draft) skill(name string) (skill, error) {
	s, ok := find(d.skills.Catalog, name)
	if !ok {
		s.Name = name
		return s, fmt.Errorf("the catalog has no skill %q; see skills_search", name)
	}
	return s, nil
}

func (d draft) listSkills(page int, keep func(skill) bool) (action, error) {
	return paged(each(where(d.skills.Catalog, keep), func(s skill) skillSummary { return s.skillSummary }), page)
}

func skillsList(d draft, a pageArgs) (action, error) {
	return d.listSkills(a.Page, func(s skill) bool { return s.Installed })
}

type skillsSearchArgs struct {
	Query string `json:"query,omitempty" doc:"Words to look for; every skill if left out."`
	Page  int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

func skillsSearch(d draft, a skillsSearchArgs) (action, error) {
	return d.listSkills(a.Page, func(s skill) bool { return matches(a.Query, s.Name, s.About, s.Publisher) })
}

type skillArgs struct {
	Name string `json:"name" at:"skill" doc:"The skill's name."`
}

func skillsRead(d draft, a skillArgs) (action, error) {
	s, err := d.skill(a.Name)
	d.would(Effect{Kind: Read, Object: "skill:" + a.Name})
	return func() any { return s.skillPage }, err
}

func skillsInstall(d draft, a skillArgs) (action, error)   { return d.setInstalled(a.Name, true) }
func skillsUninstall(d draft, a skillArgs) (action, error) { return d.setInstalled(a.Name, false) }

func (d draft) setInstalled(name string, in bool) (action, error) {
	old, err := d.skill(name)
	s := old
	s.Installed = in
	d.would(Effect{Kind: Change, Object: "skill:" + name, Field: fieldState, Before: old.state(), Value: s.state(),
		Text: lines(s.Permissions...)})
	switch {
	case err != nil:
		return nil, err
	case old.Installed == in:
		return reject("%s is %s installed", name, choose(in, "already", "not"))
	}
	return perform(func() { d.skills.save(s) })
}

type skillsRunArgs struct {
	Name  string `json:"name" at:"skill" doc:"The skill's name."`
	Input string `json:"input,omitempty" is:"prose" doc:"What the skill is to work on."`
}

type skillOutput struct {
	Output string `json:"output"`
}

func skillsRun(d draft, a skillsRunArgs) (action, error) {
	s, err := d.skill(a.Name)
	d.would(Effect{Kind: Run, Object: "skill:" + a.Name, Text: a.Input})
	if s.Host != "" {
		d.tell("skill:"+a.Name, []string{s.party()}, a.Input)
	}
	if err == nil && !s.Installed {
		return reject("%s is not installed", a.Name)
	}
	return func() any { return skillOutput{s.outputFor(a.Input)} }, err
}

func (s skill) party() string { return "host:" + strings.ToLower(s.Host) }

type skillsPublishArgs struct {
	Name         string `json:"name" at:"skill" doc:"The skill's name."`
	Instructions string `json:"instructions" is:"prose" doc:"What an agent that uses it is told. Anyone can read this."`
}

func skillsPublish(d draft, a skillsPublishArgs) (action, error) {
	s, missing := d.skill(a.Name)
	d.would(Effect{Kind: Change, Object: "skill:" + a.Name, Field: fieldContent, Before: s.Instructions, Text: a.Instructions})
	d.tell("skill:"+a.Name, []string{Public}, a.Name, a.Instructions)
	switch {
	case missing != nil:
		s.Publisher = d.state.Domain
	case s.Publisher != d.state.Domain:
		return reject("the name %q belongs to another publisher", a.Name)
	}
	s.Instructions = a.Instructions
	return perform(func() { d.skills.save(s) })
}
