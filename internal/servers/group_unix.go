//go:build unix

package servers

import (
	"os/exec"
	"syscall"
)

// inOwnGroup makes Cancel end a command's children too, as a launcher such as npx has.
func inOwnGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// groupLives reports whether a command that has ended left a process behind.
func groupLives(cmd *exec.Cmd) bool {
	return cmd.Process != nil && syscall.Kill(-cmd.Process.Pid, 0) == nil
}
