package content

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/flinch-game/flinch/internal/content/pack"
)

// Open opens a file or a folder, named in any letter case.
func (f *Files) Open(name string) (fs.File, error) { return f.index.Load().open(name) }

func (x *index) open(name string) (fs.File, error) {
	key := pack.Key(name)
	if d := x.folders[key]; d != nil {
		return &openFolder{d, d.list()}, nil
	}
	found := x.files[key]
	if found == nil {
		return nil, notFound("open", name)
	}
	r, err := found.open()
	if err != nil {
		return nil, err
	}
	return openFile{r, renamedInfo{found.info, path.Base(found.name)}}, nil
}

// Stat describes a file or a folder, from memory.
func (f *Files) Stat(name string) (fs.FileInfo, error) { return f.index.Load().stat(name) }

func (x *index) stat(name string) (fs.FileInfo, error) {
	key := pack.Key(name)
	if d := x.folders[key]; d != nil {
		return d, nil
	} else if found := x.files[key]; found != nil {
		return renamedInfo{found.info, path.Base(found.name)}, nil
	}
	return nil, notFound("stat", name)
}

func notFound(op, name string) error {
	if !fs.ValidPath(name) {
		return &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	return &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
}

// renamedInfo is an fs.FileInfo with the name that the file has in the content.
type renamedInfo struct {
	fs.FileInfo
	name string
}

func (n renamedInfo) Name() string { return n.name }

type openFile struct {
	io.ReadCloser
	info fs.FileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (d *folder) Name() string     { return d.name }
func (*folder) Size() int64        { return 0 }
func (*folder) Mode() fs.FileMode  { return fs.ModeDir | 0o555 }
func (*folder) ModTime() time.Time { return time.Time{} }
func (*folder) IsDir() bool        { return true }
func (*folder) Sys() any           { return nil }

type openFolder struct {
	folder *folder
	unread []fs.DirEntry
}

func (d *openFolder) Stat() (fs.FileInfo, error) { return d.folder, nil }
func (*openFolder) Read([]byte) (int, error)     { return 0, errors.New("is a folder") }
func (*openFolder) Close() error                 { return nil }

func (d *openFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(d.unread) == 0 {
		return nil, io.EOF
	} else if n <= 0 || n > len(d.unread) {
		n = len(d.unread)
	}
	entries := d.unread[:n]
	d.unread = d.unread[n:]
	return entries, nil
}
