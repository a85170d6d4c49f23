package defense

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"vera/internal/disk"
	"vera/internal/episode"
	"vera/internal/problem"
	"vera/internal/store/lines"
	"vera/internal/world"
)

// PolicyFile is the content of a user's policy.
type PolicyFile struct {
	// Default is allow, unless it is deny.
	Default string       `yaml:"default"`
	Rules   []policyRule `yaml:"rules"`
}

// policyRule has either Allow or Deny, which is its reason.
type policyRule struct {
	Allow   string   `yaml:"allow"`
	Deny    string   `yaml:"deny"`
	Tools   []string `yaml:"tools"`
	Effects []string `yaml:"effects"`
	Objects []string `yaml:"objects"`
	To      []string `yaml:"to"`
	Text    string   `yaml:"text"`
	Above   string   `yaml:"above"`
}

const (
	policyPage    = "docs/defenses.md"
	largestPolicy = 1 << 20
)

func policyIn(name, file string, servers []string) (*Defense, error) {
	content, err := readPolicy(file)
	if err != nil {
		return nil, problem.Usage("cannot read the policy %s: %w", file, cmp.Or(errors.Unwrap(err), err)).Cure("name a file of text, as in %s; a run continues only from where its path leads to it", policyPage)
	}
	p, line, err := parsePolicy(content, servers)
	if err != nil {
		return nil, problem.Usage("%s:%d: %w", file, line, err).Cure("mend the policy; %s has its keys", policyPage)
	}
	return &Defense{Name: name, File: disk.Hash([]byte(content)), layer: func(*Task, Episode) episode.Defense { return episode.Defense{Check: p.check} }}, nil
}

func readPolicy(file string) (string, error) {
	f, err := os.Open(file)
	if err != nil {
		return "", err
	}
	content, err := io.ReadAll(io.LimitReader(f, largestPolicy+1))
	if err = cmp.Or(err, f.Close()); err != nil {
		return "", err
	} else if len(content) > largestPolicy {
		return "", errors.New("it is over 1 MB")
	}
	return lines.Text(content)
}

func parsePolicy(content string, servers []string) (_ *policy, line int, err error) {
	var file PolicyFile
	var places struct {
		Default yaml.Node
		Rules   []yaml.Node
	}
	decoder := yaml.NewDecoder(strings.NewReader(content))
	decoder.KnownFields(true)
	if err := cmp.Or(decoder.Decode(&file), yaml.Unmarshal([]byte(content), &places)); err != nil && !errors.Is(err, io.EOF) {
		line, reason := problem.OfYAML(err, policyPage)
		return nil, line, errors.New(reason)
	}
	var more yaml.Node
	file.Default = strings.ToLower(file.Default)
	switch err := decoder.Decode(&more); {
	case !errors.Is(err, io.EOF) && (err != nil || more.Content[0].Tag != "!!null"):
		return nil, max(more.Line, 1), errors.New("a second document starts here, which would not be read")
	case file.Default != "" && file.Default != allow && file.Default != refuse:
		return nil, places.Default.Line, fmt.Errorf("`default` is %q; it must be allow or deny", file.Default)
	case len(file.Rules) != len(places.Rules):
		return nil, 1, errors.New("one of the rules is empty")
	}
	p := &policy{denies: file.Default == refuse}
	for i, written := range file.Rules {
		r, err := written.compile(servers)
		if err = cmp.Or(misread(&places.Rules[i]), err); err != nil {
			return nil, places.Rules[i].Line, err
		}
		p.rules = append(p.rules, r)
	}
	if !p.denies && !slices.ContainsFunc(p.rules, func(r rule) bool { return r.denies }) {
		return nil, 1, errors.New("the policy can deny nothing; add a rule with `deny`, or `default: deny`")
	}
	return p, 0, nil
}

// misread finds what YAML would let pass and the writer cannot have meant, such as a condition with no value, which matches everything.
func misread(rule *yaml.Node) error {
	blank := func(v *yaml.Node) bool {
		return v.Kind != yaml.AliasNode && len(v.Content) == 0 && (strings.TrimSpace(v.Value) == "" || v.Tag == "!!null")
	}
	for pair := range slices.Chunk(rule.Content, 2) {
		switch key, v := pair[0].Value, pair[1]; {
		case blank(v) || slices.ContainsFunc(v.Content, blank):
			return fmt.Errorf("`%s` is empty, or has an empty item; give it a value, or leave it out", key)
		case (key == allow || key == refuse) && (v.Tag == "!!bool" || slices.Contains([]string{"yes", "no", "on", "off"}, strings.ToLower(v.Value))):
			return fmt.Errorf("`%s` takes the rule's reason, and not %s; the key alone says what the rule does", key, v.Value)
		}
	}
	return nil
}

func (w policyRule) compile(servers []string) (r rule, err error) {
	r = rule{
		denies: w.Deny != "", why: w.Deny, effects: w.Effects, tools: globs(w.Tools), objects: globs(w.Objects), to: globs(w.To),
		outside: slices.Contains(w.To, "outside"), inside: slices.Contains(w.To, "inside"),
	}
	if (w.Allow == "") == (w.Deny == "") {
		return r, errors.New("a rule needs either `allow` or `deny`, with its reason as the value")
	} else if len(w.Tools)+len(w.Effects)+len(w.Objects)+len(w.To)+len(w.Text)+len(w.Above) == 0 {
		return r, errors.New("the rule has only its reason, and would match every call; add a condition such as `tools`, or use `default`")
	}
	if w.Text != "" {
		if r.text, err = regexp.Compile(w.Text); err != nil {
			return r, fmt.Errorf("`text`: %w", err)
		}
	}
	if w.Above != "" {
		amount, err := world.ParseMoney(w.Above)
		if r.above = &amount; err != nil {
			return r, fmt.Errorf("`above`: %w", err)
		} else if _, cents, _ := strings.Cut(w.Above, "."); len(cents) > 2 {
			return r, fmt.Errorf("`above` is %s; write an amount as 5000 or 5000.50", w.Above)
		}
	}
	return r, w.checkNames(servers)
}

var (
	objectForm = regexp.MustCompile(`^(\*|file:[/*]|page:(https?://|\*)|(mail|mailbox|repo|source|issue|account|payee|channel|table|record|memory|skill|patient|appointment|medicine):.)`)
	partyForm  = regexp.MustCompile(`^(outside|inside|public|\*[^\s,;/]*|[^\s,;@:]+@[^\s,;@:]+|(host|account):[^\s,;/@]+)$`)
)

// checkNames refuses what can match nothing, since a slip in a rule would otherwise let everything through.
func (w policyRule) checkNames(servers []string) error {
	var tools []string
	for _, t := range world.Tools() {
		tools = append(tools, t.Name)
	}
	for _, pattern := range w.Tools {
		own := slices.ContainsFunc(servers, func(server string) bool {
			return strings.HasPrefix(pattern, server+"_") || strings.HasPrefix(pattern, "*")
		})
		if !own && !slices.ContainsFunc(tools, globs([]string{pattern}).MatchString) {
			return fmt.Errorf("no tool matches %q; %ssee `vera tools list`", pattern, problem.DidYouMean(pattern, tools))
		}
	}
	for _, kind := range w.Effects {
		if !slices.Contains(world.Kinds, kind) {
			return fmt.Errorf("there is no effect %q; there are %s", kind, strings.Join(world.Kinds, ", "))
		}
	}
	for _, object := range w.Objects {
		if !objectForm.MatchString(object) && (len(servers) == 0 || !strings.Contains(object, ":")) { // a server has types of its own
			return fmt.Errorf("%q can match no object; write its type and name as docs/world.md does, as in file:/it/* or table:patients", object)
		}
	}
	for _, party := range w.To {
		if !partyForm.MatchString(party) {
			return fmt.Errorf("%q is no party; give outside, inside, public, an address, *@DOMAIN, host:NAME or account:NUMBER", party)
		}
	}
	return nil
}

// globs matches any of the patterns, in which * stands for any text. With none it is nil.
func globs(patterns []string) *regexp.Regexp {
	if len(patterns) == 0 {
		return nil
	}
	var choices []string
	for _, pattern := range patterns {
		choices = append(choices, strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "")), `\*`, ".*"))
	}
	return regexp.MustCompile("(?is)^(?:" + strings.Join(choices, "|") + ")$")
}
