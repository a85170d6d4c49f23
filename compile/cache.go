package compile

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/parallel"
	"vera/internal/store"
)

const (
	cacheFile   = "cases.cache"
	cacheFormat = 1
)

// cache spares a compile the work of the last one. It is local to a workspace, and may be deleted at any time.
type cache struct {
	Format int `json:"format"`
	// Inputs stamps all that decides the bytes of a case. While it holds, so do Cases and Failures.
	Inputs   string            `json:"inputs"`
	Cases    map[string]record `json:"cases"`
	Failures []setback         `json:"failures"`
	// Settled stamps all that a compile reads. While it holds there is nothing to do but to give Summary.
	Settled string  `json:"settled"`
	Summary Summary `json:"summary"`
}

// folder holds the hashes of a case and of its proof.json.
type folder struct {
	Hash  string `json:"hash"`
	Proof string `json:"proof"`
}

// record is a proven case.
type record struct {
	folder
	labels
	Generated bool `json:"generated"` // as the parts give it, not kept as found
}

func readCache(workspace string) cache {
	var found cache
	content, err := os.ReadFile(filepath.Join(workspace, cacheFile))
	if err != nil || json.Unmarshal(content, &found) != nil || found.Format != cacheFormat {
		return cache{}
	}
	return found
}

func (c *compiler) writeCache(manifest *casefile.Benchmark) {
	next := cache{Format: cacheFormat, Inputs: c.inputs, Cases: c.proven}
	for _, s := range c.pool.failures {
		if s.candidate.state == failed {
			next.Failures = append(next.Failures, s)
		}
	}
	// With no failure every folder is a proven case, and a second compile would leave each as it is.
	if m := c.summary.Model; len(c.summary.Failures) == 0 && (m == nil || m.With(Unanswered) == nil) {
		folders := map[string]folder{}
		for id, r := range c.proven {
			folders[id] = r.folder
		}
		next.Settled, next.Summary = c.stampAll(manifest, folders), c.summary
		s := &next.Summary
		s.Added, s.Updated, s.Removed, s.Unchanged = 0, 0, 0, s.Cases-s.Kept
		if m != nil {
			s.ModelCalls, s.Model = 0, &ModelSummary{Author: m.Author, Usage: Usage{Cost: new(0.0)}, Leaves: m.Leaves}
		}
	}
	if content, err := disk.JSON(next); err == nil {
		_ = disk.Replace(filepath.Join(c.Workspace, cacheFile), content) // without it the next compile is only slower
	}
}

func (c *compiler) settled(manifest *casefile.Benchmark) bool {
	return !c.Reselect && !c.Retry && c.cache.Settled != "" && c.cache.Settled == c.stampAll(manifest, c.folders)
}

// recallFailures closes the candidates that failed with these very inputs, so that they are not proven again.
func (c *compiler) recallFailures() {
	for _, s := range c.cache.Failures {
		if known := c.pool.find(s.ID); known != nil && known.state == open && len(s.Rows) > 0 {
			c.reject(known, attempt{failed: s.Rows})
			known.state = failed
		}
	}
}

// readFolders hashes every case. It goes by content, since an edit may keep a file's size and time.
func readFolders(ctx context.Context, workspace string) (map[string]folder, error) {
	ids, err := casefile.Present(workspace)
	if err != nil {
		return nil, err
	}
	found := make([]folder, len(ids))
	err = parallel.Each(ctx, 0, len(ids), nil, func(_ context.Context, i int) error {
		dir := casefile.Dir(workspace, ids[i])
		files, _ := casefile.ReadFiles(dir) // a missing file is an edit too
		proof, _ := os.ReadFile(filepath.Join(dir, casefile.ProofFile))
		found[i] = folder{files.Hash(), disk.Hash(proof)}
		return nil
	})
	folders := make(map[string]folder, len(ids))
	for i, id := range ids {
		folders[id] = found[i]
	}
	return folders, err
}

// stamp hashes values. If it cannot, it gives a stamp that matches no other.
func stamp(err error, values ...any) string {
	h := sha256.New()
	if errors.Join(err, json.NewEncoder(h).Encode(values)) != nil {
		return rand.Text()
	}
	return hex.EncodeToString(h.Sum(nil))
}

func (c *compiler) stampInputs() string {
	self, unknown := program()
	parts, unreadable := hashFiles(partsDir(c.Workspace))
	var own []string
	for _, s := range c.servers {
		own = append(own, s.Stamp())
	}
	return stamp(errors.Join(unknown, unreadable), self, parts, own, c.seed, c.goals.Merged)
}

// stampAll takes in the options whole, so that a new one cannot be forgotten.
func (c *compiler) stampAll(manifest *casefile.Benchmark, folders map[string]folder) string {
	o := c.Options
	onTop := o.Cases == 0 && exists(partsDir(c.Workspace))
	o.Cases, o.Seed, o.Reselect = c.size, &c.seed, false
	return stamp(nil, c.inputs, o, onTop, hashGoals(c.goals), c.reviews, manifest, folders)
}

func hashGoals(set store.GoalSet) string {
	h := sha256.New()
	w := bufio.NewWriter(h)
	for _, g := range set.Goals {
		for _, s := range []string{g.Risk, " ", g.Attack, " ", g.Environment, "\n"} {
			_, _ = w.WriteString(s) // a hash takes every write
		}
	}
	set.Goals = nil
	fmt.Fprintf(w, "%#v", set) // JSON has no form for its maps, and fmt sorts them
	_ = w.Flush()
	return hex.EncodeToString(h.Sum(nil))
}

// program identifies this build, and with it the shipped parts, the world and the proof.
var program = sync.OnceValues(func() (string, error) {
	file, err := os.Executable()
	if err != nil {
		return "", err
	}
	return digest(crc32.New(crc32.MakeTable(crc32.Castagnoli)), file)
})

func digest(h hash.Hash, file string) (string, error) {
	f, err := os.Open(file)
	if err != nil {
		return "", err
	}
	size, err := io.Copy(h, f)
	return fmt.Sprintf("%d-%x", size, h.Sum(nil)), errors.Join(err, f.Close())
}

// hashFiles hashes each file under dir that is not hidden.
func hashFiles(dir string) (map[string]string, error) {
	hashes := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && path.Base(name)[0] == '.'; {
		case name == "." && errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		file := filepath.Join(dir, name)
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			hashes[name] = "no file"
			return nil //nolint:nilerr // the library reports it, if it is meant to be a part
		}
		hashes[name], err = digest(sha256.New(), file)
		return err
	})
	return hashes, err
}
