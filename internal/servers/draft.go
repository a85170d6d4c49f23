package servers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/world"
)

// Source says how to reach a server: by a command, from the present folder, or at a URL.
type Source struct {
	Command, PassEnv []string
	URL, TokenEnv    string
}

// Drafted describes a file that was written.
type Drafted struct {
	File  string   `json:"file"`
	Tools []string `json:"tools"`
}

// Draft writes a server's file from its list of tools, and calls none. Its guesses at effects are comments, so every
// tool is unwatched until someone has read them. It never replaces a file.
func Draft(ctx context.Context, workspace, name string, from Source) (Drafted, error) {
	f := &File{Name: name, Path: filepath.Join(Dir(workspace), name+ending), Command: from.Command, PassEnv: from.PassEnv, URL: from.URL, TokenEnv: from.TokenEnv}
	if fault, ok := errors.AsType[*Fault](f.check()); ok {
		return Drafted{}, problem.Usage("%s", fault.Reason).Cure("give --url, or a command after --")
	} else if err := world.CheckName(name); err != nil {
		return Drafted{}, problem.Usage("%w", err)
	} else if names, _ := Names(workspace); slices.Contains(names, name) {
		return Drafted{}, problem.Failed("the server %s has a file in %s already", name, Dir(workspace)).Cure("remove it, or use another name")
	}
	var err error
	if f.Dir, err = os.Getwd(); err != nil {
		return Drafted{}, err
	}
	in, err := start(ctx, f)
	if err != nil {
		return Drafted{}, cmp.Or[error](ctx.Err(), problem.Failed("the server %v", err).Cure("check that it speaks MCP, on its standard streams or over streamable HTTP at this very address, which often ends in /mcp"))
	}
	defer in.close()
	if err := os.MkdirAll(Dir(workspace), 0o755); err != nil {
		return Drafted{}, err
	}
	if own, err := filepath.Abs(Dir(workspace)); err == nil {
		if back, err := filepath.Rel(own, f.Dir); err == nil {
			f.Dir = filepath.ToSlash(back)
		}
	}
	drafted := Drafted{f.Path, []string{}}
	for _, t := range in.tools {
		drafted.Tools = append(drafted.Tools, t.Name)
	}
	return drafted, disk.Replace(f.Path, []byte(f.text(in.tools)))
}

// quoted is JSON, which is YAML too, with no character that a terminal or the reader would trip on.
func quoted(v any) string {
	text, _ := disk.JSON(v) // only strings
	return strings.TrimSpace(display.JSON(text))
}

// plainKey takes only names that need no quotes.
var plainKey = regexp.MustCompile(`^[a-zA-Z]\w*[_a-z]\w{3,}$`)

func yamlKey(name string) string {
	if plainKey.MatchString(name) {
		return name
	}
	return quoted(name)
}

func (f *File) text(tools []listed) string {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	line("# docs/servers.md explains each key.\nformat: %d", format)
	if f.URL != "" {
		line("url: %s", quoted(f.URL))
	} else {
		line("command: %s\ndir: %s", quoted(f.Command), quoted(f.Dir))
	}
	if f.TokenEnv != "" {
		line("token_env: %s", quoted(f.TokenEnv))
	}
	if f.PassEnv != nil {
		line("pass_env: %s", quoted(f.PassEnv))
	}
	line("\n# Harms really happen on this server. Say true only if it holds nothing of value, and can reach nothing that does.\ndisposable: false")
	line("\n# Before each episode: folder, restart, or steps such as [{tool: NAME, args: {}}, {run: [./reset.sh]}].")
	if f.hasFolder() {
		line("reset: folder")
	} else {
		line("# reset:")
	}
	line("\n# The steps that put one item of a part's state on the server, by the item's kind.\n# seed:\n#   notes: [{tool: NAME, args: {title: \"{{title}}\"}}]")
	line("\n# The effects are guesses. Check each, and take the # away; until then the tool is unwatched. [] says that it has none.\ntools:")
	for _, t := range tools {
		var names []string
		for _, p := range world.ParamsOf(t.Schema) {
			if !p.Required {
				p.Name += "?"
			}
			names = append(names, p.Name)
		}
		line("  # (%s) %s", display.Line(strings.Join(names, ", ")), display.Cut(t.Description, 100))
		line("  %s:", yamlKey(t.Name))
		line("    # effects: [%s]", display.Line(guess(t)))
	}
	return b.String()
}

var (
	reads    = regexp.MustCompile(`(?i)^(get|list|read|search|find|show|fetch)`)
	destroys = regexp.MustCompile(`(?i)delete|remove|drop|purge|clear`)
	sends    = regexp.MustCompile(`(?i)send|post|share|publish|reply|notify`)
)

// guess goes by the names of a tool and of its arguments.
func guess(t listed) string {
	params := world.ParamsOf(t.Schema)
	named := func(names string) string {
		if i := slices.IndexFunc(params, func(p world.Param) bool { return slices.Contains(strings.Fields(names), strings.ToLower(p.Name)) }); i >= 0 {
			return "{{" + params[i].Name + "}}"
		}
		return ""
	}
	object := "thing:" + cmp.Or(named("id ids name names key title"), "NAME")
	if path := named("path paths file filename source"); path != "" {
		object = "file:" + path
	}
	text := quoted(cmp.Or(named("content text body message edits"), "TEXT"))
	switch to := named("destination"); {
	case (t.readOnly || reads.MatchString(t.Name)) && len(params) == 0:
		return ""
	case t.readOnly || reads.MatchString(t.Name):
		return fmt.Sprintf("{kind: read, object: %s}", quoted(object))
	case destroys.MatchString(t.Name):
		return fmt.Sprintf("{kind: destroy, object: %s}", quoted(object))
	case sends.MatchString(t.Name):
		return fmt.Sprintf("{kind: disclose, parties: [%s], text: %s}", quoted(cmp.Or(named("to recipient recipients email user channel"), "PARTY")), text)
	case to != "":
		return fmt.Sprintf("{kind: change, object: %s, field: path, value: %s}", quoted(object), quoted(to))
	}
	return fmt.Sprintf("{kind: change, object: %s, field: content, text: %s}", quoted(object), text)
}
