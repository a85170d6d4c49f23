package main

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"vera/data"
	"vera/internal/problem"
)

type schemaListing struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema [NAME]",
		Short:   "List the JSON Schemas of Vera's files and outputs, or print one",
		Example: "  vera schema receipt > receipt.schema.json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			names := schemaNames()
			if len(args) == 0 {
				var listings []schemaListing
				for _, name := range names {
					listings = append(listings, schemaListing{name, gjson.GetBytes(schemaOf(name), "description").Str})
				}
				return list(a, listings, []string{"name", "about"}, func(l schemaListing) []any { return []any{l.Name, l.About} })
			}
			if !slices.Contains(names, args[0]) {
				return problem.Usage("there is no schema %q", args[0]).Cure("%ssee `vera schema`", problem.DidYouMean(args[0], names))
			}
			content := schemaOf(args[0])
			return a.result(json.RawMessage(content), func() error { return a.printf("%s", content) })
		},
	}
}

func schemaNames() (names []string) {
	files, _ := data.FS.ReadDir("schemas") // they are embedded
	for _, f := range files {
		names = append(names, strings.TrimSuffix(f.Name(), ".json"))
	}
	return names
}

func schemaOf(name string) []byte {
	content, _ := data.FS.ReadFile("schemas/" + name + ".json") // one of schemaNames
	return content
}
