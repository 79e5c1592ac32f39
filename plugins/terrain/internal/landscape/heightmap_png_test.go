package landscape

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func encoded(t testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// interlaced returns an 8-bit grey PNG that claims some size, around rows that are already in Adam7's order.
func interlaced(width, height uint32, rows ...byte) []byte {
	var pixels bytes.Buffer
	packer := zlib.NewWriter(&pixels)
	_, _ = packer.Write(rows) // a buffer takes all
	packer.Close()
	big, file := binary.BigEndian, []byte("\x89PNG\r\n\x1a\n")
	header := append(big.AppendUint32(big.AppendUint32([]byte("IHDR"), width), height), 8, 0, 0, 0, 1)
	for _, chunk := range [][]byte{header, append([]byte("IDAT"), pixels.Bytes()...), []byte("IEND")} {
		file = big.AppendUint32(append(big.AppendUint32(file, uint32(len(chunk)-4)), chunk...), crc32.ChecksumIEEE(chunk))
	}
	return file
}

func TestEveryKindOfPNGGivesTheSameHeights(t *testing.T) {
	size, want := image.Rect(0, 0, 3, 2), []float32{0, 0.2, 0.4, 0.6, 0.8, 1}
	var greys color.Palette
	for _, v := range want {
		greys = append(greys, color.Gray{Y: uint8(255 * v)})
	}
	files, unseen := map[string][]byte{"interlaced": interlaced(3, 2, 0, 0, 0, 102, 0, 51, 0, 153, 204, 255)}, image.NewNRGBA(size)
	for name, picture := range map[string]draw.Image{
		"grey": image.NewGray(size), "deep grey": image.NewGray16(size), "colour": image.NewRGBA(size),
		"deep colour": image.NewRGBA64(size), "palette": image.NewPaletted(size, greys), "with alpha": unseen,
	} {
		for i, grey := range greys {
			picture.Set(i%3, i/3, grey)
		}
		unseen.Pix[7], unseen.Pix[11] = 0, 9
		files[name] = encoded(t, picture)
	}
	for name, file := range files {
		if r, err := Decode(file); err != nil || r.Columns != 3 || !slices.Equal(r.Values, want) {
			t.Errorf("%s: %v, %v", name, r, err)
		}
	}
}

func TestABadPictureIsRefusedWithItsCause(t *testing.T) {
	good := encoded(t, Generate(1, 9, 0.5).Image())
	flipped := slices.Clone(good)
	flipped[60] ^= 0xff
	for cause, file := range map[string][]byte{
		"not a PNG": []byte("GIF89a"), "cut short": good[:20], "damaged": flipped,
		"60000 by 60000": interlaced(60000, 60000), "1 by 5": interlaced(1, 5),
	} {
		if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q is not in %v", cause, err)
		}
	}
}

func TestEightBitsAreSmoothedWithinHalfALevel(t *testing.T) {
	for _, tread := range []float64{2.5, 7, 20} { // pixels from one level to the next
		const width, depth = 200, 60
		picture := image.NewGray(image.Rect(0, 0, width, depth))
		for i := range picture.Pix {
			picture.Pix[i] = uint8(math.Round((float64(i%width) + 0.3*float64(i/width)) / tread))
		}
		r, _ := Decode(encoded(t, picture))
		r.Smooth()
		for i, v := range r.Values {
			if geom.Abs(255*v-float32(picture.Pix[i])) > 0.501 {
				t.Fatalf("%g has strayed from %d", 255*v, picture.Pix[i])
			}
			if x := i % width; x > 30 && x < width-30 && i/width == depth/2 {
				if share := float64(255*(v-r.Values[i-1])) * tread; share < 0.8 || share > 1.2 {
					t.Fatalf("with treads of %g, the slope at %d is %g of the true one", tread, x, share)
				}
			}
		}
	}
}

func TestEightBitsOfColourAreSmoothedToo(t *testing.T) {
	const width, tread = 200, 10
	picture := image.NewNRGBA(image.Rect(0, 0, width, 2))
	for i := range 2 * width {
		level := uint8(i % width / tread)
		copy(picture.Pix[4*i:], []uint8{level, level, 40, 255})
	}
	r, _ := Decode(encoded(t, picture))
	r.Smooth()
	for x := 30; x < width-30; x++ {
		if share := 255 * (r.Values[x] - r.Values[x-1]) * tread; share < 0.6 || share > 1.2 {
			t.Fatalf("the slope at %d is %g", x, share)
		}
	}
}

func TestSixteenBitsComeBackAsTheyWereWritten(t *testing.T) {
	written := Generate(3, 40, 0.7)
	read, err := Decode(encoded(t, written.Image()))
	read.Smooth()
	if err != nil || !slices.EqualFunc(read.Values, written.Values, func(a, b float32) bool { return geom.Abs(a-b) < 1e-5 }) {
		t.Errorf("they differ: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(f, Generate(1, 5, 0.5).Image()))
	f.Add(interlaced(3, 2, 0, 0, 0, 102, 0, 51, 0, 153, 204, 255))
	f.Fuzz(func(t *testing.T, file []byte) {
		if r, err := Decode(file); err == nil {
			r.Smooth()
			if slices.Min(r.Values) < -0.01 || slices.Max(r.Values) > 1.01 {
				t.Error("a height is out of range")
			}
		}
	})
}
