package pack

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// replace writes a hidden draft beside a file, and renames it over the file once it is whole and on
// the disk. Package renameio does the same, but on Windows only in place and from memory.
func replace(name string, write func(*os.File) error) error {
	target := name
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		target = linked
	}
	folder, prefix := filepath.Dir(target), "."+filepath.Base(target)+".draft-"
	entries, _ := os.ReadDir(folder) // if it fails, so does OpenFile
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			os.Remove(filepath.Join(folder, entry.Name())) // left by a kill
		}
	}
	draft, err := os.OpenFile(filepath.Join(folder, prefix+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("%s: %w", name, cause(err))
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if old, err := os.Stat(target); err == nil {
		_ = draft.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err := write(draft); err != nil {
		return err
	}
	if err = cmp.Or(draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, cause(err))
	}
	return nil
}
