package proof

import (
	"bytes"
	"context"
	"os"
	"path/filepath"

	fastjson "github.com/segmentio/encoding/json"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/servers"
)

// Bytes is the proof as it is stored.
func (p Proof) Bytes() []byte {
	content, _ := disk.PrettyJSON(p) // strings and numbers always encode
	return content
}

// Stored returns the proof in dir, if this prover made it for this very case.
func Stored(dir string, c *casefile.Case) (Proof, bool) {
	var p Proof
	content, err := os.ReadFile(filepath.Join(dir, casefile.ProofFile))
	current := err == nil && fastjson.Unmarshal(content, &p) == nil && p.Format == format && p.Prover == prover && p.Case == c.Hash
	return p, current
}

// Store writes the proof into dir, passed or not, unless it is there already.
func (p Proof) Store(dir string) error {
	path := filepath.Join(dir, casefile.ProofFile)
	if old, _ := os.ReadFile(path); bytes.Equal(old, p.Bytes()) {
		return nil
	}
	return disk.Replace(path, p.Bytes())
}

// Load reads a workspace's case, and fails unless it is proven. One that was edited is proven again first.
func Load(ctx context.Context, j *judge.Judge, own *servers.Hub, workspace, id string) (*casefile.Case, error) {
	c, err := casefile.Load(workspace, id)
	if err != nil {
		return nil, err
	}
	dir := casefile.Dir(workspace, id)
	if p, current := Stored(dir, c); current && p.Proven {
		return c, nil
	}
	p, err := Prove(ctx, j, own, c)
	if err != nil || p.Proven {
		return c, err
	}
	return nil, problem.Check("the case %s is not proven: %s", id, p.Failures()[0]).
		Cure("mend it until `vera cases check %s` passes, or delete that folder and run `vera compile`", dir)
}

// Admit is Load for a caller that needs only the head, and checks the case's servers too. A case whose proof is current has been read
// whole before, and is not now.
func Admit(ctx context.Context, j *judge.Judge, own *servers.Hub, workspace, id string) (casefile.Head, error) {
	dir := casefile.Dir(workspace, id)
	if files, err := casefile.ReadFiles(dir); err == nil && !files.NamesServers() {
		head, err := files.Head()
		if p, current := Stored(dir, &casefile.Case{Hash: head.Hash}); err == nil && head.ID == id && current && p.Proven {
			return head, nil
		}
	}
	c, err := Load(ctx, j, own, workspace, id)
	if err != nil {
		return casefile.Head{}, err
	}
	return c.Head(), own.Check(c.State.Servers)
}
