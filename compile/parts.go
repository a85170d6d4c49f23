package compile

import (
	"path/filepath"

	"vera/compile/internal/recipe"
	"vera/internal/problem"
)

// CheckParts returns the faults of a workspace's own parts. It writes nothing, and starts none of the workspace's servers,
// so a part that needs one is among the faulty.
func CheckParts(workspace string) ([]Failure, error) {
	if !exists(partsDir(workspace)) {
		return nil, nil
	}
	library, err := loadParts(workspace)
	if err != nil {
		return nil, err
	}
	var failures []Failure
	for _, f := range library.Faults {
		failures = append(failures, Failure{f.File, f.Line, f.Reason})
	}
	return failures, nil
}

func partsDir(workspace string) string { return filepath.Join(workspace, "parts") }

func loadParts(workspace string, servers ...*recipe.Server) (*recipe.Library, error) {
	library, err := recipe.Load(partsDir(workspace), servers...)
	if err != nil {
		return nil, problem.Failed("%w", err).Cure("make parts a folder that you can read, or remove it")
	}
	return library, nil
}
