package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"vera/execute"
	"vera/internal/display"
	"vera/internal/errand"
)

func (a *app) sandboxCommand() *cobra.Command {
	var o errand.BuildOptions
	build := &cobra.Command{
		Use:   "build [PROGRAM]...",
		Short: "Build the images of base, codex, claude-code, openclaw, hermes, mailpit and gitea, or of those named",
		Long: "Build the images in which agent programs and real servers run, from pinned versions. The programs are base (for command:FILE),\n" +
			"codex, claude-code, openclaw and hermes, and mailpit and gitea (for --backend real). With none named, it builds all.",
		Example: "  vera sandbox build codex claude-code\n  vera sandbox build base --base python:3.13-slim",
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Programs, o.Log = args, plainWriter{a}
			images, err := execute.Build(cmd.Context(), o)
			if err != nil {
				for _, image := range images {
					a.warn("built %s", image.Tag)
				}
				return err
			}
			return a.result(struct {
				Images []errand.Image `json:"images"`
			}{images}, func() (err error) {
				for _, image := range images {
					err = cmp.Or(err, a.printf("built %s\n", image.Tag))
				}
				return err
			})
		},
	}
	build.Flags().StringVar(&o.Base, "base", "", "`image` to start from, which is pulled if the engine lacks it (default Debian's)")
	build.Flags().StringVar(&o.Relay, "relay", "", "`file` of a compiled relay, on a machine without Go")
	return group("sandbox", "Build the containers' images", build)
}

// plainWriter passes another program's output to standard error as text.
type plainWriter struct{ *app }

func (w plainWriter) Write(p []byte) (int, error) {
	_, err := w.stderr.Write([]byte(display.Text(string(p))))
	return len(p), err
}
