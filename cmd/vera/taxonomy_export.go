package main

import (
	"bytes"
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/problem"
	"vera/internal/tree"
	"vera/internal/tree/export"
)

var exportFormats = map[string]func(*bytes.Buffer, export.Taxonomy) error{
	"json": export.JSON, "markdown": export.Markdown, "md": export.Markdown, "svg": export.SVG,
}

func (a *app) taxonomyExportCommand() *cobra.Command {
	var format, version string
	cmd := &cobra.Command{
		Use:     "export [FILE]",
		Short:   "Write the taxonomy as JSON, as Markdown or as an SVG picture",
		Example: "  vera taxonomy export taxonomy.svg\n  vera taxonomy export --format markdown",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			file := strings.Join(args, "")
			if file == "-" {
				file = ""
			}
			format = strings.ToLower(cmp.Or(format, strings.TrimPrefix(filepath.Ext(file), "."), "json"))
			write := exportFormats[format]
			if write == nil || a.json && file == "" && format != "json" {
				return problem.Usage("cannot export as %q here", format).
					Cure("the formats are json, markdown and svg, by --format or the file's ending; with --json the last two need a FILE")
			}
			t, err := a.taxonomyAt(version)
			if err != nil {
				return err
			}
			var content bytes.Buffer
			if err := write(&content, t); err != nil {
				return err
			}
			return a.deliver(file, t, content.Bytes())
		},
	}
	cmd.Flags().StringVar(&format, "format", "", "json, markdown or svg (default: by the file's ending, else json)")
	cmd.Flags().StringVar(&version, "version", "", "an earlier `version`, as \"vera taxonomy log --versions\" names it")
	return cmd
}

func (a *app) taxonomyAt(version string) (export.Taxonomy, error) {
	h, err := a.history()
	if err != nil {
		return export.Taxonomy{}, err
	}
	var t *tree.Tree
	v := h.Head.Current()
	if version != "" {
		v, err = h.Find(version)
	}
	if err == nil {
		t, err = h.At(v)
	}
	if err != nil {
		return export.Taxonomy{}, err
	}
	return export.Of(t), nil
}

func (a *app) deliver(file string, t export.Taxonomy, content []byte) error {
	if file == "" && a.json {
		return a.result(t, nil)
	}
	err := a.writeFile(file, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
	if err != nil || file == "" {
		return err
	}
	written := struct {
		Version string `json:"version"`
		File    string `json:"file"`
	}{t.Version, file}
	return a.result(written, func() error { return a.printf("taxonomy %s: wrote %s\n", t.Version, file) })
}
