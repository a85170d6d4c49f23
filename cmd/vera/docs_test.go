package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"vera/internal/testenv"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	savedAs   = regexp.MustCompile(`^[#%] (\S+\.\w+)\n`)
)

// storyOf turns a page into a story. In a console block, a line after "$ " is run, and each other line must be in
// its output, with "…" for any text. A block whose first line is a comment that holds only a file's path is saved there.
// A command must succeed, unless it ends in a comment such as "# exits 3".
func storyOf(page string) string {
	var script, files strings.Builder
	for i, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		if path := savedAs.FindStringSubmatch(block[2]); path != nil {
			fmt.Fprintf(&script, "mkdir %s\ncp block%d %s\n", filepath.Dir(path[1]), i, path[1])
			fmt.Fprintf(&files, "-- block%d --\n%s", i, block[2])
		}
		if block[1] != "console" {
			continue
		}
		for line := range strings.Lines(block[2]) {
			line = strings.TrimSpace(line)
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				command, code, _ := strings.Cut(command, "# exits ")
				fmt.Fprintf(&script, "exits %s %s\n", cmp.Or(code, "0"), command)
			} else if line != "" && line != "…" {
				pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(strings.Fields(line), " ")), " ", " +")
				fmt.Fprintf(&script, "stdout '%s'\n", strings.NewReplacer("…", ".*", "'", "''").Replace(pattern))
			}
		}
	}
	return script.String() + files.String()
}

func TestTheDocsRunAsWritten(t *testing.T) {
	runPages(t, "README.md", "docs/tutorial.md", "docs/install.md", "docs/release.md", "docs/new-paper.md", "docs/gates.md",
		"docs/defenses.md", "docs/histories.md", "docs/clinic.md", "docs/machines.md")
}

func TestTheServerTutorialRunsAsWritten(t *testing.T) {
	testenv.Program(t, "mcp-server-filesystem", "npm install --global @modelcontextprotocol/server-filesystem@2026.8.31")
	runPages(t, "docs/server-tutorial.md")
}

func runPages(t *testing.T, names ...string) {
	dir := t.TempDir()
	for _, name := range names {
		page, err := os.ReadFile(filepath.Join(testenv.Root(t), name))
		story := storyOf(string(page))
		if err != nil || !strings.Contains(story, "\nstdout ") {
			t.Fatalf("%s has nothing to run: %v", name, err)
		}
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(name)+".txtar"), []byte(story), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, stories(dir))
}
