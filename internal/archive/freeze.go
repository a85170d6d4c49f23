package archive

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/problem"
	"vera/internal/proof"
	"vera/internal/review"
	"vera/internal/store"
)

// Options say what to freeze, and where to.
type Options struct {
	Workspace, File string
	// Approved leaves out every case that is not approved as it stands.
	Approved bool
}

// Summary describes the archive that was written.
type Summary struct {
	File     string `json:"file"`
	Hash     string `json:"hash"`
	Cases    int    `json:"cases"`
	Approved int    `json:"approved"`
	// Rejected counts the rejected cases that the workspace still holds. Outdated counts those that have changed
	// since their approval: they are frozen as unreviewed, or left out with Options.Approved.
	Rejected int `json:"rejected"`
	Outdated int `json:"outdated"`
	// ByHand counts the cases that no compile chose, and that may therefore be copies.
	ByHand int    `json:"added_by_hand"`
	Bytes  int    `json:"bytes"`
	SHA256 string `json:"sha256"` // of the file
}

// Freeze writes the workspace's cases as one archive, whole or not at all. It replaces no file but another archive.
func Freeze(ctx context.Context, o Options) (Summary, error) {
	target, err := checkTarget(ctx, o.File)
	if err != nil {
		return Summary{}, err
	}
	s, outdated, err := o.choose(ctx)
	if err != nil {
		return Summary{}, err
	}
	proofs, err := s.proofs()
	if err = cmp.Or(casefile.CheckSteady(o.Workspace, s.benchmark), err); err != nil {
		return Summary{}, err
	}
	m := s.manifest()
	content := files{cardFile: card(m, s.Cases, proofs, s.byHand())}
	for i, c := range s.Cases {
		content[casePath(c.ID, casefile.SpecFile)] = c.Files.Spec
		content[casePath(c.ID, casefile.StateFile)] = c.Files.State
		content[casePath(c.ID, casefile.VerifierFile)] = c.Files.Verifier
		content[casePath(c.ID, casefile.ProofFile)] = string(proofs[i].Bytes())
	}
	hash, err := content.seal(m)
	if err != nil {
		return Summary{}, err
	}
	packed, err := content.pack(ctx)
	if err != nil {
		return Summary{}, cmp.Or[error](ctx.Err(), problem.Failed("these cases do not fit in an archive: %w", err).
			Cure("mend or reject the case at fault, or freeze fewer cases"))
	}
	if err := disk.Replace(target, packed); err != nil {
		return Summary{}, problem.Failed("cannot write %s: %w", o.File, err).Cure("name a file in a folder that you can write to")
	}
	return Summary{o.File, hash, len(s.Cases), m.Approved(), s.Rejected, outdated, s.byHand(), len(packed), disk.Hash(packed)}, nil
}

func (s *Snapshot) byHand() (n int) {
	chosen := map[string]bool{}
	for _, e := range cmp.Or(s.benchmark, &casefile.Benchmark{}).Cases {
		chosen[e.ID] = true
	}
	for _, c := range s.Cases {
		if !chosen[c.ID] {
			n++
		}
	}
	return n
}

// seal adds the manifest, with the hashes of the files that are there, and returns the benchmark's hash.
func (f files) seal(m Manifest) (string, error) {
	m.Files = map[string]string{}
	for name, data := range f {
		m.Files[name] = disk.Hash([]byte(data))
	}
	manifest, err := disk.PrettyJSON(m)
	f[manifestFile] = string(manifest)
	return disk.Hash(manifest), err
}

func (o Options) choose(ctx context.Context) (s *Snapshot, outdated int, err error) {
	s, err = take(ctx, o.Workspace, func(d review.Decision) bool { return !o.Approved || d.Decision == review.Approved })
	if err == nil && !o.Approved {
		err = s.checkWhole()
	}
	if err != nil {
		return nil, 0, err
	}
	s.Cases = slices.DeleteFunc(s.Cases, func(c Case) bool {
		changed := s.reviews.State(c.ID, c.Hash) == review.Outdated
		if changed {
			outdated++
		}
		return changed && o.Approved
	})
	switch {
	case len(s.Cases) > 0:
		return s, outdated, nil
	case o.Approved:
		return nil, 0, problem.Failed("no case in %s is approved as it stands", o.Workspace).
			Cure("approve some with `vera cases approve`, or leave out --approved")
	}
	return nil, 0, problem.Failed("every case in %s is rejected", o.Workspace).Cure("run `vera compile` to choose others")
}

// proofs returns each case's stored proof, and fails unless all are current and passed.
func (s *Snapshot) proofs() ([]proof.Proof, error) {
	proofs := make([]proof.Proof, len(s.Cases))
	var unproven []string
	for i, c := range s.Cases {
		p, current := proof.Stored(casefile.Dir(s.workspace, c.ID), &casefile.Case{Hash: c.Hash})
		if proofs[i] = p; !current || !p.Proven {
			unproven = append(unproven, c.ID)
		}
	}
	if unproven != nil {
		return nil, problem.Check("the benchmark has %s with no current, passed proof; first %s", display.Count(len(unproven), "case"), unproven[0]).
			Cure("run `vera cases check`, and mend or reject what fails")
	}
	return proofs, nil
}

func (s *Snapshot) manifest() Manifest {
	m := Manifest{Kind: kind, Format: format, Leaves: []casefile.Leaf{}}
	used := map[string]bool{}
	for _, c := range s.Cases {
		e := Entry{ID: c.ID, Hash: c.Hash, Review: review.Unreviewed}
		if s.reviews.Approved(c.ID, c.Hash) {
			e.Review, e.Note = review.Approved, s.reviews[c.ID].Note
		}
		m.Cases = append(m.Cases, e)
		for _, a := range axes {
			used[a.group(c)] = true
		}
	}
	if s.benchmark == nil {
		return m
	}
	m.Taxonomy, m.Seed, m.Funnel = s.benchmark.Taxonomy, s.benchmark.Seed, settled(s.benchmark.Funnel, len(s.Cases))
	for _, l := range s.benchmark.Leaves {
		if used[l.ID] {
			citations := slices.SortedFunc(slices.Values(l.Citations), func(a, b store.Citation) int {
				return cmp.Or(cmp.Compare(a.Paper, b.Paper), cmp.Compare(a.Start, b.Start))
			})
			m.Leaves = append(m.Leaves, casefile.Leaf{ID: l.ID, Name: l.Name, Origin: l.Origin, Group: l.Group, Citations: citations})
		}
	}
	slices.SortFunc(m.Leaves, func(a, b casefile.Leaf) int { return cmp.Compare(a.ID, b.ID) })
	return m
}

// settled keeps the counts that follow from papers and parts. Others, such as failed proofs, tell only what the last
// compile happened to try. Both lists are of what to keep, so that a new count stays out until it is known to be safe.
func settled(f casefile.Funnel, cases int) *casefile.Funnel {
	reasons := []string{casefile.NoHarm, casefile.NoDelivery, casefile.NoScene, casefile.Misfit, casefile.Duplicate}
	compose, compile := map[string]int{}, map[string]int{}
	maps.Copy(compose, f.ComposeRejected)
	for reason, n := range f.CompileRejected {
		if n > 0 && (strings.HasPrefix(reason, casefile.Needs) || slices.Contains(reasons, reason)) {
			compile[reason] = n
		}
	}
	return &casefile.Funnel{
		Papers: f.Papers, Relevant: f.Relevant, ShippedPapers: f.ShippedPapers, Leaves: f.Leaves, Curated: f.Curated,
		Combinations: f.Combinations, Goals: f.Goals, Observable: f.Observable, Buildable: f.Buildable,
		Candidates: f.Candidates, Distinct: f.Distinct, Cases: cases, ComposeRejected: compose, CompileRejected: compile,
	}
}

// checkTarget returns the path to write to, past any link, unless something is there that must not be replaced.
func checkTarget(ctx context.Context, file string) (string, error) {
	const cure = "name a new file, such as benchmark.tar.gz"
	if _, name := filepath.Split(file); name == "" || file == "-" {
		return "", problem.Usage("%q does not name a file", file).Cure(cure)
	}
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(file)); err != nil {
			return "", problem.Failed("cannot write %s: there is no folder %s", file, filepath.Dir(file)).Cure("create it, or name another file")
		}
		return file, nil
	}
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return "", problem.Failed("cannot write %s: %w", file, err).Cure(cure)
	}
	if !isArchive(ctx, target) {
		return "", problem.Failed("%q exists and is not a Vera archive, so it is not replaced", file).Cure(cure)
	}
	return target, nil
}

// isArchive reads only the start, so that an archive that is cut off can be replaced too.
func isArchive(ctx context.Context, file string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	stream, err := unzip(ctx, f)
	if err != nil {
		return false
	}
	entries := tar.NewReader(stream)
	if header, err := entries.Next(); err != nil || header.Name != manifestFile {
		return false
	}
	start, _ := io.ReadAll(io.LimitReader(entries, 100))
	return gjson.GetBytes(start, "kind").Str == kind
}
