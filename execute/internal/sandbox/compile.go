package sandbox

import (
	"context"
	"embed"
	"os"
	"os/exec"
	"path/filepath"

	"vera/internal/problem"
)

//go:embed relay/*.go wire/*.go
var relaySource embed.FS

// compileRelay builds the relay for Linux on arch, in dir, and returns its path. It needs no module from anywhere.
func compileRelay(ctx context.Context, arch, dir string) (string, error) {
	const packages = "execute/internal/sandbox"
	if _, err := exec.LookPath("go"); err != nil {
		return "", problem.Failed("cannot compile the relay: %w", err).
			Cure("install Go 1.26 or later, or give a relay for linux/%s with --relay", arch)
	}
	if err := os.CopyFS(filepath.Join(dir, packages), relaySource); err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module vera\n\ngo 1.26.0\n"), 0o644); err != nil {
		return "", err
	}
	relay := filepath.Join(dir, "relay")
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", relay, "./"+packages+"/relay")
	build.Dir = dir
	build.Env = append(build.Environ(), "GOOS=linux", "GOARCH="+arch, "CGO_ENABLED=0", "GOFLAGS=-mod=mod", "GOWORK=off")
	if out, err := build.CombinedOutput(); ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", problem.Failed("cannot compile the relay: %w\n%s", err, out).
			Cure("use Go 1.26 or later, or give a relay for linux/%s with --relay", arch)
	}
	return relay, nil
}
