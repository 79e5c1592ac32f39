package modelfile

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
)

var gltfWidths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// component is a glTF component type. A float32 holds each value exactly, up to more vertices than a model may have.
type component struct {
	bytes int
	one   float32 // the value that stands for 1, if it is normalised
	read  func([]byte) float32
}

var gltfComponents = map[int]component{
	5120: {1, math.MaxInt8, func(b []byte) float32 { return float32(int8(b[0])) }},
	5121: {1, math.MaxUint8, func(b []byte) float32 { return float32(b[0]) }},
	5122: {2, math.MaxInt16, func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) }},
	5123: {2, math.MaxUint16, func(b []byte) float32 { return float32(binary.LittleEndian.Uint16(b)) }},
	5125: {4, math.MaxUint32, func(b []byte) float32 { return float32(binary.LittleEndian.Uint32(b)) }},
	5126: {4, 1, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }},
}

// fetch returns the contents of a data URI, or of the file that a URI names. It never uses the network.
func (g *gltfReader) fetch(uri string) (data []byte, err error) {
	if strings.HasPrefix(uri, "data:") {
		_, text, _ := strings.Cut(uri, ";base64,")
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
		if err != nil || text == "" {
			return nil, errors.New("its data URI is not whole base64")
		}
		return data, nil
	}
	if strings.Contains(uri, "://") {
		return nil, fmt.Errorf("%q is not a file beside the model", uri)
	}
	if g.bytesRead > maxMegabytes<<20 {
		return nil, fmt.Errorf("the model's files are larger than the limit of %d MB", maxMegabytes)
	}
	if name, bad := url.PathUnescape(uri); bad == nil && name != uri {
		data, _ = g.readRelative(name) // some exporters do not escape, so the name is then tried as it is
	}
	if data == nil {
		data, err = g.readRelative(uri)
	}
	g.bytesRead += len(data)
	return data, err
}

func (g *gltfReader) buffer(index int) []byte {
	data, known := g.buffers[index]
	if uri := lookup(g, "buffer", g.Buffers, index).URI; uri == "" {
		return g.chunk
	} else if !known && g.err == nil {
		var err error
		data, err = g.fetch(uri)
		if err != nil {
			g.fail("buffer %d: %w", index, err)
		}
		g.buffers[index] = data
	}
	return data
}

func (g *gltfReader) view(index int) (data []byte, stride int) {
	v := lookup(g, "buffer view", g.BufferViews, index)
	data = g.buffer(v.Buffer)
	if v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteLength > len(data)-v.ByteOffset {
		g.fail("buffer view %d reaches beyond the %d bytes of buffer %d", index, len(data), v.Buffer)
		return nil, 0
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride
}

// reserve counts more numbers against maxNumbers, and reports whether reading may go on.
func (g *gltfReader) reserve(numbers int) bool {
	g.numbers += numbers
	if g.numbers > maxNumbers {
		g.fail("it has more than the limit of %d numbers", maxNumbers)
	}
	return g.err == nil
}

// accessorData returns an accessor's numbers, whose elements must have the given width. The slice is cached and shared.
func (g *gltfReader) accessorData(index, width int) []float32 {
	a := lookup(g, "accessor", g.Accessors, index)
	if gltfWidths[a.Type] != width {
		g.fail("accessor %d is a %q, where groups of %d numbers are needed", index, a.Type, width)
	}
	if g.err != nil {
		return nil
	}
	if numbers, known := g.arrays[index]; known {
		return numbers
	}
	numbers := g.decode(index, a.gltfSpan, a.Count, width)
	if sparse := a.Sparse; sparse.Count != 0 {
		sparse.Values.ComponentType = a.ComponentType
		places, values := g.decode(index, sparse.Indices, sparse.Count, 1), g.decode(index, sparse.Values, sparse.Count, width)
		if !allBelow(places, a.Count) {
			g.fail("accessor %d has a sparse index beyond its %d items", index, a.Count)
		}
		for i := 0; i < len(places) && g.err == nil; i++ {
			copy(numbers[int(places[i])*width:], values[i*width:][:width])
		}
	}
	if g.err != nil {
		return nil
	}
	one := gltfComponents[a.ComponentType].one
	for i, x := range numbers {
		if x-x != 0 {
			g.warnOnce("accessor %d has numbers that are not finite, which count as 0", index)
			numbers[i] = 0
		} else if a.Normalized {
			numbers[i] = max(x/one, -1)
		}
	}
	g.arrays[index] = numbers
	return numbers
}

func (g *gltfReader) decode(accessor int, span gltfSpan, count, width int) []float32 {
	c, known := gltfComponents[span.ComponentType]
	if !known {
		g.fail("accessor %d has the unknown component type %d", accessor, span.ComponentType)
	} else if count < 1 || count > 3*maxTriangles {
		g.fail("accessor %d has a count of %d, which is not from 1 to %d", accessor, count, 3*maxTriangles)
	}
	if !g.reserve(count * width) {
		return nil
	}
	if span.BufferView == nil {
		return make([]float32, count*width)
	}
	data, stride := g.view(*span.BufferView)
	stride = max(min(stride, len(data)), width*c.bytes)
	if span.ByteOffset < 0 || (count-1)*stride+width*c.bytes > len(data)-span.ByteOffset {
		g.fail("accessor %d reaches beyond the %d bytes of buffer view %d", accessor, len(data), *span.BufferView)
		return nil
	}
	numbers := make([]float32, count*width)
	for i := range numbers {
		numbers[i] = c.read(data[span.ByteOffset+i/width*stride+i%width*c.bytes:])
	}
	return numbers
}

// allBelow reports whether numbers can be indices into a list of that length.
func allBelow(numbers []float32, length int) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return !(x >= 0 && x < float32(length)) })
}
