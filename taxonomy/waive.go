package taxonomy

import (
	"slices"

	"vera/internal/problem"
	"vera/internal/store"
)

// waive adds FromPaper to the papers whose proposals need no other support, and lists those under their present ids.
func (u *update) waive() (err error) {
	if u.FromPaper != "" {
		if u.subject, err = usablePaper(u.store, u.history, u.Workspace, u.FromPaper); err != nil {
			return err
		}
		u.settings.Waived = slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(u.settings.Waived), u.subject.ID))))
	}
	for _, p := range u.relevant {
		if slices.ContainsFunc(u.settings.Waived, func(id string) bool { return id == p.ID || slices.Contains(p.Keys, id) }) {
			u.waived = append(u.waived, p.ID)
		}
	}
	return nil
}

// describeSubject puts FromPaper in the summary. It fails if the paper has given no leaf.
func (u *update) describeSubject(waiting []store.Candidate) (err error) {
	if u.FromPaper == "" {
		return nil
	}
	if m := u.summary.Model; m != nil && !u.history.Tree.Cites(u.subject.ID) {
		for _, f := range slices.Concat(m.Failures, m.Unread) {
			if f.ID == u.subject.ID {
				return problem.Failed("the model has made nothing of the paper %s: %s", f.ID, f.Reason).
					Cure("mend the cause, and run `vera taxonomy update --retry --from-paper %s`", f.ID)
			}
		}
	}
	u.summary.Paper, err = describe(u.store, u.history.Tree, waiting, u.subject)
	return err
}
