package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Blame words an error of the file system so that it names the user's file once, and no draft or lock. Nil stays nil.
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

// Retitle has an error of any origin name the user's file wherever it names a temporary one. Nil stays nil.
func Retitle(err error, temporary, path string) error {
	if err == nil || !strings.Contains(err.Error(), temporary) {
		return err
	}
	return retitled{err, strings.ReplaceAll(err.Error(), temporary, path)}
}

type retitled struct {
	cause   error
	message string
}

func (e retitled) Error() string { return e.message }
func (e retitled) Unwrap() error { return e.cause }
