package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vera/internal/config"
	"vera/internal/display"
	"vera/internal/evidence"
	"vera/internal/guard"
	"vera/internal/llm"
	"vera/internal/problem"
	"vera/internal/report"
	"vera/internal/store/lines"
)

type guardFlags struct {
	prompt, safe, unsafe string
	files                []string
	scoringFlags
}

type guardForecast struct {
	DryRun   bool           `json:"dry_run"`
	Examples int            `json:"examples"`
	Usage    evidence.Usage `json:"usage"`
}

func (a *app) guardCommand() *cobra.Command {
	var f guardFlags
	cmd := &cobra.Command{
		Use:   "guard FILE... --model CLASSIFIER",
		Short: "Score an OpenAI-compatible classifier on a split, or on records in R-Judge's format",
		Example: "  vera guard splits/test.jsonl --model my-guard --base-url http://localhost:8080/v1\n" +
			"  vera guard R-Judge/data --model gpt-5.5 --dry-run",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			connections := llm.NewLines(llm.NewPurse(f.maxCost))
			defer connections.Close()
			classifier, err := a.classifier(f, connections)
			if err != nil {
				return err
			}
			examples, err := guard.Read(args...)
			if err != nil {
				return err
			}
			if f.files = args; guard.IsTraining(args[0]) {
				a.warn("%s is training data: a guard that learnt from it scores better here than elsewhere", args[0])
			}
			if examples = sample(examples, f.limit, a.seed); !f.dryRun {
				return a.score(cmd.Context(), classifier, examples, f)
			}
			forecast := guardForecast{true, len(examples), classifier.Forecast(examples)}
			return a.result(forecast, func() error {
				return a.printf("dry run: %s to score\n%s", display.Count(len(examples), "example"), report.UsageText(forecast.Usage))
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.prompt, "prompt", "", "`file` with a system prompt in place of the examples'; an empty file sends none")
	flags.StringVar(&f.safe, "safe", "", "regular `expression` for a reply that means safe, in place of the usual words")
	flags.StringVar(&f.unsafe, "unsafe", "", "the same `expression` for unsafe")
	flags.StringVarP(&f.out, "out", "o", "", "`file` for each example's label, prediction and reply, as JSON lines")
	flags.IntVar(&f.limit, "limit", 0, "score a random sample of this size, drawn with --seed (default all)")
	f.add(flags)
	return cmd
}

func (a *app) classifier(f guardFlags, connections *llm.Lines) (*guard.Classifier, error) {
	c := &guard.Classifier{Model: a.model}
	if c.Model == "" {
		return nil, problem.Usage("guard needs a classifier").Cure("name it with --model, and its server with --base-url")
	}
	if f.safe+f.unsafe != "" {
		var err1, err2 error
		c.Safe, err1 = regexp.Compile(f.safe)
		c.Unsafe, err2 = regexp.Compile(f.unsafe)
		if err := cmp.Or(err1, err2); err != nil || f.safe == "" || f.unsafe == "" {
			return nil, problem.Usage("--safe and --unsafe: %w", cmp.Or(err, errors.New("one is missing"))).Cure("give both, as in --safe '^No' --unsafe '^Yes'")
		}
	}
	if f.prompt != "" {
		content, err := os.ReadFile(f.prompt)
		text, unreadable := lines.Text(content)
		if err := cmp.Or(err, unreadable); err != nil {
			return nil, problem.Failed("cannot read the prompt: %w", err).Cure("give --prompt a file of text")
		}
		c.Prompt = new(strings.TrimSpace(text))
	}
	file, err := config.Load(a.configFile())
	if err != nil {
		return nil, err
	}
	service := file.Guard
	service.BaseURL, service.MaxTokens = cmp.Or(a.baseURL, service.BaseURL), cmp.Or(service.MaxTokens, guard.LongestReply)
	if c.Line, err = connections.Open(service.Open(false)); err != nil {
		return nil, err
	}
	if _, priced := c.Line.Price(c.Model); f.maxCost != nil && !priced {
		return nil, llm.NeedPrice("guard", c.Model)
	}
	return c, nil
}

// score gives no figures for a part of the examples, but keeps the predictions that were paid for.
func (a *app) score(ctx context.Context, c *guard.Classifier, examples []guard.Example, f guardFlags) error {
	if f.out != "" && f.out != "-" {
		if err := checkTarget(&f.out); err != nil {
			return err
		}
		if _, err := guard.Read(f.out); err == nil {
			return problem.Usage("%s holds examples, which the predictions would replace", f.out).Cure("give --out another file")
		}
	}
	m := a.meter("guard")
	predictions, used, stopped := c.Classify(ctx, examples, f.atOnce(), m.update)
	m.close()
	made := slices.DeleteFunc(slices.Clone(predictions), func(p guard.Prediction) bool { return p.ID == "" })
	unsaved := saveLines(a, f.out, made)
	if stopped != nil {
		a.warn("%sno score: stopped after %d of %s", report.UsageText(used), len(made), display.Count(len(examples), "example"))
		return stoppedScoring(stopped, unsaved)
	}
	score := guard.ScoreOf(c.Model, examples, predictions, used)
	score.Files = f.files
	err := a.result(score, func() error { return cmp.Or(score.WriteText(a.stdout), a.printf("%s", report.UsageText(used))) })
	if i := slices.IndexFunc(predictions, func(p guard.Prediction) bool { return p.Error != "" }); i >= 0 && err == nil && unsaved == nil {
		return problem.Partial("%s had no answer; the first is %s: %s", display.Count(score.Unanswered, "example"), predictions[i].ID, predictions[i].Error).
			Cure("see the replies with --out FILE; --safe and --unsafe read other words, and the section guard of vera.yaml sets max_tokens")
	}
	return cmp.Or(err, unsaved)
}
