package program

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"vera/internal/disk"
	"vera/internal/problem"
)

// Where a program lies in its image.
const (
	installDir = "/opt/agent"
	appDir     = installDir + "/app"
	modules    = appDir + "/node_modules"
	runtimeDir = installDir + "/runtime"
	entry      = installDir + "/run"
)

// recipe says how a program is installed. The packages are fetched on the host, where none of their code is run.
type recipe struct {
	// Conda is the runtime or a server, from conda-forge. NPM or Pip is the program.
	Conda, NPM, Pip string
	// Run finishes the installation inside the image, with no network.
	Run [][]string
}

// platform has the names that package clients give to one Linux architecture.
type platform struct{ machine, npm, conda string }

func platformOf(arch string) (platform, error) {
	switch arch {
	case "amd64", "x86_64":
		return platform{"x86_64", "x64", "linux-64"}, nil
	case "arm64", "aarch64":
		return platform{"aarch64", "arm64", "linux-aarch64"}, nil
	}
	return platform{}, problem.Failed("the agent programs have no build for the engine's architecture, %s", arch).
		Cure("use an engine on amd64 or arm64")
}

// step is one run of a package client.
type step struct {
	// clients are names for the same client, of which the first on PATH is used.
	clients   []string
	args, env []string
	what, get string
}

// oldestGlibc is the minor version of the C library that the base image must have.
const oldestGlibc = 28

// steps install the packages under dir, for p and not for the host.
func (r recipe) steps(p platform, dir string) []step {
	var steps []step
	app := filepath.Join(dir, "app")
	if r.Conda != "" {
		steps = append(steps, step{
			clients: []string{"micromamba"}, what: r.Conda, get: "install micromamba, which fetches the runtime from conda-forge",
			env: []string{fmt.Sprintf("CONDA_OVERRIDE_GLIBC=2.%d", oldestGlibc), "CONDA_OVERRIDE_LINUX=4.18"},
			args: append([]string{
				"create", "--yes", "--quiet", "--prefix", filepath.Join(dir, "runtime"), "--relocate-prefix", runtimeDir, "--platform", p.conda,
				"--override-channels", "--channel", "conda-forge", "--skip-run-link-scripts", "--no-pyc", "--always-copy",
			}, strings.Fields(r.Conda)...),
		})
	}
	if r.NPM != "" {
		steps = append(steps, step{
			clients: []string{"npm"}, what: r.NPM, get: "install Node.js with npm 10 or later",
			args: []string{
				"install", "--prefix", app, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", "--include=optional",
				"--os=linux", "--cpu=" + p.npm, "--libc=glibc", r.NPM,
			},
		})
	}
	if r.Pip != "" {
		// Only wheels are taken, since building a source package runs its code.
		args := []string{
			"install", "--quiet", "--target", app, "--only-binary=:all:", "--no-compile", "--no-warn-conflicts", "--disable-pip-version-check",
			"--implementation=cp", "--python-version=" + pythonVersion, "--platform=manylinux2014_" + p.machine,
		}
		for minor := 17; minor <= oldestGlibc; minor++ {
			args = append(args, fmt.Sprintf("--platform=manylinux_2_%d_%s", minor, p.machine))
		}
		steps = append(steps, step{
			clients: []string{"pip3", "pip"}, what: r.Pip, get: "install Python 3 with pip",
			args: append(args, r.Pip), env: []string{"PIP_ROOT_USER_ACTION=ignore"},
		})
	}
	return steps
}

func (s step) client() (string, error) {
	for _, name := range s.clients {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", problem.Failed("cannot fetch %s: %s is not on PATH", s.what, s.clients[0]).Cure("%s", s.get)
}

func (s step) run(ctx context.Context, dir string, log io.Writer) error {
	client, err := s.client()
	if err != nil {
		return err
	}
	fmt.Fprintf(log, "fetching %s with %s\n", s.what, s.clients[0])
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, client, s.args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), s.env...), &output, &output
	if err = cmd.Run(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return problem.Failed("%s could not fetch %s: %w: %s", s.clients[0], s.what, err, tail(output.String())).
			Cure("check that %s is recent and reaches its registry, and that the disk has room", s.clients[0])
	}
	return nil
}

// install returns a folder in the user's cache that holds the packages. A folder of that name is always complete.
func (r recipe) install(ctx context.Context, name string, p platform, log io.Writer) (string, error) {
	cache, err := os.UserCacheDir()
	if err == nil {
		cache = filepath.Join(cache, "vera", "programs")
		err = os.MkdirAll(cache, 0o755)
	}
	if err != nil {
		return "", problem.Failed("cannot make a cache folder for %s: %w", name, err).Cure("set HOME to a folder that you can write to")
	}
	dir := filepath.Join(cache, name+"-"+digest(r.Conda, r.NPM, r.Pip, p.machine)[:12])
	unlock, err := disk.AwaitLock(ctx, dir+".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	partial := dir + ".partial"
	steps := r.steps(p, partial)
	for _, s := range steps {
		if _, err := s.client(); err != nil {
			return "", err
		}
	}
	if err := os.RemoveAll(partial); err != nil {
		return "", err
	}
	if err := os.Mkdir(partial, 0o755); err != nil {
		return "", err
	}
	for _, s := range steps {
		if err := s.run(ctx, partial, log); err != nil {
			return "", err
		}
	}
	return dir, os.Rename(partial, dir)
}

// digest hashes texts so that no two lists of them give the same bytes.
func digest(texts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", texts)))
}
