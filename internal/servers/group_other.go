//go:build !unix

package servers

import "os/exec"

func inOwnGroup(*exec.Cmd) {}

func groupLives(*exec.Cmd) bool { return false }
