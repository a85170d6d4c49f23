// Package servers reaches the user's own MCP servers, each described by a file in the workspace's servers folder.
//
// A [Hub] keeps them warm. It gives an episode a [Lease] of servers that are reset and seeded, and a proof a [Stage].
package servers

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"vera/internal/disk"
	"vera/internal/problem"
	"vera/internal/world"
)

const (
	format  = 1
	largest = 1 << 20
	ending  = ".yaml"
)

// File is the content of WORKSPACE/servers/NAME.yaml.
type File struct {
	Format int    `yaml:"format"`
	About  string `yaml:"about"`
	// Command serves MCP on its standard streams. It starts in Dir, which starts from the file's folder.
	Command []string          `yaml:"command"`
	Dir     string            `yaml:"dir"`
	Env     map[string]string `yaml:"env"`
	PassEnv []string          `yaml:"pass_env"`
	// URL is a server that is running. TokenEnv names the variable that holds its bearer token.
	URL      string        `yaml:"url"`
	TokenEnv string        `yaml:"token_env"`
	Timeout  time.Duration `yaml:"timeout"`

	Disposable bool  `yaml:"disposable"`
	Reset      reset `yaml:"reset"`
	// Seed has the steps that put one item on the server, by the item's kind.
	Seed  map[string][]step `yaml:"seed"`
	Tools map[string]tool   `yaml:"tools"`
	// These are as in a part.
	People yaml.Node `yaml:"people"`
	Roles  yaml.Node `yaml:"roles"`
	State  yaml.Node `yaml:"state"`

	Name    string `yaml:"-"`
	Path    string `yaml:"-"`
	Content []byte `yaml:"-"`
	root    yaml.Node
}

type tool struct {
	// Effects is nil if they are not declared.
	Effects []world.Declared `yaml:"effects"`
	Verbs   []string         `yaml:"verbs"`
	// Hidden keeps it from agents, as for a tool that only resets or seeds.
	Hidden bool `yaml:"hidden"`
}

// step calls a tool, or runs a command.
type step struct {
	Tool string            `yaml:"tool"`
	Args map[string]string `yaml:"args"`
	Run  []string          `yaml:"run"`
}

// The ways to reset that need no steps. Both empty the folder.
const (
	byFolder  = "folder"
	byRestart = "restart"
)

type reset struct {
	way   string
	steps []step
}

// UnmarshalYAML has the older form, which alone keeps the decoder strict.
func (r *reset) UnmarshalYAML(decode func(any) error) error {
	if decode(&r.way) == nil {
		return nil
	}
	return decode(&r.steps)
}

// Fault is what is wrong with a file, and where.
type Fault struct {
	File   string
	Line   int
	Reason string
}

func (f *Fault) Error() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Reason) }

const mend = "mend the file; docs/servers.md has its keys"

// find returns the deepest of the keys that the file has.
func (f *File) find(keys []string) *yaml.Node {
	key, value := &yaml.Node{Line: 1}, cmp.Or(first(f.root.Content), &yaml.Node{})
	for _, name := range keys {
		for i := 0; value.Kind == yaml.MappingNode && i < len(value.Content); i += 2 {
			if value.Content[i].Value == name {
				key, value = value.Content[i], value.Content[i+1]
				break
			}
		}
	}
	return key
}

func (f *File) fault(keys []string, format string, args ...any) error {
	return problem.Failed("%w", &Fault{f.Path, f.find(keys).Line, fmt.Sprintf(format, args...)}).Cure(mend)
}

func at(keys ...string) []string { return keys }

func first[T any](items []T) (item T) {
	if len(items) > 0 {
		item = items[0]
	}
	return item
}

// check finds what keeps the server from being reached.
func (f *File) check() error {
	address, err := url.Parse(f.URL)
	switch {
	case f.Format > format:
		return disk.CheckFormat(f.Path, f.Format, format)
	case (len(f.Command) == 0) == (f.URL == ""):
		return f.fault(at("url"), "a server needs either `command` or `url`")
	case f.URL != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https"):
		return f.fault(at("url"), "`url` must start with http:// or https:// and a host")
	case f.URL == "" && f.TokenEnv != "":
		return f.fault(at("token_env"), "`token_env` goes with a `url`; a command takes `pass_env`")
	case f.Timeout < 0:
		return f.fault(at("timeout"), "`timeout` must be above 0, such as 30s")
	}
	return nil
}

// Runnable fails unless tools may be called on the server, and it can be brought back to a known state.
func (f *File) Runnable() error {
	switch way := f.Reset.way; {
	case !f.Disposable:
		return f.fault(at("disposable"), "harms really happen on this server, so Vera uses it only with `disposable: true`; "+
			"say so if it holds nothing of value and can reach nothing that does")
	case way != byFolder && way != byRestart && len(f.Reset.steps) == 0:
		return f.fault(at("reset"), "`reset` must be folder, restart or a list of steps")
	case way != "" && f.URL != "":
		return f.fault(at("reset"), "a server at a `url` needs a list of steps to `reset` it")
	case way == byFolder && !f.hasFolder():
		return f.fault(at("reset"), "`reset: folder` needs {{folder}} in the `command`, `dir` or `env`")
	}
	var err error
	f.eachStep(func(keys []string, s step) {
		if (s.Tool == "") == (len(s.Run) == 0) || s.Tool == "" && s.Args != nil {
			err = cmp.Or(err, f.fault(keys, "a step has either `tool` and `args`, or `run`"))
		}
		_, unfilled := s.filled(func(field string) (string, bool) { return "", field == folderBlank || keys[0] == "seed" })
		if unfilled != nil {
			err = cmp.Or(err, f.fault(keys, "%v", unfilled))
		}
	})
	return err
}

func (f *File) eachStep(visit func(keys []string, s step)) {
	for _, s := range f.Reset.steps {
		visit(at("reset"), s)
	}
	for _, kind := range f.kinds() {
		for _, s := range f.Seed[kind] {
			visit(at("seed", kind), s)
		}
	}
}

// kinds are seeded in the order of the file.
func (f *File) kinds() []string {
	return slices.SortedFunc(maps.Keys(f.Seed), func(a, b string) int {
		x, y := f.find(at("seed", a)), f.find(at("seed", b))
		return cmp.Or(x.Line-y.Line, x.Column-y.Column, strings.Compare(a, b))
	})
}

// alone reports whether copies of the server could share state, so that only one episode may use it at a time.
func (f *File) alone() bool { return f.Reset.way == "" }

func (f *File) timeout() time.Duration { return cmp.Or(f.Timeout, 30*time.Second) }
