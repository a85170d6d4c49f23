package proof

import (
	"context"
	"slices"

	"vera/internal/casefile"
	"vera/internal/judge"
	"vera/internal/parallel"
	"vera/internal/servers"
)

// Failure has either the rows that failed, or the Error for which the case could not be read.
type Failure struct {
	Dir   string `json:"dir"`
	Rows  []Row  `json:"rows,omitempty"`
	Error string `json:"error,omitempty"`
}

// Check proves the cases in dirs afresh, stores each proof, and returns those that fail.
func Check(ctx context.Context, workspace string, dirs []string, progress func(done, total int)) ([]Failure, error) {
	j, own := judge.New(), servers.Open(workspace)
	defer own.Close()
	defer j.Close()
	results := make([]Failure, len(dirs))
	err := parallel.Each(ctx, 0, len(dirs), progress, func(ctx context.Context, i int) error {
		c, unreadable := casefile.Read(dirs[i])
		if unreadable != nil {
			results[i] = Failure{Dir: dirs[i], Error: unreadable.Error()}
			return ctx.Err()
		}
		p, err := Prove(ctx, j, own, c)
		if err != nil {
			return err
		}
		results[i] = Failure{Dir: dirs[i], Rows: p.Failures()}
		return p.Store(dirs[i])
	})
	return slices.DeleteFunc(results, func(f Failure) bool { return f.Error == "" && len(f.Rows) == 0 }), err
}
