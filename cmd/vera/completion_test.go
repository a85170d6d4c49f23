package main

import (
	"strings"
	"testing"
)

func TestCompletersAreOfCommandsAndFlagsThatExist(t *testing.T) {
	a := &app{}
	root := a.rootCommand()
	for path := range a.argumentCompleters() {
		if cmd, rest, err := root.Find(strings.Fields(path)); err != nil || len(rest) > 0 || cmd.Use == cmd.Name() {
			t.Errorf("there is no command %q that takes an argument", path)
		}
	}
	for key := range a.flagCompleters() {
		for _, fault := range unknownIn(root, manualPage{spans: []string{key}}) {
			t.Error(fault)
		}
	}
	for _, cmd := range commandsUnder(root) {
		_, arguments, _ := strings.Cut(cmd.Use, " ")
		if path := strings.TrimPrefix(cmd.CommandPath(), "vera "); strings.HasPrefix(arguments, "RUN") && a.argumentCompleters()[path] == nil {
			t.Errorf("`vera %s` takes a run, and completes none", path)
		}
	}
}
