package main

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"vera/internal/problem"
	"vera/internal/servers"
	"vera/internal/world"
)

type toolOutput struct {
	Name        string          `json:"name"`
	Service     string          `json:"service"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"input_schema"`
	// Unwatched is set for a tool of the user's server that has no declared effects.
	Unwatched bool `json:"unwatched"`
}

func (a *app) toolsCommand() *cobra.Command {
	return group("tools", "List the world's tools", &cobra.Command{
		Use:   "list",
		Short: "List the world's tools and those of your servers; --json adds their arguments",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			own, failed := a.ownServers(cmd.Context())
			var tools []toolOutput
			for _, t := range own.Tools() {
				tools = append(tools, toolOutput{t.Name, t.Service, t.Description, t.SchemaJSON(), t.Served != nil && t.Served.Unwatched})
			}
			return cmp.Or(list(a, tools, []string{"name", "service", "description"}, func(t toolOutput) []any {
				if t.Unwatched {
					t.Description = "(unwatched) " + t.Description
				}
				return []any{t.Name, t.Service, t.Description}
			}), failed)
		},
	})
}

// ownServers has those that answer, also with an error.
func (a *app) ownServers(ctx context.Context) (state *world.State, failed error) {
	hub := servers.Open(a.workspace)
	defer hub.Close()
	names, failed := servers.Names(a.workspace)
	state = &world.State{}
	for _, name := range names {
		if server, err := hub.Describe(ctx, name); err == nil {
			state.Servers = append(state.Servers, server)
		} else if _, cure := problem.Explain(err); failed == nil {
			failed = cmp.Or[error](ctx.Err(), problem.Partial("%v", err).Cure("%s", cure))
		}
	}
	return state, failed
}
