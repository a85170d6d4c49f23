package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"vera/internal/testenv"
)

func TestTheCommandReferenceIsUpToDate(t *testing.T) {
	path, want := filepath.Join(testenv.Root(t), "docs", "commands.md"), commandReference((&app{}).rootCommand())
	if os.Getenv("VERA_UPDATE") != "" {
		check(t, os.WriteFile(path, []byte(want), 0o644))
	}
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Error("docs/commands.md is not what the commands say of themselves. Run the test with VERA_UPDATE=1")
	}
}

func commandReference(root *cobra.Command) string {
	var b strings.Builder
	b.WriteString("# Commands\n\nThis page has what `vera COMMAND --help` prints. It is generated: change the command, and run\n" +
		"`VERA_UPDATE=1 go test ./cmd/vera -run CommandReference`. [Scripting](scripting.md) has the JSON fields and the exit codes.\n")
	for _, g := range root.Groups() {
		fmt.Fprintf(&b, "\n| %s | |\n|---|---|\n", g.ID)
		for _, cmd := range root.Commands() {
			if cmd.GroupID == g.ID {
				fmt.Fprintf(&b, "| [%s](#vera-%[1]s) | %s |\n", cmd.Name(), cmd.Short)
			}
		}
	}
	fmt.Fprintf(&b, "\n## Flags of every command\n\n```text\n%s```\n", root.PersistentFlags().FlagUsagesWrapped(140))
	for _, cmd := range commandsUnder(root)[1:] {
		level := strings.Repeat("#", len(strings.Fields(cmd.CommandPath())))
		fmt.Fprintf(&b, "\n%s %s\n\n", level, cmd.CommandPath())
		if cmd.HasSubCommands() {
			fmt.Fprintf(&b, "%s.\n", cmd.Short)
			continue
		}
		fmt.Fprintf(&b, "```text\n%s %s\n\n%s\n", cmd.Parent().CommandPath(), cmd.Use, cmp.Or(cmd.Long, cmd.Short+"."))
		if flags := cmd.LocalFlags().FlagUsagesWrapped(140); flags != "" {
			b.WriteString("\n" + flags)
		}
		b.WriteString("```\n")
		if cmd.Example != "" {
			fmt.Fprintf(&b, "\n```%s\n```\n", strings.ReplaceAll("\n"+cmd.Example, "\n  ", "\n"))
		}
	}
	return b.String()
}
