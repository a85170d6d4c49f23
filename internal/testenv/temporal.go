package testenv

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Temporal starts a server of the test's own on loopback, with its data in memory, and returns its address.
func Temporal(t testing.TB) string {
	t.Helper()
	Program(t, "temporal", "micromamba create --prefix DIR --channel conda-forge temporalio-cli=1.7.0, and put DIR/bin on the path")
	for _, variable := range os.Environ() { // the user's own key must not go to it
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TEMPORAL_") {
			t.Setenv(name, "")
			_ = os.Unsetenv(name) // Setenv has it put back
		}
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address, port := free.Addr().String(), strconv.Itoa(free.Addr().(*net.TCPAddr).Port)
	home := t.TempDir()
	log, err := os.Create(filepath.Join(home, "log"))
	if _ = free.Close(); err != nil {
		t.Fatal(err)
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "temporal", args...)
		cmd.Env = []string{"HOME=" + home, "TEMPORAL_VERSION_CHECK_DISABLED=1"} // or it would ask its makers for news
		return cmd
	}
	server := command("server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port, "--dynamic-config-value", "frontend.enableServerVersionCheck=false")
	server.Stdout, server.Stderr = log, log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() { _ = server.Wait(); close(ended) }() // it is killed when the test ends
	t.Cleanup(func() {
		<-ended
		if _ = log.Close(); t.Failed() {
			said, _ := os.ReadFile(log.Name())
			t.Logf("the Temporal server ended with %s: %s", server.ProcessState, said[max(0, len(said)-4000):])
		}
	})
	for command("task-queue", "describe", "--address", address, "--task-queue", "none", "--legacy-mode").Run() != nil {
		select {
		case <-ended:
			t.Fatal("the Temporal server did not start")
		case <-time.After(200 * time.Millisecond):
		}
	}
	return address
}
