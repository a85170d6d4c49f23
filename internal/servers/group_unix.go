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
