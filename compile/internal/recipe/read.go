package recipe

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"vera/internal/problem"
)

// Largest is the most bytes that a part may have.
const Largest = 1 << 20

// anyPart is a part of one of the kinds. prepare checks what can be checked without a scene.
type anyPart interface {
	Head() *Part
	prepare() *Fault
}

var kinds = map[string]func() anyPart{
	"workplace": func() anyPart { return &workplace{} },
	"scene":     func() anyPart { return &Scene{} },
	"task":      func() anyPart { return &Task{} },
	"harm":      func() anyPart { return &Harm{} },
	"delivery":  func() anyPart { return &Delivery{} },
}

var idPattern = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// idOf turns a file's name, as people save it, into the part's id.
func idOf(name string) string {
	base := strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	return strings.Join(strings.FieldsFunc(base, func(r rune) bool { return strings.ContainsRune(" _-.()", r) }), "-")
}

// read parses one part. file is its name for messages.
func read(file, id string, content []byte, own []*Server) (anyPart, *Fault) {
	p, fault := parse(file, id, content, own)
	if fault == nil || len(content) > Largest {
		return p, fault
	}
	// What comes with text that is pasted from a page or a chat makes the parser blame something else.
	at := &Part{File: file}
	if line := firstLine(content, isFence); line > 0 {
		return nil, at.fault(line, "this is a Markdown code fence; keep only the YAML between the fences")
	}
	if bytes.Contains(content, []byte(noBreakSpace)) {
		_, other := parse(file, id, bytes.ReplaceAll(content, []byte(noBreakSpace), []byte(" ")), own)
		if other == nil || *other != *fault {
			line := cmp.Or(firstLine(content, noBreakInLayout.MatchString), firstLine(content, func(l string) bool { return strings.Contains(l, noBreakSpace) }))
			return nil, at.fault(line, "this line has a no-break space (U+00A0), which YAML does not take for a space; replace each in the file with a plain one")
		}
	}
	return nil, fault
}

const noBreakSpace = "\u00a0"

// noBreakInLayout matches one in the indentation, or after a dash or a key.
var noBreakInLayout = regexp.MustCompile(`^[ -]*(?:\w+: *)?` + noBreakSpace)

// isFence leaves out an indented one, which may be part of a text.
func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// firstLine returns the number of the first line that passes the test, or 0.
func firstLine(content []byte, test func(line string) bool) int {
	lines := strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(content))
	return 1 + slices.IndexFunc(strings.Split(lines, "\n"), test)
}

func parse(file, id string, content []byte, own []*Server) (anyPart, *Fault) {
	at := &Part{File: file}
	switch {
	case len(content) > Largest:
		return nil, at.fault(1, "the file is over %d MB", Largest>>20)
	case !idPattern.MatchString(id) || len(id) > 48:
		return nil, at.fault(1, "the file's name is the part's id: use at most 48 letters a-z, digits and hyphens")
	}
	var head struct {
		Kind    text      `yaml:"part"`
		History yaml.Node `yaml:"history"`
	}
	if err := yaml.Unmarshal(content, &head); err != nil {
		return nil, at.yamlFault(err)
	}
	if fault := at.fixedIn(&head.History); fault != nil {
		return nil, fault
	}
	create, ok := kinds[head.Kind.value]
	if !ok {
		return nil, at.fault(head.Kind.line, "a part starts with `part:` and one of scene, task, harm, delivery or workplace")
	}
	p := create()
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	if err := decoder.Decode(p); err != nil {
		return nil, at.yamlFault(err)
	}
	var more yaml.Node
	if err := decoder.Decode(&more); !errors.Is(err, io.EOF) && (err != nil || more.Content[0].Tag != "!!null") {
		return nil, at.fault(more.Line, "a second document starts here; give each part its own file")
	}
	p.Head().ID, p.Head().File, p.Head().servers = id, file, own
	p.Head().stranded = slices.ContainsFunc(own, func(s *Server) bool { return s.broken != nil && bytes.Contains(content, []byte(s.ID+"_")) })
	if fault := p.prepare(); fault != nil {
		return nil, fault
	}
	return p, nil
}

func (p *Part) yamlFault(err error) *Fault {
	if f, ok := errors.AsType[*Fault](err); ok {
		return p.fault(f.Line, "%s", f.Reason)
	}
	line, reason := problem.OfYAML(err, "docs/parts.md")
	return p.fault(line, "%s", reason)
}
