package pixels

import (
	"encoding/binary"
	"image"
)

// A YUV is an uncompressed camera frame in the limited range of BT.601, with one chroma sample for every two pixels
// of a row. Its strides and steps describe packed, planar and semi-planar formats alike.
type YUV struct {
	Size      image.Point
	Y, Cb, Cr []byte // each starts at its first sample
	// A stride is the bytes from one row of samples to the next, and a step those from one sample to the next.
	YStride, YStep, CStride, CStep int
	// HalfHeight says that two rows share their chroma (4:2:0).
	HalfHeight bool
}

// lumaSteps has each format that is known.
var lumaSteps = map[string]int{"YUYV": 2, "UYVY": 2, "NV12": 1, "YU12": 1}

// Unpack describes a frame in one of the formats that [CanUnpack] accepts. The stride is that of the luma rows,
// or 0 from a driver that does not say.
func Unpack(fourCC string, data []byte, size image.Point, stride int) YUV {
	from := func(offset int) []byte { return data[min(max(offset, 0), len(data)):] }
	lumaStep := lumaSteps[fourCC]
	stride = max(stride, lumaStep*size.X)
	chroma := stride * size.Y
	f := YUV{Size: size, YStride: stride, YStep: lumaStep}
	switch fourCC {
	case "YUYV":
		f.Y, f.Cb, f.Cr = data, from(1), from(3)
		f.CStride, f.CStep = stride, 4
	case "UYVY":
		f.Y, f.Cb, f.Cr = from(1), data, from(2)
		f.CStride, f.CStep = stride, 4
	case "NV12":
		f.Y, f.Cb, f.Cr = data, from(chroma), from(chroma+1)
		f.CStride, f.CStep = stride, 2
		f.HalfHeight = true
	case "YU12":
		f.Y, f.Cb, f.Cr = data, from(chroma), from(chroma+chroma/4)
		f.CStride, f.CStep = stride/2, 1
		f.HalfHeight = true
	}
	return f
}

// CanUnpack reports whether [Unpack] knows a format, by the name that V4L2 gives it.
func CanUnpack(fourCC string) bool {
	return lumaSteps[fourCC] > 0
}

// The coefficients of BT.601 in limited range, in 16.16 fixed point.
const (
	lumaGain             = 76309
	redCr, blueCb        = 104597, 132201
	greenCb, greenCr     = 25675, 53279
	blackLevel, noChroma = 16, 128
	half                 = 1 << 15
)

// ToRGBA converts the frame, in the memory of dst if that has the right size. An odd last column is left out.
// It returns false, and dst as it is, for a frame that is cut short.
func (f YUV) ToRGBA(dst *image.RGBA) (*image.RGBA, bool) {
	pairs := f.Size.X / 2
	if !f.complete(pairs) {
		return dst, false
	}
	dst = Reuse(dst, image.Pt(2*pairs, f.Size.Y))
	for y := range f.Size.Y {
		chroma := f.chromaRow(y) * f.CStride
		convertRow(dst.Pix[y*dst.Stride:][:dst.Stride], f.Y[y*f.YStride:], f.Cb[chroma:], f.Cr[chroma:], f.YStep, f.CStep)
	}
	return dst, true
}

func (f YUV) chromaRow(y int) int {
	if f.HalfHeight {
		return y / 2
	}
	return y
}

func (f YUV) complete(pairs int) bool {
	if pairs < 1 || f.Size.Y < 1 || f.CStride < 1 {
		return false
	}
	lastLuma := (f.Size.Y-1)*f.YStride + (2*pairs-1)*f.YStep
	lastChroma := f.chromaRow(f.Size.Y-1)*f.CStride + (pairs-1)*f.CStep
	return lastLuma < len(f.Y) && lastChroma < min(len(f.Cb), len(f.Cr))
}

func convertRow(out, luma, cb, cr []byte, yStep, cStep int) {
	for y, c := 0, 0; len(out) >= 8; y, c = y+2*yStep, c+cStep {
		u := int32(cb[c]) - noChroma
		v := int32(cr[c]) - noChroma
		red := redCr*v + half
		green := half - greenCb*u - greenCr*v
		blue := blueCb*u + half
		left := (int32(luma[y]) - blackLevel) * lumaGain
		right := (int32(luma[y+yStep]) - blackLevel) * lumaGain
		binary.LittleEndian.PutUint32(out, opaque(left+red, left+green, left+blue))
		binary.LittleEndian.PutUint32(out[4:], opaque(right+red, right+green, right+blue))
		out = out[8:]
	}
}

// opaque packs fixed-point channels into one pixel.
func opaque(red, green, blue int32) uint32 {
	return clamp(red) | clamp(green)<<8 | clamp(blue)<<16 | 0xff<<24
}

func clamp(channel int32) uint32 {
	return uint32(min(max(channel>>16, 0), 0xff))
}
