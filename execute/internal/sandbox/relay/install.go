//go:build linux

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"vera/execute/internal/sandbox/wire"
)

// install gives an image the agent's account and the mount points. The base image need not have a shell for it.
func install(protocol string) error {
	if protocol != wire.Protocol {
		return fmt.Errorf("this relay speaks protocol %s, not %s", wire.Protocol, protocol)
	}
	for _, dir := range []string{wire.Work, wire.Home, "/tmp", "/etc"} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	shell := "/bin/bash"
	if _, err := os.Stat(shell); err != nil {
		shell = "/bin/sh"
	}
	return errors.Join(
		os.Chmod("/tmp", 0o777|fs.ModeSticky),
		addAccount("/etc/passwd", fmt.Sprintf("agent:x:%d:%[1]d::%s:%s\n", wire.UID, wire.Home, shell)),
		addAccount("/etc/group", fmt.Sprintf("agent:x:%d:\n", wire.UID)),
	)
}

// addAccount puts the line first, where it wins over any other with its name or number.
func addAccount(path, line string) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.WriteFile(path, []byte(line+strings.Replace(string(old), line, "", 1)), 0o644)
}
