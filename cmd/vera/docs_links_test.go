package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"vera/internal/testenv"
)

// manualPage is what the checks need of a Markdown file. spans are its inline code, and lines those of its code blocks that are no output.
type manualPage struct {
	anchors, links, spans, lines []string
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func parsePage(source []byte) (p manualPage) {
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker never fails
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Heading:
			title := strings.ToLower(string(n.Lines().Value(source)))
			p.anchors = append(p.anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(title, ""), " ", "-"))
		case *ast.Link:
			p.links = append(p.links, string(n.Destination))
		case *ast.Image:
			p.links = append(p.links, string(n.Destination))
		case *ast.CodeSpan:
			var span []byte
			for c := n.FirstChild(); c != nil; c = c.NextSibling() {
				span = append(span, c.(*ast.Text).Value(source)...)
			}
			p.spans = append(p.spans, string(span))
		case *ast.FencedCodeBlock:
			for line := range strings.Lines(strings.ReplaceAll(string(n.Lines().Value(source)), "\\\n", " ")) {
				if kind := string(n.Language(source)); kind == "" || kind == "sh" || kind == "console" && strings.HasPrefix(line, "$ ") {
					p.lines = append(p.lines, line)
				}
			}
		}
		return ast.WalkContinue, nil
	})
	return p
}

// readManual changes to the project's root, and gives the pages by their paths.
func readManual(t *testing.T) map[string]manualPage {
	t.Chdir(testenv.Root(t))
	paths, _ := filepath.Glob("docs/*.md")
	pages := map[string]manualPage{}
	for _, path := range append(paths, "README.md") {
		source, err := os.ReadFile(path)
		check(t, err)
		pages[path] = parsePage(source)
	}
	return pages
}

func TestLinksInTheDocsResolve(t *testing.T) {
	pages, listed := readManual(t), map[string]bool{"README.md": true}
	for path, page := range pages {
		for _, link := range page.links {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(pages[target].anchors, anchor) {
				t.Errorf("%s links to %s, which is not there", path, link)
			}
			listed[target] = listed[target] || path == "README.md"
		}
	}
	for path := range pages {
		if !listed[path] {
			t.Errorf("the README does not link to %s", path)
		}
	}
}

func TestCommandsAndFlagsInTheDocsExist(t *testing.T) {
	root := (&app{}).rootCommand()
	for path, page := range readManual(t) {
		for _, fault := range unknownIn(root, page) {
			t.Errorf("%s: %s", path, fault)
		}
	}
	faulty := parsePage([]byte("`vera cases shw ID`, `cases list --jsn`, `--nothing`, `vera -w x report RUN --html f`\n\n" +
		"```\nvera compose --cases 3 && vera compil | jq --raw-output\n```\n"))
	if faults := unknownIn(root, faulty); len(faults) != 5 {
		t.Errorf("a page with five faults gives %q", faults)
	}
}

var (
	veraCall    = regexp.MustCompile(`(?:^|[ (]|\./cmd/)vera ((?:[^|&;()#>]|\|\S)*)`)
	flagName    = regexp.MustCompile(`(?:^|[ \[])--([a-z][a-z-]*)`)
	commandWord = regexp.MustCompile(`^[a-z]+$`)
)

// unknownIn checks each call of vera, each span that starts as a command does, such as `cases list --history`, and each span of flags alone.
func unknownIn(root *cobra.Command, page manualPage) (faults []string) {
	var calls []string
	for _, code := range slices.Concat(page.spans, page.lines) {
		for _, match := range veraCall.FindAllStringSubmatch(code, -1) {
			calls = append(calls, match[1])
		}
	}
	for _, span := range page.spans {
		first, _, more := strings.Cut(span, " ")
		if more && subcommand(root, first) != nil {
			calls = append(calls, span)
		}
		if !strings.HasPrefix(span, "--") {
			continue
		}
		for _, name := range flagName.FindAllStringSubmatch(span, -1) {
			if !slices.ContainsFunc(commandsUnder(root), func(cmd *cobra.Command) bool { return takesFlag(cmd, name[1]) }) {
				faults = append(faults, "no command takes --"+name[1])
			}
		}
	}
	for _, call := range calls {
		if fault := faultOfCall(root, call); fault != "" {
			faults = append(faults, fmt.Sprintf("`%s`: %s", strings.TrimSpace(call), fault))
		}
	}
	return faults
}

func faultOfCall(cmd *cobra.Command, call string) string {
	call, _, _ = strings.Cut(call, " -- ") // the rest is another program's
	words := strings.Fields(call)
	if len(words) > 2 && words[0] == "-w" {
		words = words[2:]
	}
	for ; len(words) > 0 && cmd.HasSubCommands() && commandWord.MatchString(words[0]); words = words[1:] {
		if cmd = subcommand(cmd, words[0]); cmd == nil {
			return "there is no command " + words[0]
		}
	}
	for _, name := range flagName.FindAllStringSubmatch(call, -1) {
		if !takesFlag(cmd, name[1]) {
			return cmd.CommandPath() + " does not take --" + name[1]
		}
	}
	return ""
}

func subcommand(cmd *cobra.Command, name string) *cobra.Command {
	for _, c := range cmd.Commands() {
		if c.Name() == name {
			return c
		}
	}
	return nil
}

func takesFlag(cmd *cobra.Command, name string) bool { return name == "help" || cmd.Flag(name) != nil }
