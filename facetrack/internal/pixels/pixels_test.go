package pixels

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"slices"
	"testing"
)

func near(a, b color.RGBA) bool {
	const tolerance = 4
	within := func(x, y uint8) bool { return max(x, y)-min(x, y) <= tolerance }
	return within(a.R, b.R) && within(a.G, b.G) && within(a.B, b.B) && a.A == b.A
}

var (
	red   = color.RGBA{R: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
	black = color.RGBA{A: 255}
	white = color.RGBA{255, 255, 255, 255}
)

// In each format, two rows of red, red, black and white, with padding after each row.
var samples = map[string]struct {
	data   []byte
	stride int
}{
	"YUYV": {bytes.Repeat([]byte{81, 90, 81, 240, 16, 128, 235, 128, 0, 0}, 2)[:18], 10},
	"UYVY": {bytes.Repeat([]byte{90, 81, 240, 81, 128, 16, 128, 235, 0, 0}, 2)[:18], 10},
	"NV12": {append(bytes.Repeat([]byte{81, 81, 16, 235, 0, 0}, 2), 90, 240, 128, 128), 6},
	"YU12": {append(bytes.Repeat([]byte{81, 81, 16, 235, 0, 0}, 2), 90, 128, 0, 240, 128), 6},
}

func TestEachUncompressedFormatGivesItsColoursUnlessCutShort(t *testing.T) {
	size := image.Pt(4, 2)
	for format, sample := range samples {
		img, ok := Unpack(format, sample.data, size, sample.stride).ToRGBA(nil)
		if !ok || !CanUnpack(format) {
			t.Fatalf("%s is refused", format)
		}
		for x, want := range []color.RGBA{red, red, black, white} {
			if !near(img.RGBAAt(x, 0), want) || !near(img.RGBAAt(x, 1), want) {
				t.Errorf("%s: column %d is %v and %v, want %v", format, x, img.RGBAAt(x, 0), img.RGBAAt(x, 1), want)
			}
		}
		if _, ok := Unpack(format, sample.data[:len(sample.data)-1], size, sample.stride).ToRGBA(nil); ok {
			t.Errorf("%s: a short frame is accepted", format)
		}
	}
}

func TestAStrideOfZeroMeansNoPadding(t *testing.T) {
	img, ok := Unpack("YUYV", []byte{16, 128, 16, 128, 235, 128, 235, 128}, image.Pt(2, 2), 0).ToRGBA(nil)
	if !ok || !near(img.RGBAAt(0, 0), black) || !near(img.RGBAAt(0, 1), white) {
		t.Errorf("got %v", img)
	}
}

func encodeJPEG(t testing.TB, size image.Point) []byte {
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	var data bytes.Buffer
	if err := jpeg.Encode(&data, img, nil); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func withoutTables(frame []byte) []byte {
	header, _, _ := bytes.Cut(frame, huffmanTables)
	_, scan, _ := bytes.Cut(frame, startOfScan)
	return slices.Concat(header, startOfScan, scan)
}

func TestMotionJPEGNeedsNeitherHuffmanTablesNorATidyEnd(t *testing.T) {
	size := image.Pt(32, 16)
	whole := encodeJPEG(t, size)
	for name, frame := range map[string][]byte{
		"whole":          whole,
		"without tables": withoutTables(whole),
		"without an end": whole[:len(whole)-len(endOfImage)],
		"padded":         slices.Concat(whole, make([]byte, 100)),
	} {
		if img, ok := DecodeMJPEG(nil, frame, size); !ok || !near(img.RGBAAt(31, 15), blue) {
			t.Errorf("a frame that is %s is not decoded", name)
		}
	}
	for name, frame := range map[string][]byte{
		"empty":           nil,
		"cut short":       whole[:len(whole)-12],
		"headless":        whole[100:],
		"of another size": encodeJPEG(t, image.Pt(16, 16)),
	} {
		if _, ok := DecodeMJPEG(nil, frame, size); ok {
			t.Errorf("a frame that is %s is accepted", name)
		}
	}
}

func FuzzMJPEG(f *testing.F) {
	size := image.Pt(32, 16)
	f.Add(encodeJPEG(f, size))
	f.Add(withoutTables(encodeJPEG(f, size)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if img, ok := DecodeMJPEG(nil, data, size); ok && img.Rect.Size() != size {
			t.Errorf("got %v", img.Rect)
		}
	})
}

func FuzzUnpack(f *testing.F) {
	for format, sample := range samples {
		f.Add(format, sample.data, int8(4), int8(2), int8(sample.stride))
	}
	f.Fuzz(func(t *testing.T, format string, data []byte, width, height, stride int8) {
		img, ok := Unpack(format, data, image.Pt(int(width), int(height)), int(stride)).ToRGBA(nil)
		if ok && !img.Opaque() {
			t.Error("some pixels were left out")
		}
	})
}

func BenchmarkYUYV(b *testing.B) {
	size := image.Pt(640, 360)
	frame := Unpack("YUYV", make([]byte, 2*size.X*size.Y), size, 2*size.X)
	var img *image.RGBA
	for b.Loop() {
		img, _ = frame.ToRGBA(img)
	}
}

func BenchmarkMJPEG(b *testing.B) {
	size := image.Pt(640, 360)
	frame := encodeJPEG(b, size)
	var img *image.RGBA
	for b.Loop() {
		img, _ = DecodeMJPEG(img, frame, size)
	}
}
