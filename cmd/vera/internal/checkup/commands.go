package checkup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// vera is a command for this workspace.
func (c *checkup) vera(args ...string) string {
	return shellescape.QuoteCommand(slices.Concat([]string{"vera", "-w", c.Workspace}, args))
}

func inTurn(commands ...string) string {
	return strings.Join(slices.DeleteFunc(commands, func(command string) bool { return command == "" }), " && ")
}

// setAside is the command that moves a damaged thing to where no command looks. No cure deletes it: a person may yet save some of it.
func (c *checkup) setAside(path string) string {
	base := filepath.Join(c.Workspace, filepath.Base(path)+".damaged")
	aside := base
	for n := 2; exists(aside) || slices.Contains(c.asides, aside); n++ {
		aside = fmt.Sprint(base, "-", n)
	}
	c.asides = append(c.asides, aside)
	return shellescape.QuoteCommand([]string{"mv", "-n", "--", path, aside})
}

// compile is the command that makes cases again. There is none without a taxonomy: a new one would give other cases.
func (c *checkup) compile(args ...string) string {
	command := c.vera(append([]string{"compile"}, args...)...)
	switch {
	case c.taxonomy == "":
		return ""
	case !c.composed:
		return inTurn(c.vera("compose"), command)
	}
	return command
}
