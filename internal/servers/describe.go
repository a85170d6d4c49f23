package servers

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"vera/internal/disk"
	"vera/internal/problem"
	"vera/internal/world"
)

// listed is a tool as the server tells of it. readOnly is only its own claim.
type listed struct {
	world.ServerTool
	readOnly bool
}

const mostTools = 500

// list asks for the tools, which also shows that the server is alive.
func (in *instance) list(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, in.file.timeout())
	defer cancel()
	in.tools = nil
	for t, err := range in.session.Tools(ctx, nil) {
		if err != nil {
			return fmt.Errorf("it does not list its tools: %w", in.late(err))
		} else if len(in.tools) == mostTools {
			return fmt.Errorf("it lists more than %d tools", mostTools)
		}
		schema, _ := disk.JSON(t.InputSchema) // it was read from JSON
		in.tools = append(in.tools, listed{
			world.ServerTool{Name: t.Name, Description: in.outward(t.Description), Schema: recode(schema, in.outward)},
			cmp.Or(t.Annotations, &mcp.ToolAnnotations{}).ReadOnlyHint,
		})
	}
	slices.SortStableFunc(in.tools, func(a, b listed) int { return strings.Compare(a.Name, b.Name) })
	return nil
}

func (in *instance) listed(name string) listed {
	return first(slices.DeleteFunc(slices.Clone(in.tools), func(t listed) bool { return t.Name != name }))
}

// describe joins what the server lists with what its file declares.
func (in *instance) describe() (world.Server, error) {
	f := in.file
	info := cmp.Or(in.session.InitializeResult().ServerInfo, &mcp.Implementation{})
	s := world.Server{Name: f.Name, Program: strings.TrimSpace(info.Name + " " + info.Version), Folder: f.knownFolder()}
	var names []string
	for _, t := range in.tools {
		declared := f.Tools[t.Name]
		t.Verbs, t.Effects, t.Hidden, t.Unwatched = declared.Verbs, declared.Effects, declared.Hidden, declared.Effects == nil && !declared.Hidden
		names, s.Tools = append(names, t.Name), append(s.Tools, t.ServerTool)
	}
	s.Tools = slices.DeleteFunc(slices.Clone(s.Tools), func(t world.ServerTool) bool { return t.Hidden && !s.LooksWith(t.Name) })
	var err error
	needs := func(keys []string, name string) {
		if !slices.Contains(names, name) {
			err = cmp.Or(err, f.fault(keys, "the server has no tool %q; %sit has %s", name, problem.DidYouMean(name, names), strings.Join(names, ", ")))
		}
	}
	check := func(keys []string, fault error) {
		if fault != nil {
			err = cmp.Or(err, f.fault(keys, "%v", fault))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.Tools)) {
		needs(at("tools", name), name)
	}
	f.eachStep(func(keys []string, s step) {
		if s.Tool != "" {
			needs(keys, s.Tool)
			check(keys, world.CheckArgs(s.Tool, in.listed(s.Tool).Schema, s.Args))
		}
	})
	for _, t := range s.Tools {
		for _, d := range t.Effects {
			check(at("tools", t.Name, "effects"), s.Check(&t, d))
		}
	}
	check(at("tools"), s.CheckAll())
	return s, err
}

// matches fails if the server or its file is not as it was when a case was proven.
func (in *instance) matches(proven world.Server) error {
	now, err := in.describe()
	if err != nil {
		return fmt.Errorf("does not fit its file: %w", err)
	}
	forms := func(s world.Server) map[string]string {
		byName := map[string]string{}
		for _, t := range s.Tools {
			form, _ := disk.JSON(t)
			byName[t.Name] = string(form)
		}
		return byName
	}
	was, is := forms(proven), forms(now)
	for _, name := range slices.Sorted(maps.Keys(forms(world.Server{Tools: slices.Concat(proven.Tools, now.Tools)}))) {
		if was[name] != is[name] {
			return fmt.Errorf("is not as in the case: the tool %q or its effects have changed; run `vera compile`", name)
		}
	}
	if now.Program != proven.Program || now.Folder != proven.Folder {
		return fmt.Errorf("is not as in the case: it is %q and was %q, or its folder has changed; run `vera compile`", now.Program, proven.Program)
	}
	return nil
}
