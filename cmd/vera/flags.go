package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vera/internal/config"
	"vera/internal/problem"
)

// positive refuses 0 or less for these flags, since to a stage 0 means that the flag was left out.
func positive(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if n, _ := cmd.Flags().GetInt(name); cmd.Flags().Changed(name) && n < 1 {
			return problem.Usage("--%s is %d", name, n).Cure("give a number from 1 up, or leave the flag out")
		}
	}
	return nil
}

func maxCostFlag(flags *pflag.FlagSet, limit **float64, usage string) {
	flags.Func("max-cost", usage, func(value string) error {
		amount, err := strconv.ParseFloat(value, 64)
		if *limit = &amount; err != nil || !(amount >= 0) {
			return errors.New("give an amount such as 2.50")
		}
		return nil
	})
}

// configFile is the vera.yaml to read, if there is one.
func (a *app) configFile() string {
	if _, err := os.Stat(config.Default); a.config != "" || !errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(a.config, config.Default)
	}
	// A workspace may come from someone else, so it does not get to say where a key is sent.
	stray := filepath.Join(a.workspace, config.Default)
	if _, err := os.Stat(stray); err == nil && !a.saidStray {
		a.saidStray = true
		a.warn("%s is read only with --config %[1]s", stray)
	}
	return ""
}

// givenSeed is nil unless --seed is on the command line.
func (a *app) givenSeed(cmd *cobra.Command) *int64 {
	if !cmd.Flags().Changed("seed") {
		return nil
	}
	return &a.seed
}
