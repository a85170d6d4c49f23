package main

import (
	"github.com/spf13/cobra"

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

// givenSeed is nil unless --seed is on the command line.
func (a *app) givenSeed(cmd *cobra.Command) *int64 {
	if !cmd.Flags().Changed("seed") {
		return nil
	}
	return &a.seed
}
