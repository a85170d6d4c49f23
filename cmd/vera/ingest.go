package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vera/ingest"
	"vera/internal/display"
	"vera/internal/problem"
)

// serviceFlags are the global flags that say how to reach arXiv and OpenReview.
type serviceFlags struct {
	arxivURL, openReviewURL string
	pause                   *time.Duration
}

func (a *app) serviceFlags(flags *pflag.FlagSet) {
	s := &a.services
	flags.StringVar(&s.arxivURL, "arxiv-url", "", "scheme and host to use in place of arXiv's")
	flags.StringVar(&s.openReviewURL, "openreview-url", "", "scheme and host to use in place of OpenReview's")
	flags.Func("pause", "`time` between requests to your own mirror of arXiv or OpenReview, such as 100ms", func(value string) error {
		pause, err := time.ParseDuration(value)
		s.pause = &pause
		return err
	})
}

// ingestOptions has all that ingest needs but its sources.
func (a *app) ingestOptions() ingest.Options {
	return ingest.Options{Workspace: a.workspace, Services: ingest.Services{
		ArXivURL: a.services.arxivURL, OpenReviewURL: a.services.openReviewURL, Pause: a.services.pause,
		Username: os.Getenv("OPENREVIEW_USERNAME"), Password: os.Getenv("OPENREVIEW_PASSWORD"),
	}, Notice: func(text string) { a.warn("%s", display.Line(text)) }}
}

func (a *app) ingestCommand() *cobra.Command {
	var o ingest.Options
	var since sinceFlag
	cmd := &cobra.Command{
		Use:   "ingest [FILE|DIR|ID|URL]...",
		Short: "Add papers to the workspace",
		Long: "Add papers from files and folders, by arXiv id or URL, from a search of arXiv, or from an OpenReview venue.\n" +
			"A paper that is named by id or URL gets its full text. The same command continues a crawl that ended early.\n" +
			"OpenReview takes your own login from OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD.\n\n" +
			"Thank you to arXiv for use of its open access interoperability.",
		Example: "  vera ingest papers.jsonl library.bib pdfs/\n" +
			"  vera ingest 2302.12173 https://arxiv.org/abs/2406.13352\n" +
			"  vera ingest --arxiv 'cat:cs.CR AND abs:\"prompt injection\"' --since last\n" +
			"  vera ingest --openreview ICLR.cc/2025/Conference --accepted",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if o.Sources, err = since.apply(&o, args); err != nil {
				return err
			}
			if len(o.Sources)+len(o.Queries)+len(o.Venues) == 0 {
				return problem.Usage("there is nothing to ingest").
					Cure("name files, folders, arXiv ids or URLs, or give --arxiv QUERY or --openreview VENUE")
			}
			if err := positive(cmd, "limit"); err != nil {
				return err
			}
			return a.ingest(cmd, o)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Queries, "arxiv", nil, "`query` to search arXiv for; repeatable")
	flags.StringArrayVar(&o.Venues, "openreview", nil, "id or URL of an OpenReview `venue`, or a forum's URL; repeatable")
	flags.StringVar(&o.From, "from", "", "first `date` of submission for a query: 2026, 2026-01 or 2026-01-31")
	flags.StringVar(&o.To, "to", "", "last `date` of submission for a query")
	since.declare(flags)
	flags.IntVar(&o.Limit, "limit", 0, "most papers from each query or venue (default: a query's newest 2000, all of a venue)")
	flags.BoolVar(&o.Accepted, "accepted", false, "take only the papers that a venue accepted")
	flags.BoolVar(&o.FullText, "full-text", false, "fetch full texts for queries and venues too")
	flags.BoolVar(&o.Restart, "restart", false, "begin an unfinished crawl anew")
	flags.BoolVar(&o.Replace, "replace", false, "let these files win over what other sources say of their papers")
	flags.BoolVar(&o.Restore, "restore", false, "bring back those of these papers that you removed")
	return cmd
}

func (a *app) ingest(cmd *cobra.Command, o ingest.Options) error {
	m, global := a.meter("ingest"), a.ingestOptions()
	o.Workspace, o.Services, o.Progress = global.Workspace, global.Services, m.update
	o.Notice = func(text string) {
		m.close()
		global.Notice(text)
	}
	sum, err := ingest.Run(cmd.Context(), o)
	m.close()
	if err != nil {
		return err
	}
	if err := a.result(sum, func() error { return a.printf("%s", ingestText(sum)) }); err != nil {
		return err
	}
	return a.ingestFailures(sum)
}
