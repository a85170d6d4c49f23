package disk

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"

	"vera/internal/problem"
)

// ErrLocked is in the error of a command that found another one at work.
var ErrLocked = errors.New("locked by another process")

// Lock takes the lock at path, or fails at once if another process has it. what names the thing that it guards.
// The system lets go of it when the process ends, however that happens.
func Lock(path, what string) (unlock func(), err error) {
	l := flock.New(path)
	got, err := l.TryLock()
	if err == nil && !got {
		err = problem.Failed("%s is %w", what, ErrLocked).Cure("wait for that vera command to end")
	}
	return func() { _ = l.Close() }, err
}

// AwaitLock is Lock, but waits for its turn.
func AwaitLock(ctx context.Context, path string) (unlock func(), err error) {
	l := flock.New(path)
	_, err = l.TryLockContext(ctx, 10*time.Millisecond)
	return func() { _ = l.Close() }, err
}

// Share keeps others from taking the lock at path, unless one has it now. It creates nothing.
func Share(path string) (release func(), held bool) {
	l := flock.New(path, flock.SetFlag(os.O_RDONLY))
	got, err := l.TryRLock()
	return func() { _ = l.Close() }, err == nil && !got
}

// Held reports whether a process has the lock at path.
func Held(path string) bool {
	release, held := Share(path)
	release()
	return held
}
