package media

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/facetrack"
)

func TestAPhotographIsStoodUpright(t *testing.T) {
	// Black, but for the top left corner.
	img := image.NewGray(image.Rect(0, 0, 32, 16))
	draw.Draw(img, image.Rect(0, 0, 8, 8), image.White, image.Point{}, draw.Src)
	var plain bytes.Buffer
	if err := jpeg.Encode(&plain, img, nil); err != nil {
		t.Fatal(err)
	}
	for orientation, corner := range map[byte]image.Point{
		1: {0, 0}, 2: {31, 0}, 3: {31, 15}, 4: {0, 15}, 5: {0, 0}, 6: {15, 0}, 7: {15, 31}, 8: {0, 31},
	} {
		exif := []byte("\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00")
		path := filepath.Join(t.TempDir(), "photo.jpg")
		if err := os.WriteFile(path, slices.Concat(plain.Bytes()[:2], exif, []byte{orientation, 0, 0}, plain.Bytes()[2:]), 0o666); err != nil {
			t.Fatal(err)
		}
		source, err := openPicture(path)
		if err != nil {
			t.Fatal(err)
		}
		var frame facetrack.Frame
		if err := source.Read(&frame); err != nil || frame.Image.RGBAAt(corner.X, corner.Y).R < 200 {
			t.Errorf("orientation %d: the corner is not at %v (%v)", orientation, corner, err)
		}
	}
}
