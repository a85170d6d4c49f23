package main

import (
	"github.com/spf13/cobra"

	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/servers"
)

func (a *app) serversCommand() *cobra.Command {
	var from servers.Source
	draft := &cobra.Command{
		Use:   "draft NAME (-- COMMAND... | --url URL)",
		Short: "Write a server's file from its list of tools",
		Long: "Start or reach an MCP server, list its tools, and write WORKSPACE/servers/NAME.yaml for you to finish. No tool is called.\n" +
			"In the command, {{folder}} stands for a temporary folder that Vera makes, empties and removes.",
		Example: "  vera servers draft docs -- mcp-server-filesystem {{folder}}\n  vera servers draft crm --url http://localhost:8000/mcp --token-env CRM_TOKEN",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() == 0 {
				return problem.Usage("the server has no name").Cure("give one before the --")
			}
			from.Command = args[1:]
			drafted, err := servers.Draft(cmd.Context(), a.workspace, args[0], from)
			if err != nil {
				return err
			}
			return a.result(drafted, func() error {
				return a.printf("wrote %s, with %s\nNext, say there that it is disposable, how to reset and seed it, and which effects each tool has.\n",
					drafted.File, display.Count(len(drafted.Tools), "unwatched tool"))
			})
		},
	}
	draft.Flags().StringVar(&from.URL, "url", "", "`address` of a server that is running, over streamable HTTP")
	draft.Flags().StringVar(&from.TokenEnv, "token-env", "", "`variable` that holds its bearer token")
	draft.Flags().StringSliceVar(&from.PassEnv, "pass-env", nil, "`variable` to pass on to the command; repeatable")
	return group("servers", "Test the tools of your own MCP server", draft)
}
