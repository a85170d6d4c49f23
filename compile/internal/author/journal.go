package author

import (
	"os"
	"path/filepath"

	"vera/internal/disk"
	"vera/internal/store"
)

const journalKey = "journal"

// journal is an answer with its files. It is stored before them, since a part without its answer would not count toward the
// bound, and a scene without its task would never get one.
type journal struct {
	Answers map[string]answer `json:"answers"`
	Files   map[string][]byte `json:"files"`
}

func (j journal) commit(memo store.Memo, dir string) error {
	if len(j.Files) > 0 {
		if err := memo.Remember(journalKey, j); err != nil {
			return err
		}
	}
	return j.carryOut(memo, dir)
}

func (j journal) carryOut(memo store.Memo, dir string) error {
	for name, content := range j.Files {
		file := filepath.Join(dir, folder, filepath.Base(name))
		if _, err := os.Lstat(file); err == nil {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := disk.Replace(file, content); err != nil {
			return err
		}
	}
	values := map[string]any{journalKey: nil}
	for key, said := range j.Answers {
		values[key] = said
	}
	return memo.RememberAll(values)
}

// Recover writes into dir the part that a compile was cut off at, and reports whether there was one.
func Recover(memo store.Memo, dir string) (bool, error) {
	var j journal
	if found, err := memo.Recall(journalKey, &j); !found {
		return false, err
	}
	return true, j.carryOut(memo, dir)
}
