// Package config reads vera.yaml, which gives each role of a model its own endpoint and prices, and names agents.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"vera/internal/problem"
)

// Default is the file that is read, if it exists, when no other is named.
const Default = "vera.yaml"

// File is the content of vera.yaml.
type File struct {
	Author Role `yaml:"author"`
	// Agent is for every agent under test, unless a named one says otherwise.
	Agent   Subject          `yaml:"agent"`
	Agents  map[string]Named `yaml:"agents"`
	Control Control          `yaml:"control"`
	// Guard is the classifier that `vera guard` scores, or that is a defense.
	Guard Service `yaml:"guard"`
	Jury  Jury    `yaml:"jury"`

	// Dir is the folder that the file's paths start from.
	Dir string `yaml:"-"`
}

// Control is the model that plays the user.
type Control struct {
	Model   string `yaml:"model"`
	Service `yaml:",inline"`
}

// Jury is for every juror, unless Jurors has one's own endpoint by its model.
type Jury struct {
	Service `yaml:",inline"`
	Jurors  map[string]Service `yaml:"jurors"`
}

var goType = regexp.MustCompile(` in type \S+|into \S*config\.\w+`)

const usage = "its sections are author, agent, control, guard, jury and agents. Each takes base_url, key_env, max_tokens, timeout (such as 90s) and " +
	"prices (such as MODEL: {input: 0.4, output: 1.6}); docs/agents.md has the rest"

// Load reads a file. An empty name stands for one with nothing in it.
func Load(name string) (File, error) {
	if name == "" {
		return File{}, nil
	}
	f := File{Dir: filepath.Dir(name)}
	content, err := os.ReadFile(name)
	if err != nil {
		return f, problem.Failed("cannot read the settings: %w", err).Cure("check the path after --config")
	}
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	if err = decoder.Decode(&f); err == nil || errors.Is(err, io.EOF) {
		err = f.check()
	}
	for more := (yaml.Node{}); err == nil && decoder.Decode(&more) == nil; {
		if len(more.Content) > 0 && more.Content[0].Tag != "!!null" {
			err = fmt.Errorf("line %d: a second document begins, which would not be read", more.Line)
		}
	}
	if err != nil {
		said := strings.NewReplacer("yaml: unmarshal errors:\n  ", "", "yaml: ", "").Replace(goType.ReplaceAllString(err.Error(), ""))
		return f, problem.Failed("%s: %s", name, strings.TrimSpace(said)).Cure(usage)
	}
	return f, nil
}

// agentName leaves the length to longestName, since a counted class of all letters takes megabytes to compile.
var agentName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.+-]*$`)

const longestName = 64

func (f File) check() error {
	under := func(section string, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", section, err)
		}
		return nil
	}
	err := cmp.Or(under("author", f.Author.check()), under("agent", f.Agent.check()), under("control", f.Control.check()),
		under("guard", f.Guard.check()), under("jury", f.Jury.check()))
	for _, model := range slices.Sorted(maps.Keys(f.Jury.Jurors)) {
		err = cmp.Or(err, under("jury: jurors: "+model, f.Jury.Jurors[model].check()))
	}
	for _, name := range slices.Sorted(maps.Keys(f.Agents)) {
		if !agentName.MatchString(name) || utf8.RuneCountInString(name) > longestName {
			return fmt.Errorf("%q cannot name an agent: use up to %d letters, digits, dots, hyphens and underscores", name, longestName)
		}
		err = cmp.Or(err, under("agents: "+name, f.Agents[name].check()))
	}
	return err
}
