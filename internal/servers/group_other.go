//go:build !unix

package servers

import "os/exec"

func inOwnGroup(*exec.Cmd) {}
