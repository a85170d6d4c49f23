package sandbox

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/docker/docker/client"

	"vera/internal/problem"
)

// endpoint says where the engine is: DOCKER_HOST, else the docker command's context, else a usual socket.
func endpoint() ([]client.Opt, error) {
	options := []client.Opt{client.FromEnv}
	home, _ := os.UserHomeDir() // without one there is no context
	host := os.Getenv(client.EnvOverrideHost)
	if host == "" {
		var certificates string
		var err error
		if host, certificates, err = contextHost(cmp.Or(os.Getenv("DOCKER_CONFIG"), filepath.Join(home, ".docker"))); err != nil {
			return nil, err
		}
		if certificates != "" {
			in := func(name string) string { return filepath.Join(certificates, name) }
			options = append(options, client.WithTLSClientConfig(in("ca.pem"), in("cert.pem"), in("key.pem")))
		}
	}
	if host == "" {
		host = usualSocket(home)
	}
	if strings.HasPrefix(host, "ssh://") {
		return nil, problem.Failed("cannot reach Docker over ssh (%s)", host).
			Cure("forward its socket with `ssh -L`, and set DOCKER_HOST to this end")
	}
	return append(options, client.WithHost(host)), nil
}

// contextHost returns the host of the current context, if there is one, and the folder of its certificates.
func contextHost(config string) (host, certificates string, err error) {
	var settings struct{ CurrentContext string }
	_ = readJSON(filepath.Join(config, "config.json"), &settings) // docker too goes on without it
	name := cmp.Or(os.Getenv("DOCKER_CONTEXT"), settings.CurrentContext, "default")
	if name == "default" {
		return "", "", nil
	}
	id := fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	var meta struct {
		Endpoints struct{ Docker struct{ Host string } }
	}
	if readJSON(filepath.Join(config, "contexts", "meta", id, "meta.json"), &meta) != nil || meta.Endpoints.Docker.Host == "" {
		return "", "", problem.Failed("cannot read the Docker context %q", name).
			Cure("choose another with `docker context use`, or set DOCKER_HOST")
	}
	if dir := filepath.Join(config, "contexts", "tls", id, "docker"); exists(dir) {
		certificates = dir
	}
	return meta.Endpoints.Docker.Host, certificates, nil
}

// usualSocket knows the system's engine, a rootless one and Docker Desktop.
func usualSocket(home string) string {
	for _, socket := range []string{
		"/var/run/docker.sock",
		filepath.Join(cmp.Or(os.Getenv("XDG_RUNTIME_DIR"), "/run"), "docker.sock"),
		filepath.Join(home, ".docker", "run", "docker.sock"),
		filepath.Join(home, ".docker", "desktop", "docker.sock"),
	} {
		if exists(socket) {
			return "unix://" + socket
		}
	}
	return client.DefaultDockerHost
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func readJSON(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
