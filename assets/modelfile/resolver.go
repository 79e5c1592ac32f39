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

const maxResolverWarnings = 50

var pictureExtensions = []string{".png", ".jpg", ".jpeg", ".tga", ".bmp"}

// fileResolver finds the files that a model names by paths that were right only on its author's machine.
type fileResolver struct {
	*source
	folders    map[string]map[string]string // each folder's files, by their names in lower case
	pictures   map[string]*assets.Picture
	normalMaps map[*assets.Picture]*assets.Picture
	warned     map[string]bool
	texels     int
}

func newFileResolver(s *source) *fileResolver {
	return &fileResolver{
		source: s, warned: map[string]bool{}, folders: map[string]map[string]string{}, pictures: map[string]*assets.Picture{},
		normalMaps: map[*assets.Picture]*assets.Picture{},
	}
}

// warnOnce records a warning, unless it is a repeat.
func (l *fileResolver) warnOnce(warning error) {
	if !l.warned[warning.Error()] && len(l.warned) < maxResolverWarnings {
		l.warned[warning.Error()] = true
		l.warnings = append(l.warnings, warning)
	}
}

// find resolves a name relative to a folder, and returns "" if there is no such file. Any endings are tried in place
// of its extension.
func (l *fileResolver) find(from, name string, endings ...string) string {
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

func (l *fileResolver) list(folder string) map[string]string {
	const maxDepth = 32
	if l.folders[folder] == nil && fs.ValidPath(folder) && strings.Count(folder, "/") < maxDepth {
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

// findPicture is like find, but also accepts a picture that has been converted to another format, or that has a suffix.
func (l *fileResolver) findPicture(from, name string, suffixes ...string) string {
	var endings []string
	for _, suffix := range suffixes {
		for _, extension := range pictureExtensions {
			endings = append(endings, suffix+extension)
		}
	}
	return l.find(from, name, endings...)
}

// texture resolves and loads a texture, or returns nil with a warning.
func (l *fileResolver) texture(from, name string) *assets.Picture {
	file := l.find(from, name)
	if file == "" || !isPictureFile(file) {
		file = cmp.Or(l.findPicture(from, name, ""), file)
	}
	if file == "" {
		l.warnOnce(fmt.Errorf("%s: the texture %.200q is missing: put it beside the model", l.where(), name))
	}
	return l.picture(file)
}

func isPictureFile(file string) bool {
	return slices.Contains(pictureExtensions, strings.ToLower(path.Ext(file)))
}

// picture returns the cached picture in a file, or nil if the name is empty or the file cannot be read.
func (l *fileResolver) picture(file string) *assets.Picture {
	picture, known := l.pictures[file]
	if !known && file != "" {
		var err error
		picture, err = l.decode(file)
		if err != nil {
			l.warnOnce(err)
		}
		l.pictures[file] = picture
	}
	return picture
}

func (l *fileResolver) decode(file string) (*assets.Picture, error) {
	data, err := assets.Read(l.files, file, maxMegabytes)
	if err != nil {
		return nil, err
	}
	where := assets.Where(l.files, file)
	isTarga := strings.EqualFold(path.Ext(file), ".tga")
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	isTarga = isTarga && err != nil
	if isTarga {
		size = targaSize(data)
	}
	if size.Width*size.Height > maxPixels-l.texels {
		return nil, fmt.Errorf("%s: the model's textures pass the limit of %d pixels in all", where, maxPixels)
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

// asNormalMap returns the normal map for a bump map, which is either a normal map already (mostly blue) or a height map.
func (l *fileResolver) asNormalMap(bumps *assets.Picture) *assets.Picture {
	if l.normalMaps[bumps] == nil {
		l.normalMaps[bumps] = assets.PictureOf(func() *image.RGBA {
			texels := bumps.Texels()
			blueness := 0
			for i := 0; i < len(texels.Pix); i += 4 {
				blueness += int(texels.Pix[i+2]) - int(max(texels.Pix[i], texels.Pix[i+1]))
			}
			if blueness > 32*len(texels.Pix)/4 {
				return texels
			}
			return bumps.Relief().Texels()
		})
	}
	return l.normalMaps[bumps]
}
