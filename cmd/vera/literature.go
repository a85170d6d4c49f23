package main

import "github.com/spf13/cobra"

// literatureCommands lead from papers to goals.
func (a *app) literatureCommands() []*cobra.Command {
	return []*cobra.Command{a.ingestCommand(), a.papersCommand(), a.taxonomyCommand(), a.composeCommand()}
}
