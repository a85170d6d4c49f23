package testenv

import (
	"os"
	"testing"
)

// Docker is the name of a Debian base image on the engine that tests may use. Only VERA_TEST_BASE says that there
// is such an engine: a test never takes one that merely happens to be running.
func Docker(t testing.TB) string {
	t.Helper()
	base := os.Getenv("VERA_TEST_BASE")
	if base == "" {
		missing(t, "a Docker engine and a base image (run under .ci/rig, or set VERA_TEST_BASE to the image)")
	}
	return base
}
