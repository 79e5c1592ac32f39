package replay

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// holdTimeout is how long Hold waits for another game that is asking whether the file is held.
const holdTimeout = 100 * time.Millisecond

// ErrInUse is why [Remove] spares a file.
var ErrInUse = errors.New("it is being recorded or watched")

// Hold keeps [Remove] from a file, in every process, until it is released or this process ends. [Open] does that too.
func Hold(name string) (release func()) {
	lock := flock.New(name, flock.SetFlag(os.O_RDONLY))
	ctx, cancel := context.WithTimeout(context.Background(), holdTimeout)
	defer cancel()
	_, _ = lock.TryRLockContext(ctx, holdTimeout/10) // Where there are no locks, Remove fails to take its own.
	return func() { _ = lock.Unlock() }
}

// IsHeld reports whether any process holds a file.
func IsHeld(name string) bool {
	lock := flock.New(name, flock.SetFlag(os.O_RDONLY))
	locked, err := lock.TryLock()
	_ = lock.Unlock() // Closing the file ends the lock in any case.
	return !locked && err == nil
}

// Remove deletes a file, unless it is held. A file that is gone already is no error.
func Remove(name string) error {
	lock := flock.New(name, flock.SetFlag(os.O_RDONLY))
	locked, err := lock.TryLock()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return cause(err)
	case !locked:
		return ErrInUse
	}
	err = os.Remove(name)
	_ = lock.Unlock()
	if err != nil { // Windows removes no file that is open, even for the lock.
		err = os.Remove(name)
	}
	return cause(err)
}
