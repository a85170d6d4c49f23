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
	var said string
	for range 3 { // another process may take the port first, and on a busy machine the server gives up starting
		var address string
		if address, said = startTemporal(t); address != "" {
			return address
		}
	}
	t.Fatal("the Temporal server did not start: " + said)
	return ""
}

// startTemporal returns the address, or else what the server said before it ended.
func startTemporal(t testing.TB) (address, said string) {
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
	logged := func() string {
		text, _ := os.ReadFile(log.Name())
		return string(text)
	}
	server := exec.CommandContext(t.Context(), "temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port,
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false") // or it would ask its makers for news
	server.Env, server.Stdout, server.Stderr = []string{"HOME=" + home}, log, log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() { _ = server.Wait(); close(ended) }() // it is killed when the test ends
	t.Cleanup(func() {
		<-ended
		if _ = log.Close(); t.Failed() {
			t.Logf("the Temporal server ended with %s: %.4000s", server.ProcessState, logged())
		}
	})
	for !strings.Contains(logged(), "Server: ") { // its port answers well before all its parts are up
		select {
		case <-ended:
			return "", logged()
		case <-time.After(50 * time.Millisecond):
		}
	}
	return address, ""
}
