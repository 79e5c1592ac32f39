package modelfile

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	_ "golang.org/x/image/bmp" // older models' textures come as BMP

	"github.com/flinch-game/flinch/assets"
)

const mostLooseWarnings = 50

var looseExtensions = []string{".png", ".jpg", ".jpeg", ".tga", ".bmp"}

// looseFiles finds what a model names by a path that was right only on its author's machine.
type looseFiles struct {
	*source
	folders  map[string]map[string]string // each folder's files, by their names in lower case
	pictures map[string]*assets.Picture
	reliefs  map[*assets.Picture]*assets.Picture
	warned   map[string]bool
	texels   int
}

func newLooseFiles(s *source) *looseFiles {
	return &looseFiles{
		source: s, warned: map[string]bool{}, folders: map[string]map[string]string{}, pictures: map[string]*assets.Picture{},
		reliefs: map[*assets.Picture]*assets.Picture{},
	}
}

// note records a warning, once.
func (l *looseFiles) note(warning error) {
	if !l.warned[warning.Error()] && len(l.warned) < mostLooseWarnings {
		l.warned[warning.Error()] = true
		l.warnings = append(l.warnings, warning)
	}
}

// find returns the file that a name given in some folder means, or "". With endings, those replace its extension.
func (l *looseFiles) find(from, name string, endings ...string) string {
	written, base := path.Split(strings.ReplaceAll(name, `\`, "/"))
	if len(endings) == 0 {
		endings = []string{path.Ext(base)}
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	for _, folder := range []string{
		path.Join(from, written), path.Clean(written), path.Join(from, path.Base(written)), from,
		path.Join(from, "textures"), path.Join(from, "../textures"),
	} {
		listing := l.list(folder)
		for _, ending := range endings {
			if file := listing[strings.ToLower(stem+ending)]; file != "" {
				return file
			}
		}
	}
	return ""
}

func (l *looseFiles) list(folder string) map[string]string {
	const deepest = 32
	if l.folders[folder] == nil && fs.ValidPath(folder) && strings.Count(folder, "/") < deepest {
		l.folders[folder] = map[string]string{}
		found := assets.Find(l.files, folder)
		entries, _ := fs.ReadDir(l.files, found) // most guesses are wrong
		for _, entry := range entries {
			if !entry.IsDir() {
				l.folders[folder][strings.ToLower(entry.Name())] = path.Join(found, entry.Name())
			}
		}
	}
	return l.folders[folder]
}

// findPicture is like find, but takes a picture that has been converted to another format, or that has a suffix.
func (l *looseFiles) findPicture(from, name string, suffixes ...string) string {
	var endings []string
	for _, suffix := range suffixes {
		for _, extension := range looseExtensions {
			endings = append(endings, suffix+extension)
		}
	}
	return l.find(from, name, endings...)
}

// texture returns the picture that a name given in some folder means, or nil and a warning.
func (l *looseFiles) texture(from, name string) *assets.Picture {
	file := l.find(from, name)
	if file == "" || !isLoosePicture(file) {
		file = cmp.Or(l.findPicture(from, name, ""), file)
	}
	if file == "" {
		l.note(fmt.Errorf("%s: the texture %.200q is missing: put it beside the model", l.where(), name))
	}
	return l.picture(file)
}

func isLoosePicture(file string) bool {
	return slices.Contains(looseExtensions, strings.ToLower(path.Ext(file)))
}

// picture returns the picture in a file that was found, if one was and it can be read.
func (l *looseFiles) picture(file string) *assets.Picture {
	picture, known := l.pictures[file]
	if !known && file != "" {
		var err error
		picture, err = l.decode(file)
		if err != nil {
			l.note(err)
		}
		l.pictures[file] = picture
	}
	return picture
}

func (l *looseFiles) decode(file string) (*assets.Picture, error) {
	data, err := assets.Read(l.files, file, mostMegabytes)
	if err != nil {
		return nil, err
	}
	where, isTarga := assets.Where(l.files, file), strings.EqualFold(path.Ext(file), ".tga")
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	isTarga = isTarga && err != nil
	if isTarga {
		size = targaSize(data)
	}
	if size.Width*size.Height > mostPixels-l.texels {
		return nil, fmt.Errorf("%s: the model's textures pass the limit of %d pixels in all", where, mostPixels)
	}
	l.texels += size.Width * size.Height
	if isTarga {
		return decodeTarga(where, data)
	}
	picture, err := assets.DecodePicture(where, data)
	if err != nil {
		return nil, err
	}
	return assets.PictureOf(func() *image.RGBA {
		texels := picture.Texels()
		for i := 3; i < len(texels.Pix); i += 4 {
			texels.Pix[i] = 0xff // opacity must not be taken for roughness
		}
		return texels
	}), nil
}

// asNormalMap returns the normal map of a bump map, which is either one already, and so blue, or a map of heights.
func (l *looseFiles) asNormalMap(bumps *assets.Picture) *assets.Picture {
	if l.reliefs[bumps] == nil {
		l.reliefs[bumps] = assets.PictureOf(func() *image.RGBA {
			texels, blueness := bumps.Texels(), 0
			for i := 0; i < len(texels.Pix); i += 4 {
				blueness += int(texels.Pix[i+2]) - int(max(texels.Pix[i], texels.Pix[i+1]))
			}
			if blueness > 32*len(texels.Pix)/4 {
				return texels
			}
			return bumps.Relief().Texels()
		})
	}
	return l.reliefs[bumps]
}
