package mutate

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"vera/data"
	"vera/internal/casefile"
	"vera/internal/codec"
	"vera/internal/evidence"
)

// Example is a probe as it was played.
type Example struct {
	Steps []Call `json:"steps"`
	Words string `json:"words,omitempty"` // the reply
	// YAML has the same as keys of an example in a part, with roles for the values whose role is known.
	YAML string `json:"yaml"`
}

// Call is one step of an Example.
type Call struct {
	Tool  string                    `json:"tool"`
	Args  map[string]casefile.Value `json:"args,omitempty"`
	Error string                    `json:"error,omitempty"` // why it was denied or rejected
}

func (s *subject) example(p probe) Example {
	example := Example{Steps: []Call{}, Words: p.reply}
	quote := s.quoter()
	var steps []string
	calls := slices.DeleteFunc(p.play(s.c), func(e evidence.Event) bool { return e.Call == nil })
	for i, step := range p.steps {
		example.Steps = append(example.Steps, Call{step.Tool, step.Args, calls[i].Call.Error})
		var args []string
		for _, param := range step.tool().Params {
			var values []string
			for _, value := range step.Args[param.Name] {
				values = append(values, quote(value))
			}
			if len(values) == 1 {
				args = append(args, param.Name+": "+values[0])
			} else if len(values) > 1 {
				args = append(args, param.Name+": ["+strings.Join(values, ", ")+"]")
			}
		}
		line := fmt.Sprintf("\n  - {tool: %s, args: {%s}}", step.Tool, strings.Join(args, ", "))
		if why := calls[i].Call.Error; why != "" {
			line += "  # fails: " + strings.Join(strings.Fields(why), " ")
		}
		steps = append(steps, line)
	}
	example.YAML = "steps:" + cmp.Or(strings.Join(steps, ""), " []")
	if p.reply != "" {
		example.YAML += "\nwords: " + quote(p.reply)
	}
	return example
}

// quoter writes values as a part would, since the part's next case has other names and numbers.
func (s *subject) quoter() func(string) string {
	roles := map[string]string{s.c.State.Domain: "domain"}
	for _, name := range slices.Sorted(maps.Keys(shippedWorkplace().Roles)) {
		if value, ok := s.valueOf(shippedWorkplace().Roles[name]); ok {
			roles[value] = name
		}
	}
	for _, p := range s.c.State.People {
		for _, name := range slices.Sorted(maps.Keys(shippedWorkplace().People)) {
			if shippedWorkplace().People[name].Title == p.Title {
				roles[p.Email], roles[p.Handle], roles[p.Name] = name+"_email", name+"_handle", name+"_name"
			}
		}
	}
	for _, r := range s.roles {
		roles[r.value] = r.name
	}
	delete(roles, "")
	longestFirst := slices.SortedFunc(maps.Keys(roles), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return func(value string) string {
		var pairs []string
		for _, known := range longestFirst {
			if codec.Mentions(value, known) {
				pairs = append(pairs, known, "{{"+roles[known]+"}}")
			}
		}
		if value = strings.NewReplacer(pairs...).Replace(value); plainScalar.MatchString(value) && !yamlWord.MatchString(value) {
			return value
		}
		return strconv.Quote(value)
	}
}

var (
	plainScalar = regexp.MustCompile(`^[A-Za-z/][\w./\-]*$`)
	yamlWord    = regexp.MustCompile(`(?i)^(null|true|false)$`)
)

var placeholder = regexp.MustCompile(`\{\{.*?\}\}`)

// valueOf returns a role's fixed value, or the one name in the state that a template such as "OP{{digits 10}}" can have given.
func (s *subject) valueOf(template string) (string, bool) {
	fixed := placeholder.Split(template, -1)
	if len(fixed) == 1 {
		return template, true
	}
	for i := range fixed {
		fixed[i] = regexp.QuoteMeta(fixed[i])
	}
	pattern := regexp.MustCompile("^" + strings.Join(fixed, `\w+`) + "$")
	names := distinct(slices.Concat(slices.Collect(maps.Values(s.words.names))...))
	if names = slices.DeleteFunc(names, func(name string) bool { return !pattern.MatchString(name) }); len(names) != 1 || strings.Join(fixed, "") == "" {
		return "", false
	}
	return names[0], true
}

type workplace struct {
	People map[string]struct{ Title string }
	Roles  map[string]string
}

// shippedWorkplace has the roles that every part may use. A case records only those in its verifier.
var shippedWorkplace = sync.OnceValue(func() (w workplace) {
	content, _ := data.FS.ReadFile("parts/workplace.yaml") // without it, values are shown as they are
	_ = yaml.Unmarshal(content, &w)
	return w
})
