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

// These are the limits for one model.
const (
	maxMegabytes = 256 // in each of its files
	maxVertices  = 4_000_000
	maxTriangles = 4_000_000
)

var readers = map[string]func(*source, []byte) (*model.Model, error){
	".gltf": readGLTF, ".glb": readGLTF, ".md5mesh": readMD5, ".obj": readOBJ, ".wrl": readVRML, ".vrml": readVRML,
}

// Supported reports whether a file's name has the extension of a format that [Load] reads.
func Supported(name string) bool { return readers[strings.ToLower(path.Ext(name))] != nil }

// File is a loaded model, with facts about its file.
type File struct {
	Model     *model.Model
	Warnings  []error // problems that did not stop it from loading, such as a missing texture
	Triangles int     // as the file has them: the model's mesh also has a back for each two-sided one
	Joints    int     // in the file's largest skin: the model's skeleton also has the nodes that merely carry meshes
}

// Load reads a model, with the files beside it that it names. The extension chooses the format.
func Load(files fs.FS, name string) (File, error) {
	s := &source{files: files, name: assets.Find(files, name), skinJoints: -1}
	if !Supported(name) {
		return File{}, fmt.Errorf("%s: not a .gltf, .glb, .md5mesh, .obj or .wrl file", s.where())
	}
	data, err := assets.Read(files, name, maxMegabytes)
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
	return File{m, s.warnings, len(m.Mesh.Indices)/3 - s.backFaces, s.skinJoints}, nil
}

// source is a model's file, and the file system that holds the files it refers to. A reader's errors begin with its where.
type source struct {
	files    fs.FS
	name     string
	warnings []error

	backFaces  int // back faces that the reader added
	skinJoints int // negative if the skin uses the whole skeleton
}

func (s *source) where() string { return assets.Where(s.files, s.name) }

// readRelative reads a file whose name is relative to the model's folder.
func (s *source) readRelative(name string) ([]byte, error) {
	return assets.Read(s.files, path.Join(path.Dir(s.name), strings.ReplaceAll(name, `\`, "/")), maxMegabytes)
}
