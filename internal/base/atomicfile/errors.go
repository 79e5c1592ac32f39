package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Blame rewrites a file system error to name the user's file once, and no draft or lock file. Nil stays nil.
func Blame(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Retitle replaces a temporary file's name with the user's path in any error's message. Nil stays nil.
func Retitle(err error, temporary, path string) error {
	if err == nil || !strings.Contains(err.Error(), temporary) {
		return err
	}
	return renamedError{err, strings.ReplaceAll(err.Error(), temporary, path)}
}

type renamedError struct {
	cause   error
	message string
}

func (e renamedError) Error() string { return e.message }
func (e renamedError) Unwrap() error { return e.cause }
