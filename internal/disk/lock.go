package disk

import (
	"context"
	"time"

	"github.com/gofrs/flock"

	"vera/internal/problem"
)

// Lock takes the lock at path, or fails at once if another process has it. what names the thing that it guards.
// The system lets go of it when the process ends, however that happens.
func Lock(path, what string) (unlock func(), err error) {
	l := flock.New(path)
	got, err := l.TryLock()
	if err == nil && !got {
		err = problem.Failed("%s is locked by another process", what).Cure("wait for that vera command to end")
	}
	return func() { _ = l.Close() }, err
}

// AwaitLock is Lock, but waits for its turn.
func AwaitLock(ctx context.Context, path string) (unlock func(), err error) {
	l := flock.New(path)
	_, err = l.TryLockContext(ctx, 10*time.Millisecond)
	return func() { _ = l.Close() }, err
}
