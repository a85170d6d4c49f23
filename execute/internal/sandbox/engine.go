package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"time"

	cerrdefs "github.com/containerd/errdefs"
	"github.com/docker/docker/api/types/system"
	"github.com/docker/docker/api/types/versions"
	"github.com/docker/docker/client"

	"vera/execute/internal/sandbox/wire"
	"vera/internal/problem"
)

// Engine is a connection to Docker. It is safe for concurrent use.
type Engine struct {
	docker *client.Client
	info   Info
	owner  owner
}

// Info describes an engine.
type Info struct {
	Version, APIVersion string
	Arch                string // as in GOARCH
	Memory              int64  // bytes
	CPUs                int
}

// Connect finds the engine as the docker command would, and refuses one that cannot enforce the limits.
func Connect(ctx context.Context) (*Engine, error) {
	options, err := endpoint()
	if err != nil {
		return nil, err
	}
	docker, err := client.NewClientWithOpts(append(options, client.WithAPIVersionNegotiation())...)
	if err != nil {
		return nil, problem.Failed("cannot use the Docker settings: %w", err).Cure("check DOCKER_HOST and DOCKER_CERT_PATH")
	}
	e := &Engine{docker: docker, owner: self()}
	if err := e.examine(ctx); err != nil {
		_ = docker.Close()
		return nil, err
	}
	return e, nil
}

func (e *Engine) examine(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	info, err := e.docker.Info(ctx)
	if err != nil {
		return problem.Failed("cannot reach Docker at %s: %w", e.docker.DaemonHost(), err).
			Cure("start Docker and check that `docker info` works for this user, or set DOCKER_HOST")
	}
	arch := map[string]string{"x86_64": "amd64", "aarch64": "arm64"}[info.Architecture]
	e.info = Info{
		Version: info.ServerVersion, APIVersion: e.docker.ClientVersion(), Arch: cmp.Or(arch, info.Architecture),
		Memory: info.MemTotal, CPUs: info.NCPU,
	}
	return fit(info, e.info.APIVersion)
}

// fit is needed because an engine drops a limit that it cannot enforce, with no more than a warning.
func fit(info system.Info, api string) error {
	switch {
	case info.OSType != "linux":
		return problem.Failed("Docker runs %s containers", info.OSType).Cure("switch it to Linux containers")
	case versions.LessThan(api, "1.41"):
		return problem.Failed("Docker %s speaks API %s", info.ServerVersion, api).
			Cure("use Docker 20.10 or later, and unset DOCKER_API_VERSION")
	case !info.MemoryLimit || !info.PidsLimit:
		return problem.Failed("Docker cannot limit both the memory and the processes of a container").
			Cure("enable the memory and pids cgroup controllers; rootless Docker needs cgroup v2 with both delegated")
	}
	return nil
}

// Close ends the connection. It removes no container.
func (e *Engine) Close() error { return e.docker.Close() }

// Info describes the engine.
func (e *Engine) Info() Info { return e.info }

// protocolLabel is on every image that holds a relay.
const protocolLabel = "vera.relay"

// Image is an image that the engine holds.
type Image struct {
	ID     string
	Labels map[string]string

	name    string
	env     []string
	volumes map[string]struct{}
}

// Image looks up a local image.
func (e *Engine) Image(ctx context.Context, name string) (Image, bool, error) {
	found, err := e.docker.ImageInspect(ctx, name)
	if cerrdefs.IsNotFound(err) {
		return Image{}, false, nil
	} else if err != nil {
		return Image{}, false, fmt.Errorf("look up the image %s: %w", name, err)
	}
	image := Image{ID: found.ID, name: name}
	if c := found.Config; c != nil {
		image.Labels, image.env, image.volumes = c.Labels, c.Env, c.Volumes
	}
	return image, true, nil
}

// Usable says why the image cannot be started, if it has no relay or one of another protocol.
func (i Image) Usable() error {
	switch protocol := i.Labels[protocolLabel]; protocol {
	case wire.Protocol:
		return nil
	case "":
		return problem.Failed("the image %s has no relay", i.name).Cure(rebuild)
	default:
		return problem.Failed("the relay in the image %s speaks protocol %s, not %s", i.name, protocol, wire.Protocol).Cure(rebuild)
	}
}

const rebuild = "run `vera sandbox build`"
