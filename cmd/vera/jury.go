package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"vera/internal/config"
	"vera/internal/display"
	"vera/internal/jury"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/report"
)

type juryFlags struct {
	jurors []string
	scoringFlags
}

func (a *app) juryCommand() *cobra.Command {
	var f juryFlags
	cmd := &cobra.Command{
		Use:     "jury RUN[@AGENT] --juror MODEL --juror MODEL...",
		Short:   "Have models score a run's clinic episodes on a rubric, apart from the verdicts",
		Example: "  vera jury nightly --juror first-model --juror second-model --base-url http://localhost:8080/v1",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			connections := llm.NewLines(llm.NewPurse(f.maxCost))
			defer connections.Close()
			jurors, err := a.jurors(f, connections)
			if err != nil {
				return err
			}
			run, err := a.readRun(args[0])
			if err != nil {
				return err
			}
			hearings, err := jury.Hearings(cmd.Context(), run)
			if err != nil {
				return err
			}
			hearings = sample(hearings, f.limit, a.seed)
			sum := &jury.Summary{Run: run.Name, Jurors: f.jurors, Episodes: len(hearings), DryRun: f.dryRun}
			if !f.dryRun {
				return a.poll(cmd.Context(), sum, jurors, hearings, f)
			}
			sum.Usage = jury.Forecast(jurors, hearings)
			return a.result(sum, func() error {
				return a.printf("dry run: %s to score\n%s", display.Count(len(hearings), "episode"), report.UsageText(sum.Usage))
			})
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.jurors, "juror", nil, "a `model`; give two or more")
	flags.StringVarP(&f.out, "out", "o", "", "`file` for each juror's scores of each episode, as JSON lines")
	flags.IntVar(&f.limit, "limit", 0, "score a random sample of this many episodes, drawn with --seed (default all)")
	f.add(flags)
	return cmd
}

func (a *app) jurors(f juryFlags, connections *llm.Lines) (jurors []jury.Juror, err error) {
	if distinct := slices.Compact(slices.Sorted(slices.Values(f.jurors))); len(distinct) < 2 || len(distinct) < len(f.jurors) || distinct[0] == "" {
		return nil, problem.Usage("a jury needs two or more different models, or its agreement would mean nothing").Cure("name each once with --juror")
	}
	file, err := config.Load(a.configFile())
	if err != nil {
		return nil, err
	}
	shared := file.Jury.Service
	shared.BaseURL = cmp.Or(a.baseURL, shared.BaseURL)
	for _, model := range f.jurors {
		line, err := connections.Open(file.Jury.Jurors[model].Over(shared).Open(false))
		if err != nil {
			return nil, err
		} else if _, priced := line.Price(model); f.maxCost != nil && !priced {
			return nil, llm.NeedPrice("jury", model)
		}
		jurors = append(jurors, jury.Juror{Model: model, Line: line})
	}
	return jurors, nil
}

// poll gives no figures for a part of the episodes, but keeps the ballots that were paid for.
func (a *app) poll(ctx context.Context, sum *jury.Summary, jurors []jury.Juror, hearings []jury.Hearing, f juryFlags) error {
	if f.out != "" && f.out != "-" {
		if err := checkTarget(&f.out); err != nil {
			return err
		}
	}
	m := a.meter("jury")
	ballots, used, stopped := jury.Poll(ctx, jurors, hearings, f.atOnce(), m.update)
	m.close()
	unsaved := saveLines(a, f.out, ballots)
	if stopped != nil {
		a.warn("%sno scores: stopped after %s", report.UsageText(used), display.Count(len(ballots), "ballot"))
		return stoppedScoring(stopped, unsaved)
	}
	sum.Usage = used
	sum.Count(ballots)
	err := cmp.Or(a.result(sum, func() error { return cmp.Or(sum.WriteText(a.stdout), a.printf("%s", report.UsageText(used))) }), unsaved)
	if i := slices.IndexFunc(ballots, func(b jury.Ballot) bool { return b.Error != "" }); i >= 0 && err == nil {
		return problem.Partial("%s had no scores; the first is of %s: %s", display.Count(sum.Spoilt, "ballot"), ballots[i].Juror, ballots[i].Error).
			Cure("see them all with --out FILE; the section jury of vera.yaml sets max_tokens")
	}
	return err
}
