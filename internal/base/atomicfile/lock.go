package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

const (
	lockRetry     = 5 * time.Millisecond
	maxLockStem   = 200             // bytes of a name, so that the lock file's name fits in a file system's 255
	maxOpenTries  = 200             // of a lock file that Windows is still deleting
	updateTimeout = 5 * time.Second // A game waits no longer for another's save.
)

// Update runs change, which reads a small file and writes it again, while no other process does the same.
// It makes the file's folder if there is none.
func Update(path string, change func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return Blame(path, err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), updateTimeout)
	defer cancel()
	unlock, err := Lock(ctx, path)
	if err != nil {
		return err
	}
	defer unlock()
	return change()
}

// Lock waits until it holds a file's lock, or the context ends. The operating system releases the lock when the process
// exits. It is taken on PATH.lock, since a commit puts another file at the path itself.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	if _, err := replaceable(path); err != nil {
		return nil, err
	}
	folder, name := filepath.Split(Resolve(path))
	name = name[:min(len(name), maxLockStem)]
	lock := flock.New(folder+strings.ToValidUTF8(name, "")+".lock", flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	for failures := 0; ; {
		locked, err := lock.TryLock()
		switch {
		case err != nil && robustio.IsEphemeralError(err) && failures < maxOpenTries:
			failures++
		case err != nil:
			return nil, Blame(path, err)
		case locked && isCurrent(lock):
			return func() { release(lock) }, nil
		case locked:
			_ = lock.Unlock() // Closing the file ends the lock in any case.
		}
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("%s: another program is still changing it", path)
		case <-time.After(lockRetry):
		}
	}
}

// isCurrent reports whether the locked file still has its name. The last holder may have removed it after it was opened.
func isCurrent(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}

// release unlocks and removes a lock file. On Unix the file must go while it is held. Windows removes no open file,
// so there it goes afterwards, unless the next in line has opened it.
func release(lock *flock.Flock) {
	if info, err := lock.Stat(); err != nil || info.Size() > 0 {
		_ = lock.Unlock()
		return // This is a user's file that happens to be named like a lock file.
	}
	err := os.Remove(lock.Path())
	_ = lock.Unlock()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		os.Remove(lock.Path())
	}
}
