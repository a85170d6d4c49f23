package sandbox

import (
	"strings"
	"testing"

	"vera/execute/internal/sandbox/wire"
)

func TestSettings(t *testing.T) {
	b := start(t, Spec{Limits: Limits{Memory: 128 << 20, Processes: 50}})
	found, err := b.engine.docker.ContainerInspect(t.Context(), b.id)
	check(t, err)
	host := found.HostConfig
	for name, holds := range map[string]bool{
		"no network":      host.NetworkMode.IsNone(),
		"no capabilities": len(host.CapAdd) == 0 && strings.Join(host.CapDrop, " ") == "ALL" && !host.Privileged,
		"read-only root":  host.ReadonlyRootfs,
		"no mounts":       len(host.Binds)+len(host.Mounts)+len(found.Mounts) == 0,
		"memory":          host.Memory == 128<<20 && (host.MemorySwap == host.Memory || host.MemorySwap == -1),
		"processes":       *host.PidsLimit == 50+wire.Threads,
		"no log":          host.LogConfig.Type == "none" && found.LogPath == "",
		"labelled":        found.Config.Labels[ownerLabel] == self().String(),
	} {
		if !holds {
			t.Errorf("%s does not hold", name)
		}
	}
}

// writableFolders prints each mount in which a file can be made.
const writableFolders = `for dir in $(cut -d' ' -f2 /proc/mounts | sort -u) /var/tmp /dev/shm; do touch $dir/probe 2>/dev/null && echo $dir; done; true`

func TestFromInside(t *testing.T) {
	t.Setenv("VERA_TEST_SECRET", "of the host")
	b := start(t, Spec{Limits: Limits{Disk: 1 << 20}})
	for script, want := range map[string]string{
		`id -un; id -Gn; echo ~agent; uname -n`:                            "agent agent /home/agent workstation",
		`grep -E '^(Cap(Eff|Bnd)|NoNewPrivs)' /proc/self/status | cut -f2`: "0000000000000000 0000000000000000 1",
		`grep -l 0x[0-9a-f]*[13579bdf]$ /sys/class/net/*/flags`:            "/sys/class/net/lo/flags",
		writableFolders: "/home/agent /tmp /work",
		`for d in . ~ /tmp; do cp /bin/true $d/t; $d/t && echo runs; done`:     "runs runs runs",
		`for d in . ~ /tmp; do fallocate -l 2M $d/big 2>&- || echo full; done`: "full full full",
		`cat /proc/self/oom_score_adj; ls /proc/self/fd`:                       "1000 0 1 2 3",
		`env | cut -d= -f1 | LC_ALL=C sort`: "ALL_PROXY HOME HTTPS_PROXY HTTP_PROXY NO_PROXY PATH PWD SHLVL TMPDIR _ " +
			"all_proxy http_proxy https_proxy no_proxy",
	} {
		if got := strings.Join(strings.Fields(b.sh(script)), " "); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestTheRelayIsOutOfReach(t *testing.T) {
	b := start(t, Spec{})
	same(t, "", b.sh(`exec 2>&-
		for signal in {1..64}; do kill -$signal 1; done
		echo x >/proc/1/fd/1 && echo wrote to its stream
		: </proc/1/mem && echo opened its memory
		echo 1000 >/proc/1/oom_score_adj && echo raised its score
		prlimit --pid 1 --nofile=0 && echo lowered its limits
		test "$(cat /proc/1/oom_score_adj)" -lt 1000 || echo it would be killed first`))
	b.sh(`echo 1 >a`)
	same(t, []string{"wrote a 1"}, b.lines())
}

func TestVolumesOfAnImage(t *testing.T) {
	for volume, allowed := range map[string]bool{"/data": true, "/tmp": true, "/work/": true, "/work/x": false, "/home": false, "/vera": false} {
		mounts, err := tmpfs(Image{volumes: map[string]struct{}{volume: {}}}, 1)
		if (err == nil) != allowed || allowed && mounts[strings.TrimSuffix(volume, "/")] == "" {
			t.Errorf("%s: %v, %v", volume, mounts, err)
		}
	}
}

func TestNegativeLimit(t *testing.T) {
	if _, err := new(Engine).Start(t.Context(), Spec{Limits: Limits{Memory: -1}}); err == nil {
		t.Error("started without a limit on memory")
	}
}
