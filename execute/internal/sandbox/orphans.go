package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	cerrdefs "github.com/containerd/errdefs"
	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/api/types/filters"
)

// ownerLabel is on every container.
const ownerLabel = "vera.owner"

// abandoned is how long a container must have stood still to be an orphan, if its owner cannot be looked up.
const abandoned = time.Hour

// owner names a process.
type owner struct {
	// space is the boot and the namespaces in which pid and start have meaning. It is empty except on Linux.
	space string
	pid   int
	start string
}

func self() owner {
	o := owner{pid: os.Getpid()}
	o.start, _ = startOf(o.pid)
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	pids, _ := os.Readlink("/proc/self/ns/pid")
	clock, _ := os.Readlink("/proc/self/ns/time")
	// A /proc that was mounted for another namespace numbers processes otherwise.
	if seenAs, _ := os.Readlink("/proc/self"); len(boot) > 0 && pids != "" && seenAs == strconv.Itoa(o.pid) {
		o.space = strings.TrimSpace(string(boot)) + pids + clock
	}
	return o
}

func (o owner) String() string { return fmt.Sprintf("%d/%s/%s", o.pid, o.start, o.space) }

func parseOwner(label string) owner {
	if parts := strings.SplitN(label, "/", 3); len(parts) == 3 {
		if pid, err := strconv.Atoi(parts[0]); err == nil && pid > 0 {
			return owner{space: parts[2], pid: pid, start: parts[1]}
		}
	}
	return owner{}
}

// startOf tells a process from a later one with its number. It is empty if the process is hidden or gone.
func startOf(pid int) (start string, zombie bool) {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
	if len(fields) < 20 {
		return "", false
	}
	return fields[19], fields[0] == "Z"
}

func (o owner) gone() bool {
	if start, zombie := startOf(o.pid); start != "" {
		return zombie || start != o.start
	}
	process, err := os.FindProcess(o.pid)
	return err == nil && errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// Orphans counts the containers whose owners are gone.
func (e *Engine) Orphans(ctx context.Context) (int, error) {
	ids, err := e.orphans(ctx, time.Now())
	return len(ids), err
}

// Sweep removes the containers whose owners are gone, and no others.
func (e *Engine) Sweep(ctx context.Context) (removed int, err error) {
	ids, err := e.orphans(ctx, time.Now())
	for _, id := range ids {
		if failure := e.remove(ctx, id); failure != nil {
			err = errors.Join(err, failure)
		} else {
			removed++
		}
	}
	return removed, err
}

func (e *Engine) orphans(ctx context.Context, now time.Time) (ids []string, err error) {
	all, err := e.docker.ContainerList(ctx, container.ListOptions{All: true, Filters: filters.NewArgs(filters.Arg("label", ownerLabel))})
	if err != nil {
		return nil, fmt.Errorf("list containers: %w", err)
	}
	for _, c := range all {
		var orphan bool
		if o := parseOwner(c.Labels[ownerLabel]); o.space != "" && o.space == e.owner.space {
			orphan = o.gone()
		} else if c.State != container.StateRunning && c.State != container.StatePaused {
			// The relay exits when its owner's connection ends, so one that runs has an owner.
			orphan = now.Sub(e.stillSince(ctx, c, now)) > abandoned
		}
		if orphan {
			ids = append(ids, c.ID)
		}
	}
	return ids, nil
}

func (e *Engine) stillSince(ctx context.Context, c container.Summary, now time.Time) time.Time {
	found, err := e.docker.ContainerInspect(ctx, c.ID)
	if err != nil || found.State.Running {
		return now
	}
	if finished, err := time.Parse(time.RFC3339Nano, found.State.FinishedAt); err == nil && !finished.IsZero() {
		return finished
	}
	return time.Unix(c.Created, 0)
}

// remove kills a container and removes it, unless someone else is doing so or has.
func (e *Engine) remove(ctx context.Context, id string) error {
	err := e.docker.ContainerRemove(ctx, id, container.RemoveOptions{Force: true, RemoveVolumes: true})
	if err == nil || cerrdefs.IsNotFound(err) || cerrdefs.IsConflict(err) && strings.Contains(err.Error(), "already in progress") {
		return nil
	}
	return fmt.Errorf("remove the container %.12s: %w", id, err)
}
