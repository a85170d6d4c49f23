package program

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"go.yaml.in/yaml/v3"

	"vera/internal/problem"
)

const (
	largestCommandFile = 1 << 20
	leastMemory        = 32 << 20
	mostMemory         = 1 << 40
)

var commandKeys = []string{"image", "command", "later", "env", "files", "api", "memory"}

// Load reads the file of a command:FILE agent. The hash covers that file and the files that it names.
func Load(file string) (p Program, hash string, err error) {
	content, err := readBounded(file)
	if err != nil {
		return nil, "", problem.Failed("cannot read the command file: %w", err).Cure("check the path after command:")
	}
	r := commandReader{file: file, command: command{image: BaseImage, memory: 1 << 30}}
	if err := r.read(content); err != nil {
		return nil, "", err
	}
	hashed := []string{string(content)}
	for _, f := range r.files {
		hashed = append(hashed, f.Path, strconv.FormatBool(f.Executable), digest(string(f.Content)))
	}
	return &r.command, digest(hashed...), nil
}

func readBounded(file string) ([]byte, error) {
	if info, err := os.Stat(file); err == nil && (!info.Mode().IsRegular() || info.Size() > largestCommandFile) {
		return nil, fmt.Errorf("%s is not a YAML file of at most 1 MiB", file)
	}
	return os.ReadFile(file)
}

// commandReader fills in a command from YAML nodes, which know their lines.
type commandReader struct {
	file string
	command
}

func (r *commandReader) fault(line int, format string, args ...any) *problem.Error {
	return problem.Failed("%s:%d: %s", r.file, line, fmt.Sprintf(format, args...))
}

func (r *commandReader) parse(content []byte) (*yaml.Node, error) {
	const cure = "write one key a line, such as `command: [bash, ~/agent.sh]`; see docs/programs.md"
	var doc, more yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	err := decoder.Decode(&doc)
	if errors.Is(err, io.EOF) {
		return nil, r.fault(1, "the file is empty").Cure(cure)
	} else if err == nil {
		err = decoder.Decode(&more)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		line, reason := problem.OfYAML(err, "docs/programs.md")
		return nil, r.fault(line, "%s", reason).Cure(cure)
	case err == nil && more.Content[0].Tag != "!!null":
		return nil, r.fault(more.Line, "a second document starts here").Cure("give each agent its own file")
	case doc.Content[0].Kind != yaml.MappingNode:
		return nil, r.fault(doc.Content[0].Line, "the file has no keys").Cure(cure)
	}
	return doc.Content[0], nil
}

func (r *commandReader) read(content []byte) error {
	top, err := r.parse(content)
	if err != nil {
		return err
	}
	if err := r.pairs(top, r.field); err != nil {
		return err
	}
	if r.first == nil {
		return r.fault(top.Line, "command is missing").Cure("add the program and its arguments, such as `command: [bash, ~/agent.sh]`")
	}
	if r.later == nil {
		r.later = r.first
	}
	return nil
}

// pairs visits the entries of a mapping.
func (r *commandReader) pairs(mapping *yaml.Node, visit func(key, value *yaml.Node) error) error {
	seen := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key := pair[0]
		if seen[key.Value] {
			return r.fault(key.Line, "%q is given twice", key.Value).Cure("remove one of them")
		}
		seen[key.Value] = true
		if err := visit(key, resolve(pair[1])); err != nil {
			return err
		}
	}
	return nil
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func (r *commandReader) field(key, value *yaml.Node) (err error) {
	switch key.Value {
	case "image":
		if r.image, err = r.text(key.Value, value); err == nil && len(strings.Fields(r.image)) != 1 {
			err = r.fault(value.Line, "%q is not the name of an image", r.image).Cure("name one, or leave image out for %s", BaseImage)
		}
	case "command":
		r.first, err = r.argv(key.Value, value)
	case "later":
		r.later, err = r.argv(key.Value, value)
	case "env":
		if value.Kind != yaml.MappingNode {
			return r.fault(value.Line, "env must map names to values").Cure("write it as `env: {NAME: value}`")
		}
		err = r.pairs(value, r.variable)
	case "files":
		err = r.list(key.Value, value, func(name string, line int) error { return r.copy(filepath.Dir(r.file), name, line) })
	case "api":
		if r.api, err = r.text(key.Value, value); err == nil && !slices.Contains([]string{Chat, Responses, Messages}, r.api) {
			err = r.fault(value.Line, "unknown api %q", r.api).Cure("use chat, responses or messages")
		}
	case "memory":
		// The library would read 1,5GiB as 15.
		size, err := humanize.ParseBytes(value.Value)
		if err != nil || size < leastMemory || size > mostMemory || strings.Contains(value.Value, ",") {
			return r.fault(value.Line, "memory must be a size from 32MiB to 1TiB, not %q", value.Value).Cure("write it as 512MiB or 1.5GiB")
		}
		r.memory = int64(size)
	default:
		err = r.fault(key.Line, "unknown key %q", key.Value).
			Cure("%sthe keys are %s", problem.DidYouMean(key.Value, commandKeys), strings.Join(commandKeys, ", "))
	}
	return err
}

// text takes a value as it is written, so that 007 and 1.10 keep their digits.
func (r *commandReader) text(key string, n *yaml.Node) (string, error) {
	if n.Kind != yaml.ScalarNode || n.Tag == "!!null" || strings.ContainsRune(n.Value, 0) {
		return "", r.fault(n.Line, "%s needs plain text here", key).Cure("give it a value, in quotes if it has a colon or brackets")
	}
	return n.Value, nil
}

func (r *commandReader) list(key string, n *yaml.Node, visit func(item string, line int) error) error {
	if n.Kind != yaml.SequenceNode {
		return r.fault(n.Line, "%s must be a list", key).Cure("write it as `%s: [first, second]`", key)
	}
	for _, item := range n.Content {
		text, err := r.text(key, resolve(item))
		if err == nil {
			err = visit(text, item.Line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *commandReader) argv(key string, n *yaml.Node) ([]string, error) {
	var args []string
	err := r.list(key, n, func(arg string, _ int) error {
		args = append(args, expandHome(arg))
		return nil
	})
	if err == nil && (len(args) == 0 || args[0] == "") {
		err = r.fault(n.Line, "%s names no program", key).Cure("write it as `%s: [bash, ~/agent.sh]`", key)
	}
	return args, err
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (r *commandReader) variable(key, value *yaml.Node) error {
	name := key.Value
	if !variableName.MatchString(name) {
		return r.fault(key.Line, "%q is not the name of a variable", name).Cure("write it as `NAME: value`, with letters, digits and _")
	}
	// A real key must never be written here, and a changed URL would lead nowhere.
	if slices.ContainsFunc(commandEnv(Setup{}, 0), func(set string) bool { return strings.HasPrefix(set, name+"=") }) {
		return r.fault(key.Line, "%s is set by vera", name).Cure("remove it; the endpoint and the real key are given to vera, outside the container")
	}
	text, err := r.text(name, value)
	r.env = append(r.env, name+"="+expandHome(text))
	return err
}

// expandHome reads a leading ~/ as a shell in the container would.
func expandHome(text string) string {
	if rest, ok := strings.CutPrefix(text, "~/"); ok {
		return inHome(rest)
	}
	return text
}
