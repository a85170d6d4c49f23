package sandbox

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docker/docker/api/types/container"

	"vera/execute/internal/sandbox/wire"
	"vera/internal/problem"
)

var writable = []string{Work, Home, "/tmp"}

// lockDown gives the settings of a container. It overrides all that an image can ask for.
func lockDown(image Image, limits Limits, by owner) (*container.Config, *container.HostConfig, error) {
	mounts, err := tmpfs(image, limits.Disk)
	if err != nil {
		return nil, nil, err
	}
	config := &container.Config{
		Image:      image.ID,
		Entrypoint: []string{Relay},
		Cmd:        []string{"init"},
		User:       fmt.Sprintf("%d:%[1]d", wire.UID),
		WorkingDir: "/",
		Hostname:   wire.Hostname,
		Labels:     map[string]string{ownerLabel: by.String()},
		// StdinOnce closes the relay's input when our connection ends, however that happens.
		OpenStdin: true, StdinOnce: true, AttachStdin: true, AttachStdout: true, AttachStderr: true,
		Healthcheck: &container.HealthConfig{Test: []string{"NONE"}},
	}
	host := &container.HostConfig{
		NetworkMode:    "none",
		CapDrop:        []string{"ALL"},
		SecurityOpt:    []string{"no-new-privileges"},
		ReadonlyRootfs: true,
		Tmpfs:          mounts,
		IpcMode:        container.IPCModeNone, // no /dev/shm
		CgroupnsMode:   container.CgroupnsModePrivate,
		Init:           new(false),
		LogConfig:      container.LogConfig{Type: "none"},
		// Look-ups go to the relay, with none of the host's search domains.
		DNS: []string{"127.0.0.1"}, DNSSearch: []string{"."}, DNSOptions: []string{"ndots:1"},
		ExtraHosts: []string{wire.Hostname + ":127.0.0.1"},
		Sysctls:    map[string]string{"net.ipv4.ip_unprivileged_port_start": "0"},
		Resources: container.Resources{
			Memory:     limits.Memory,
			MemorySwap: limits.Memory,
			PidsLimit:  new(int64(limits.Processes + wire.Threads)),
			Ulimits:    []*container.Ulimit{{Name: "core"}},
		},
	}
	return config, host, nil
}

// tmpfs gives the three writable folders, and seals the other places that Docker would make writable.
func tmpfs(image Image, size int64) (map[string]string, error) {
	const sealed = "ro,size=4k"
	mounts := map[string]string{"/dev/mqueue": sealed}
	for volume := range image.volumes {
		volume = path.Clean("/" + volume)
		if under(Relay, volume) || slices.ContainsFunc(writable, func(dir string) bool { return under(volume, dir) || under(dir, volume) }) {
			return nil, problem.Failed("the image %s declares a volume at %s", image.name, volume).Cure("build it from a base image without that VOLUME")
		}
		mounts[volume] = sealed
	}
	for _, dir := range writable {
		mounts[dir] = fmt.Sprintf("rw,exec,nosuid,nodev,size=%d,uid=%d,gid=%[2]d,mode=755", size, wire.UID)
	}
	return mounts, nil
}

func under(name, dir string) bool { return strings.HasPrefix(name, dir+"/") }

// environment joins the image's variables, the sandbox's and the command's. Of two with one name, the later is kept.
func environment(image, command []string) []string {
	all := slices.Concat([]string{"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"}, image)
	all = append(all, "HOME="+Home, "TMPDIR=/tmp")
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"} {
		value := "http://" + wire.ProxyAddr
		if name == "NO_PROXY" {
			value = "localhost,127.0.0.1,::1"
		}
		all = append(all, name+"="+value, strings.ToLower(name)+"="+value)
	}
	var env []string
	for _, variable := range append(all, command...) {
		name, _, _ := strings.Cut(variable, "=")
		env = slices.DeleteFunc(env, func(earlier string) bool { return strings.HasPrefix(earlier, name+"=") })
		env = append(env, variable)
	}
	return env
}
