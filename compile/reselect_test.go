package compile

import "testing"

func TestACaseThatIsChosenAgainIsNeitherRemovedNorAdded(t *testing.T) {
	workspace := newWorkspace(t)
	compile(t, Options{Workspace: workspace, Cases: 3})
	if s := compile(t, Options{Workspace: workspace, Reselect: true}); s.Unchanged != 3 || s.Added+s.Updated+s.Removed != 0 {
		t.Errorf("the same choice: %+v", s)
	}
	if s := compile(t, Options{Workspace: workspace, Reselect: true, Seed: new(int64(7))}); s.Updated != 3 || s.Added+s.Unchanged+s.Removed != 0 {
		t.Errorf("with another seed: %+v", s)
	}
}
