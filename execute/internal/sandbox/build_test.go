package sandbox

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/api/types/image"

	"vera/internal/testenv"
)

func removeImageLater(t *testing.T, name string) {
	t.Cleanup(func() {
		_, _ = testEngine(t).docker.ImageRemove(context.Background(), name, image.RemoveOptions{PruneChildren: true})
	})
}

// demandingBase is a base image that asks for all that the sandbox must not give.
func demandingBase(t *testing.T) string {
	const name = "vera-test-demanding"
	e := testEngine(t)
	created, err := e.docker.ContainerCreate(t.Context(), &container.Config{Image: testenv.Docker(t), Cmd: []string{"true"}}, nil, nil, nil, "")
	check(t, err)
	defer func() { check(t, e.remove(t.Context(), created.ID)) }()
	_, err = e.docker.ContainerCommit(t.Context(), created.ID, container.CommitOptions{Reference: name, Changes: []string{
		"VOLUME /data", "VOLUME /tmp", "USER nobody", `ENTRYPOINT ["false"]`, "HEALTHCHECK CMD false", "ENV HOME=/root NO_PROXY=* KEPT=kept",
	}})
	check(t, err)
	removeImageLater(t, name)
	return name
}

func TestBuild(t *testing.T) {
	const tag = "vera-test-build"
	folder := t.TempDir()
	write(t, folder, "bin/hello", "#!/bin/sh\necho hello", 0o700)
	write(t, folder, "private", "readable\n", 0o600)
	check(t, os.Symlink("private", filepath.Join(folder, "link")))
	base := demandingBase(t)
	removeImageLater(t, tag)
	built, err := testEngine(t).Build(t.Context(), Build{
		Tag: tag, Base: base, Copy: map[string]string{folder: "/opt/my $tool"}, Labels: map[string]string{"version": "7"},
		Run: [][]string{{"sh", "-c", `{ /opt/my*/bin/hello; id -u; grep -l '0x.*[13579bdf]$' /sys/class/net/*/flags; } >/opt/log`}},
	})
	check(t, err)
	check(t, built.Usable())
	same(t, "7", built.Labels["version"])
	b := start(t, Spec{Image: tag})
	same(t, "hello\n0\n/sys/class/net/lo/flags\nreadable\nhello\nkept\nagent /home/agent localhost,127.0.0.1,::1\n",
		b.sh(`cat /opt/log '/opt/my $tool/link'; /opt/my*/bin/hello; echo "$KEPT"; echo $(id -un) $HOME $NO_PROXY`))
	same(t, "/home/agent\n/tmp\n/work\n", b.sh(writableFolders))
	found, err := b.engine.docker.ContainerInspect(t.Context(), b.id)
	check(t, err)
	if len(found.Mounts) > 0 || found.State.Health != nil {
		t.Errorf("mounts %v, health %v", found.Mounts, found.State.Health)
	}
}

func TestFailedBuilds(t *testing.T) {
	e, dir := testEngine(t), t.TempDir()
	relay, err := compileRelay(t.Context(), e.Info().Arch, dir)
	check(t, err)
	for want, b := range map[string]Build{
		"the reason":    {Relay: relay, Run: [][]string{{"sh", "-c", "echo the rea''son; exit 3"}}},
		"no-such":       {Relay: relay, Copy: map[string]string{filepath.Join(dir, "no-such"): "/opt/x"}},
		"no-relay":      {Relay: filepath.Join(dir, "no-relay")},
		"outside /work": {Copy: map[string]string{dir: Work}},
	} {
		b.Tag, b.Base = "vera-test-failed", testenv.Docker(t)
		if _, err := e.Build(t.Context(), b); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q: %v", want, err)
		}
	}
}

func TestNoCompiler(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := compileRelay(t.Context(), "amd64", t.TempDir())
	cured(t, err, "--relay")
}
