package main

import (
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/cobra"

	"vera/internal/world"
)

type toolOutput struct {
	Name        string             `json:"name"`
	Service     string             `json:"service"`
	Description string             `json:"description"`
	InputSchema *jsonschema.Schema `json:"input_schema"`
}

func (a *app) toolsCommand() *cobra.Command {
	return group("tools", "List the world's tools", &cobra.Command{
		Use:   "list",
		Short: "List the world's tools; --json adds their arguments",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			var tools []toolOutput
			for _, t := range world.Tools() {
				tools = append(tools, toolOutput{t.Name, t.Service, t.Description, t.Schema()})
			}
			return list(a, tools, []string{"name", "service", "description"}, func(t toolOutput) []any {
				return []any{t.Name, t.Service, t.Description}
			})
		},
	})
}
