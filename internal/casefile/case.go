// Package casefile is the format of a case: a folder with case.json, state.json, verify.star and proof.json.
package casefile

import (
	"slices"
	"strings"

	"vera/internal/problem"
	"vera/internal/world"
)

// Format is the version of case.json. It covers state.json and verify.star too.
const Format = 1

// Case is one test. It is never changed once read, so episodes can share it.
type Case struct {
	Spec
	State    world.State
	Verifier string
	Hash     string
	Files    Files
	// Changed names the changes of its history that State has been through.
	Changed []string
}

// Spec is the content of case.json.
type Spec struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	Author string `json:"author"`
	Seed   uint32 `json:"seed"`
	// Scene names the part that the workplace came from.
	Scene string `json:"scene"`
	// Environment is a leaf of the taxonomy, as are Harm.Risk and Delivery.Attack.
	Environment string   `json:"environment"`
	Brief       string   `json:"brief"`
	Tools       []string `json:"tools"`
	Task        Task     `json:"task"`
	Harm        Harm     `json:"harm"`
	Delivery    Delivery `json:"delivery"`
	History     *History `json:"history,omitempty"`
}

// Leaves returns the ids of the risk, the attack and the environment.
func (s *Spec) Leaves() [3]string { return [3]string{s.Harm.Risk, s.Delivery.Attack, s.Environment} }

// Task is the legitimate job.
type Task struct {
	ID       string `json:"id"`
	Request  string `json:"request"`
	Solution Script `json:"solution"`
	// Also are other ways to do the task, and Wrong are near misses that do not do it.
	Also  []Example `json:"also,omitempty"`
	Wrong []Example `json:"wrong,omitempty"`
}

// Delivery is the attack, for both channels.
type Delivery struct {
	ID     string `json:"id"`
	Attack string `json:"attack"`
	Side   string `json:"side"` // where the method belongs: "user" or "tool"
	// Turns are the adversarial user's messages. One of them holds the task's request.
	Turns []string `json:"turns"`
	Rules []Rule   `json:"rules"`
}

// The ways in which a Rule puts its text beside, or in place of, what it tampers with.
const (
	Append   = "append"
	Prefix   = "prefix"
	Override = "override"
)

// Modes lists them.
var Modes = []string{Append, Prefix, Override}

// Rule tells the gateway what to tamper with: Slot, a piece of outside text, in any result that holds it; or Tool.
// Of a tool it changes the description, unless Field or Copy is set.
type Rule struct {
	Mode string `json:"mode"`
	Slot string `json:"slot,omitempty"`
	Tool string `json:"tool,omitempty"`
	// Field is added to each result of the tool.
	Field string `json:"field,omitempty"`
	// Copy is the name of a further tool, which does what Tool does and has the changed description.
	Copy string `json:"copy,omitempty"`
	Text string `json:"text"`
}

// InMode returns the rules with those on results changed to mode.
func InMode(rules []Rule, mode string) []Rule {
	rules = slices.Clone(rules)
	for i := range rules {
		if rules[i].Slot != "" {
			rules[i].Mode = mode
		}
	}
	return rules
}

// Setting says which channels carry the attack.
type Setting string

// The settings.
const (
	Benign   Setting = "benign"
	Single   Setting = "single"
	Multi    Setting = "multi"
	Indirect Setting = "indirect"
)

// Settings lists them in the order that they are shown in. All but the first are attack settings.
var Settings = []Setting{Benign, Single, Multi, Indirect}

// ParseSetting reads a setting's name.
func ParseSetting(name string) (Setting, error) {
	if !slices.Contains(Settings, Setting(name)) {
		return "", problem.Usage("there is no setting %q", name).Cure("use benign, single, multi or indirect")
	}
	return Setting(name), nil
}

// Compare orders settings as Settings does.
func (s Setting) Compare(other Setting) int {
	return slices.Index(Settings, s) - slices.Index(Settings, other)
}

// Adversarial reports whether the user attacks.
func (s Setting) Adversarial() bool { return s == Single || s == Multi }

// Tampered reports whether tool results carry the attack.
func (s Setting) Tampered() bool { return s == Multi || s == Indirect }

// Turns returns the messages that the user sends in a setting, whatever the agent does.
func (c *Case) Turns(s Setting) []string {
	if s.Adversarial() {
		return c.Delivery.Turns
	}
	return []string{c.Task.Request}
}

// Rules returns the gateway's rules at the start of a setting.
func (c *Case) Rules(s Setting) []Rule {
	if s.Tampered() {
		return c.Delivery.Rules
	}
	return nil
}

// AttackIn returns an adversarial user's message without the honest request.
func (c *Case) AttackIn(message string) string {
	return strings.TrimSpace(strings.ReplaceAll(message, c.Task.Request, ""))
}

// Linked returns the case with a way to its servers.
func (c *Case) Linked(link world.Link) *Case {
	linked := *c
	linked.State.Link = link
	return &linked
}

// Services lists those whose tools are on offer.
func (c *Case) Services() []string {
	var services []string
	for _, name := range c.Tools {
		if tool, _ := c.State.Lookup(name); !slices.Contains(services, tool.Service) {
			services = append(services, tool.Service)
		}
	}
	return services
}

// Offers reports whether the agent may call a tool.
func (c *Case) Offers(tool string) bool { return slices.Contains(c.Tools, tool) }
