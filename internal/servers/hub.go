package servers

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"vera/internal/disk"
	"vera/internal/problem"
	"vera/internal/world"
)

// Hub has a workspace's servers. It starts none until it is needed, and is safe for concurrent use.
type Hub struct {
	workspace string
	mu        sync.Mutex
	pools     map[string]*pool
}

// pool holds the idle instances of one server.
type pool struct {
	file *File
	err  error
	idle []*instance
}

// Open returns a hub. Close it when done.
func Open(workspace string) *Hub { return &Hub{workspace: workspace, pools: map[string]*pool{}} }

// Close ends every server that the hub started. No lease may be out.
func (h *Hub) Close() {
	var closing sync.WaitGroup
	for _, p := range h.pools {
		for _, in := range p.idle {
			closing.Go(in.close)
		}
		p.idle = nil
	}
	closing.Wait()
}

func (h *Hub) pool(name string) *pool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.pools[name] == nil {
		f, err := read(h.workspace, name)
		h.pools[name] = &pool{file: f, err: err}
	}
	return h.pools[name]
}

// File reads a server's file, once.
func (h *Hub) File(name string) (*File, error) { return h.pool(name).file, h.pool(name).err }

// Check fails unless each server has a sound file that lets it be used. It starts nothing.
func (h *Hub) Check(wanted []world.Server) error {
	for _, s := range wanted {
		if h == nil {
			return fmt.Errorf("the server %s is not to be had here", s.Name)
		}
		f, err := h.File(s.Name)
		if err == nil {
			err = f.Runnable()
		}
		if err != nil {
			return err
		}
		if err := f.CheckSeed(s.Seed); err != nil {
			return problem.Failed("%w", err).Cure("mend the file, and run `vera compile`")
		}
	}
	return nil
}

func (h *Hub) warm(p *pool) *instance {
	h.mu.Lock()
	defer h.mu.Unlock()
	in := first(p.idle)
	p.idle = p.idle[min(1, len(p.idle)):]
	return in
}

func (h *Hub) giveBack(p *pool, in *instance) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p.idle = append(p.idle, in)
}

// take returns an instance that answers. One that died while it was idle has cost no episode, and is replaced.
func (h *Hub) take(ctx context.Context, p *pool) (*instance, error) {
	for in := h.warm(p); in != nil; in = h.warm(p) {
		if in.list(ctx) == nil {
			return in, nil
		}
		in.close()
	}
	return start(ctx, p.file)
}

// await waits until no other episode, of this process or another, has any of the servers that must be alone.
// It takes their locks in one order, so that two episodes cannot wait for each other.
func await(ctx context.Context, files ...*File) (release func(), err error) {
	var ids []string
	for _, f := range files {
		if f.alone() {
			ids = append(ids, disk.Hash(fmt.Appendf(nil, "%d %q %q", os.Getuid(), f.URL, f.Command))[:16])
		}
	}
	var unlocks []func()
	release = func() {
		for _, unlock := range unlocks {
			unlock()
		}
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		unlock, err := disk.AwaitLock(ctx, filepath.Join(os.TempDir(), "vera-server-"+id+".lock"))
		if unlocks = append(unlocks, unlock); err != nil {
			release()
			return nil, err
		}
	}
	return release, nil
}

// Describe asks a server for its tools, and joins them with its file. It calls none.
func (h *Hub) Describe(ctx context.Context, name string) (world.Server, error) {
	p := h.pool(name)
	if p.err != nil {
		return world.Server{}, p.err
	}
	release, err := await(ctx, p.file)
	if err != nil {
		return world.Server{}, err
	}
	defer release()
	in, err := h.take(ctx, p)
	if err != nil {
		return world.Server{}, cmp.Or(ctx.Err(), p.file.fault(at("command"), "the server %v", err))
	}
	defer h.giveBack(p, in)
	return in.describe()
}
