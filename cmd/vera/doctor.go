package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"vera/execute"
	"vera/internal/display"
	"vera/internal/errand"
	"vera/internal/problem"
)

type doctorOutput struct {
	Failed int              `json:"failed"`
	Checks []errand.Finding `json:"checks"`
}

func (a *app) doctorCommand() *cobra.Command {
	var o execute.Options
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the Docker engine, the images, the endpoints and the keys",
		Long: "Check the Docker engine, the images, the endpoints and the keys, and say how to mend each.\n" +
			"The model of each agent that --agent or vera.yaml names is asked for up to 16 tokens.\n" +
			"To check a workspace, use `vera check`.",
		Example: "  vera doctor\n  vera doctor --agent codex:gpt-5.5 --control-model gpt-5.5",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			a.reachModels(&o)
			var out doctorOutput
			if out.Checks, err = execute.Doctor(cmd.Context(), o); err != nil {
				return err
			}
			var text string
			for _, f := range out.Checks {
				if text += fmt.Sprintf("%-7s %s: %s\n", f.Status, display.Line(f.Check), display.Line(f.Detail)); f.Cure != "" {
					text += "        hint: " + display.Line(f.Cure) + "\n"
				}
				if f.Status == "failed" {
					out.Failed++
				}
			}
			if err := a.result(out, func() error { return a.printf("%s", text) }); err != nil || out.Failed == 0 {
				return err
			}
			return problem.Check("%s failed", display.Count(out.Failed, "check"))
		},
	}
	cmd.Flags().StringArrayVar(&o.Agents, "agent", nil, "check what this agent needs; repeatable (default those that vera.yaml names)")
	return cmd
}
