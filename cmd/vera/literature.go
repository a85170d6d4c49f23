package main

import "github.com/spf13/cobra"

// literatureCommands lead from papers to goals.
func (a *app) literatureCommands() []*cobra.Command {
	return nil
}
