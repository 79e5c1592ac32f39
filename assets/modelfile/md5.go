package modelfile

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

const maxMD5Weights = 64 // on one vertex

// md5Reader reads id Tech 4's skinned meshes.
type md5Reader struct {
	*lexer
	polygons
	skeleton  model.Skeleton
	bindPoses []geom.Pose     // each joint's bind pose, in model space
	skin      []model.Binding // for each point
	welded    map[md5Point]int32
	parts     []model.Part // named after their shaders
}

// md5Point is what the vertices on either side of a UV seam share.
type md5Point struct {
	at geom.Vec3
	model.Binding
}

type md5Vertex struct {
	uv           [2]float32
	first, count int // its weights
}

type md5Weight struct {
	joint  int
	weight float32
	at     geom.Vec3 // in the joint's frame
}

func readMD5(s *source, data []byte) (*model.Model, error) {
	r := md5Reader{lexer: md5Lexer(s.where(), data), welded: map[md5Point]int32{}}
	r.expect("numJoints")
	joints := r.integer("a number of joints", 1, model.MostJoints)
	r.expect("numMeshes")
	meshes := r.integer("a number of meshes", 0, maxPolygonParts)
	r.readJoints(joints)
	for i := 0; i < meshes && r.err == nil; i++ {
		r.readMesh()
	}
	if r.err != nil {
		return nil, r.err
	}
	m, points, err := r.finish(s, r.parts)
	if err != nil {
		return nil, err
	}
	for _, point := range points {
		m.Mesh.Skin = append(m.Mesh.Skin, r.skin[point])
	}
	files := newFileResolver(s)
	for i, part := range m.Parts {
		m.Parts[i].Material = md5Material(files, part.Name)
	}
	m.Skeleton = r.skeleton
	m.Clips = md5Clips(files, r.skeleton)
	return m, nil
}

// md5Lexer returns a lexer that has read the header which meshes and animations share.
func md5Lexer(where string, data []byte) *lexer {
	w := newLexer(where, textfile.Decode(data), "//", false)
	w.expect("MD5Version")
	if version := w.text(); version != "10" {
		w.fail("MD5 version %.20q is not supported: export version 10", version)
	}
	if w.accept("commandline") {
		for line := w.line; w.ahead != "" && w.onLine == line; { // it may have quotation marks of its own
			w.next()
		}
	}
	return w
}

// md5Axes converts X forward and Z up to Z forward and Y up.
func md5Axes(v geom.Vec3) geom.Vec3 { return geom.V(v.Y, v.Z, v.X) }

// md5Rotation reconstructs a unit quaternion from X, Y and Z. Its W is never positive.
func md5Rotation(v geom.Vec3) geom.Quat {
	v = md5Axes(v)
	if v.Len() > 1 {
		v = v.Unit()
	}
	return geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: -geom.Sqrt(max(1-v.Dot(v), 0))}
}

func md5Vector(w *lexer) geom.Vec3 {
	w.expect("(")
	v := w.vector()
	w.expect(")")
	return v
}

func (r *md5Reader) readJoints(count int) {
	r.expect("joints")
	r.expect("{")
	for i := range count {
		name := strings.Clone(r.text())
		parent := r.integer("a parent joint", model.NoParent, i-1)
		pose := geom.Pose{At: md5Axes(md5Vector(r.lexer)), Turn: md5Rotation(md5Vector(r.lexer))}
		r.skeleton.Add(name, parent, pose)
		r.bindPoses = append(r.bindPoses, pose)
	}
	r.expect("}")
}

// md5List reads a count, and then that many numbered lines.
func md5List[T any](w *lexer, countWord, itemWord string, limit int, read func() T) []T {
	const minLineLength = 10 // bytes
	w.expect(countWord)
	count := w.integer("a count", 0, limit)
	if count > len(w.rest)/minLineLength+1 {
		w.fail("%s is %d, but the file ends too soon to hold them", countWord, count)
		return nil
	}
	list := make([]T, count)
	for i := 0; i < count && w.err == nil; i++ {
		w.expect(itemWord)
		at := w.integer("an index", 0, count-1)
		list[at] = read()
	}
	return list
}

func (r *md5Reader) readMesh() {
	r.expect("mesh")
	r.expect("{")
	if r.accept("name") {
		r.text()
	}
	var part model.Part
	if r.accept("shader") {
		part.Name = strings.Clone(r.text())
	}
	vertices := md5List(r.lexer, "numverts", "vert", maxVertices-len(r.uvs), func() md5Vertex {
		r.expect("(")
		uv := [2]float32{r.number(), 1 - r.number()}
		r.expect(")")
		return md5Vertex{uv, r.integer("a weight's index", 0, maxPolygonCorners), r.integer("a number of weights", 0, maxMD5Weights)}
	})
	corner := func() int { return r.integer("a vertex", 0, len(vertices)-1) }
	triangles := md5List(r.lexer, "numtris", "tri", maxTriangles-len(r.faces), func() [3]int { return [3]int{corner(), corner(), corner()} })
	weights := md5List(r.lexer, "numweights", "weight", maxPolygonCorners, func() md5Weight {
		return md5Weight{r.integer("a joint", 0, len(r.bindPoses)-1), max(r.number(), 0), md5Axes(md5Vector(r.lexer))}
	})
	r.expect("}")

	corners := make([]polygonCorner, len(vertices))
	for i, v := range vertices {
		if v.first+v.count > len(weights) {
			r.fail("vert %d of this mesh needs weight %d, but there are %d", i, v.first+v.count-1, len(weights))
		}
		if r.err != nil {
			return
		}
		r.uvs = append(r.uvs, v.uv)
		corners[i] = polygonCorner{point: r.weld(weights[v.first:][:v.count]), uv: int32(len(r.uvs))}
	}
	if r.err != nil {
		return
	}
	for _, t := range triangles {
		r.corners = append(r.corners, corners[t[0]], corners[t[2]], corners[t[1]]) // they were clockwise
		r.endFace(polygon{part: int32(len(r.parts)), crease: defaultCrease})
	}
	r.parts = append(r.parts, part)
}

// weld returns the index of the point that some weights define. All of them set its position, but only the heaviest
// four animate it.
func (r *md5Reader) weld(weights []md5Weight) int32 {
	var point md5Point
	for _, w := range weights {
		point.at = point.at.Along(r.bindPoses[w.joint].Apply(w.at), w.weight)
	}
	weights = slices.Clone(weights)
	slices.SortStableFunc(weights, func(a, b md5Weight) int { return cmp.Compare(b.weight, a.weight) })
	weights = weights[:min(len(weights), len(point.Weights))]
	var total float64
	for _, w := range weights {
		total += float64(w.weight)
	}
	point.Weights[0] = 1
	for i, w := range weights {
		if w.weight > 0 {
			point.Joints[i] = uint8(w.joint)
			point.Weights[i] = float32(float64(w.weight) / total)
		}
	}
	index, known := r.welded[point]
	if !known {
		index = int32(len(r.points))
		r.welded[point] = index
		r.points = append(r.points, point.at)
		r.skin = append(r.skin, point.Binding)
	}
	return index
}

// md5Material looks for pictures named after the shader, then after the mesh's file, and then for a "skin".
func md5Material(files *fileResolver, shader string) assets.Material {
	m := polygonMaterial()
	folder := path.Dir(files.name)
	for _, name := range []string{shader, shader + ".", path.Base(files.name), "skin"} { // a dot in a shader's name need not start an extension
		file := files.findPicture(folder, name, "", "_d", "_diffuse", "_diff", "_color")
		if file == "" {
			continue
		}
		m.Texture = files.picture(file)
		m.NormalMap = files.picture(files.findPicture(folder, name, "_n", "_normal"))
		if m.NormalMap == nil {
			m.NormalMap = md5NormalMap(files, files.picture(files.findPicture(folder, name, "_local")))
		}
		if m.NormalMap != nil {
			m.Bump = 1
		}
		return m
	}
	if shader != "" {
		files.warnOnce(fmt.Errorf("%s: the shader %.200q has no texture: put a picture of that name beside the model", files.where(), shader))
	}
	return m
}

// md5NormalMap flips the green channel of an id Tech 4 normal map, in which green points down.
func md5NormalMap(files *fileResolver, local *assets.Picture) *assets.Picture {
	if local != nil && files.normalMaps[local] == nil {
		files.normalMaps[local] = assets.PictureOf(func() *image.RGBA {
			texels := *local.Texels()
			texels.Pix = slices.Clone(texels.Pix)
			for i := 1; i < len(texels.Pix); i += 4 {
				texels.Pix[i] = 0xff - texels.Pix[i]
			}
			return &texels
		})
	}
	return files.normalMaps[local]
}
