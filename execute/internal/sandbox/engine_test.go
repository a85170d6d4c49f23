package sandbox

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/api/types/system"

	"vera/internal/problem"
	"vera/internal/testenv"
)

func cured(t *testing.T, err error, want string) {
	t.Helper()
	if _, cure := problem.Explain(err); !strings.Contains(cure, want) {
		t.Errorf("%v: the cure %q lacks %q", err, cure, want)
	}
}

func TestNoEngine(t *testing.T) {
	t.Setenv("DOCKER_HOST", "unix://"+filepath.Join(t.TempDir(), "none"))
	_, err := Connect(t.Context())
	cured(t, err, "start Docker")
}

func TestContext(t *testing.T) {
	config := t.TempDir()
	socket := "unix://" + filepath.Join(config, "none")
	write(t, config, "config.json", `{"currentContext": "desk"}`, 0o644)
	write(t, config, fmt.Sprintf("contexts/meta/%x/meta.json", sha256.Sum256([]byte("desk"))),
		fmt.Sprintf(`{"Endpoints": {"docker": {"Host": %q}}}`, socket), 0o644)
	t.Setenv("DOCKER_CONTEXT", "")
	host, _, err := contextHost(config)
	check(t, err)
	same(t, socket, host)
	t.Setenv("DOCKER_CONTEXT", "other")
	_, _, err = contextHost(config)
	cured(t, err, "docker context use")
}

func TestUnfitEngines(t *testing.T) {
	check(t, fit(system.Info{OSType: "linux", MemoryLimit: true, PidsLimit: true}, "1.41"))
	cured(t, fit(system.Info{OSType: "linux", MemoryLimit: true, PidsLimit: true}, "1.40"), "20.10")
	cured(t, fit(system.Info{OSType: "windows", MemoryLimit: true, PidsLimit: true}, "1.41"), "Linux containers")
	cured(t, fit(system.Info{OSType: "linux", PidsLimit: true}, "1.41"), "cgroup")
	cured(t, fit(system.Info{OSType: "linux", MemoryLimit: true}, "1.41"), "cgroup")
}

func TestUnusableImages(t *testing.T) {
	for _, image := range []string{testenv.Docker(t), "vera-test-nonesuch"} {
		_, err := testEngine(t).Start(t.Context(), Spec{Image: image})
		cured(t, err, "vera sandbox build")
	}
	cured(t, Image{Labels: map[string]string{protocolLabel: "0"}}.Usable(), "vera sandbox build")
}

func TestSweep(t *testing.T) {
	// A space of its own keeps the sweeps of this test and of any other Vera apart.
	e := *testEngine(t)
	e.owner.space = fmt.Sprint(t.Name(), time.Now().UnixNano())
	live, err := e.Start(t.Context(), Spec{Image: testImage})
	check(t, err)
	defer func() { check(t, live.Close()) }()
	ended := exec.CommandContext(t.Context(), "true")
	check(t, ended.Run())
	leftBy := func(o owner) string {
		created, err := e.docker.ContainerCreate(t.Context(),
			&container.Config{Image: testImage, Cmd: []string{"true"}, Labels: map[string]string{ownerLabel: o.String()}},
			&container.HostConfig{NetworkMode: "none"}, nil, nil, "")
		check(t, err)
		return created.ID
	}
	dead := leftBy(owner{e.owner.space, ended.Process.Pid, "1"})
	reused := leftBy(owner{e.owner.space, e.owner.pid, "1"})
	starting := leftBy(e.owner)
	elsewhere := leftBy(owner{"another host", ended.Process.Pid, "1"})
	all := []string{dead, reused, starting, elsewhere, live.id}
	defer func() {
		for _, id := range all {
			check(t, e.remove(t.Context(), id))
		}
	}()
	among := func(ids []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(id string) bool { return !slices.Contains(ids, id) })
	}
	later, err := e.orphans(t.Context(), time.Now().Add(2*abandoned))
	check(t, err)
	same(t, []string{dead, reused, elsewhere}, among(later))
	if count, err := e.Orphans(t.Context()); err != nil || count < 2 {
		t.Errorf("%d orphans, %v", count, err)
	}
	if count, err := e.Sweep(t.Context()); err != nil || count < 2 {
		t.Errorf("%d removed, %v", count, err)
	}
	var left []string
	for _, id := range all {
		if _, err := e.docker.ContainerInspect(t.Context(), id); err == nil {
			left = append(left, id)
		}
	}
	same(t, []string{starting, elsewhere, live.id}, left)
	check(t, live.Sync(t.Context()))
}

func TestTheRelayExitsWithoutItsHost(t *testing.T) {
	b := start(t, Spec{})
	b.pipe.hangUp()
	ended, failed := b.engine.docker.ContainerWait(t.Context(), b.id, container.WaitConditionNotRunning)
	select {
	case status := <-ended:
		same(t, 0, status.StatusCode)
	case err := <-failed:
		t.Fatal(err)
	}
}

func TestOnlyThisPackageImportsDocker(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{.Imports}}`, "vera/execute/...")
	out, err := list.Output()
	check(t, err)
	var importers []string
	for line := range strings.Lines(string(out)) {
		if strings.Contains(line, "github.com/docker/") {
			importers = append(importers, strings.Fields(line)[0])
		}
	}
	same(t, []string{"vera/execute/internal/sandbox"}, importers)
}

func write(t *testing.T, dir, name, content string, mode os.FileMode) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), mode))
}
