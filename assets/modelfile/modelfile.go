// Package modelfile reads glTF 2.0 and GLB, MD5, OBJ and VRML97 into the one model type. docs/models.md says what each may hold.
package modelfile

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
)

// What one model may have.
const (
	mostMegabytes = 256 // in each of its files
	mostVertices  = 4_000_000
	mostTriangles = 4_000_000
)

var readers = map[string]func(*source, []byte) (*model.Model, error){
	".gltf": readGLTF, ".glb": readGLTF, ".md5mesh": readMD5, ".obj": readOBJ, ".wrl": readVRML, ".vrml": readVRML,
}

// Is reports whether a file is named as a model is.
func Is(name string) bool { return readers[strings.ToLower(path.Ext(name))] != nil }

// Load reads a model, with the files beside it that it names. What it can do without, such as a texture, is a doubt and no error.
func Load(files fs.FS, name string) (m *model.Model, doubts []error, err error) {
	f, err := Inspect(files, name)
	return f.Model, f.Doubts, err
}

// File is a model, and what its file held.
type File struct {
	Model     *model.Model
	Doubts    []error
	Triangles int // without the backs that were added to two-sided ones
	Joints    int // of its largest skin; the model's skeleton also has those that only hold things
}

// Inspect is like [Load], and also counts.
func Inspect(files fs.FS, name string) (File, error) {
	s := &source{files: files, name: assets.Find(files, name), skinJoints: -1}
	if !Is(name) {
		return File{}, fmt.Errorf("%s: not a .gltf, .glb, .md5mesh, .obj or .wrl file", s.where())
	}
	data, err := assets.Read(files, name, mostMegabytes)
	if err != nil {
		return File{}, err
	}
	m, err := readers[strings.ToLower(path.Ext(name))](s, data)
	if err != nil {
		return File{}, err
	}
	if s.skinJoints < 0 {
		s.skinJoints = len(m.Skeleton)
	}
	return File{m, s.doubts, len(m.Mesh.Indices)/3 - s.backs, s.skinJoints}, nil
}

// source is a model's file, among its neighbours. A reader's errors begin with where.
type source struct {
	files  fs.FS
	name   string
	doubts []error

	backs      int // triangles that the reader added
	skinJoints int // negative, if they are the whole skeleton
}

func (s *source) where() string { return assets.Where(s.files, s.name) }

// beside reads a file that is named from the model's folder.
func (s *source) beside(name string) ([]byte, error) {
	return assets.Read(s.files, path.Join(path.Dir(s.name), strings.ReplaceAll(name, `\`, "/")), mostMegabytes)
}
