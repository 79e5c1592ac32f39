package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/readlog"
	"github.com/flinch-game/flinch/plugins"
)

type modelReport struct {
	Kind       string    `json:"kind"`
	Triangles  int       `json:"triangles"`
	Joints     int       `json:"joints"`
	Animations []string  `json:"animations"`
	Materials  []string  `json:"materials"`
	Size       geom.Vec3 `json:"size"` // at rest, in the file's units
	Warnings   []string  `json:"warnings"`
}

func (p *program) inspectModel(call plugins.Call) error {
	f, err := p.openModel(call.Args[0])
	if err != nil {
		return err
	}
	r := modelReport{
		Kind: "model", Triangles: f.Triangles, Joints: f.Joints, Size: f.Model.Still(nil).Bounds().Size(),
		Animations: clipNames(f.Model), Materials: []string{}, Warnings: []string{},
	}
	for _, part := range f.Model.Parts {
		if !slices.Contains(r.Materials, part.Name) {
			r.Materials = append(r.Materials, part.Name)
		}
	}
	for _, warning := range f.Warnings {
		r.Warnings = append(r.Warnings, warning.Error())
	}
	return printResult(call, r, fmt.Sprintf("model, %.4g wide, %.4g high and %.4g deep\ntriangles: %d\njoints: %d\nanimations: %s\nmaterials: %s\n",
		r.Size.X, r.Size.Y, r.Size.Z, r.Triangles, r.Joints, counted(r.Animations), counted(r.Materials)))
}

func counted(names []string) string {
	if len(names) == 0 {
		return "0"
	}
	return fmt.Sprintf("%d (%s)", len(names), strings.Join(names, ", "))
}

func clipNames(m *model.Model) []string {
	names := []string{}
	for _, clip := range m.Clips {
		names = append(names, clip.Name)
	}
	return names
}

// openModel reads a model from the disk, and prints its warnings.
func (p *program) openModel(file string) (modelfile.File, error) {
	disk := diskFS{given: filepath.Dir(file)}
	var err error
	disk.folder, err = filepath.Abs(disk.given)
	if err != nil {
		return modelfile.File{}, err
	}
	disk.root = filepath.VolumeName(disk.folder) + string(filepath.Separator)
	disk.FS = os.DirFS(disk.root)
	f, err := modelfile.Load(disk, filepath.ToSlash(strings.TrimPrefix(filepath.Join(disk.folder, filepath.Base(file)), disk.root)))
	for _, warning := range f.Warnings {
		p.printError(fmt.Errorf("warning: %w", warning))
	}
	return f, err
}

// diskFS lets a model name files in the folders above its own. Messages spell their paths as the user spelt the
// model's.
type diskFS struct {
	fs.FS
	root, folder, given string
}

func (d diskFS) Open(name string) (fs.File, error) {
	readlog.Note(filepath.Join(d.root, name))
	return d.FS.Open(name)
}

func (d diskFS) Where(name string) string {
	within, _ := filepath.Rel(d.folder, filepath.Join(d.root, name)) // Both paths are absolute and on one volume.
	return filepath.Join(d.given, within)
}
