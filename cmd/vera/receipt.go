package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/receipt"
	"vera/internal/runs"
)

func (a *app) receiptCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "receipt RUN EPISODE",
		Short:   "Write one episode as a self-contained JSON document that anyone can replay",
		Example: "  vera receipt nightly 0683ff74a6910203 --out receipt.json && vera replay receipt.json",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			run, err := runs.Read(a.workspace, args[0])
			if err != nil {
				return err
			}
			r, err := receipt.Of(cmd.Context(), run, args[1])
			if err != nil {
				return err
			}
			encode := disk.PrettyJSON
			if a.json {
				encode = disk.JSON
			}
			return a.writeFile(out, func(w io.Writer) error {
				document, err := encode(r)
				if err == nil {
					_, err = fmt.Fprintln(w, strings.TrimSpace(display.JSON(document)))
				}
				return err
			})
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "`file` to write (default standard output)")
	return cmd
}
