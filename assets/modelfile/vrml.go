package modelfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

// vrmlReader flattens a VRML97 scene, whose axes are glTF's already. It finds and counts
// every shape before it copies any, so a file that multiplies them is refused cheaply.
type vrmlReader struct {
	files    *fileResolver
	ears     earClipper
	meshes   map[*vrmlNode]*vrmlMesh // of each geometry
	open     map[*vrmlNode]bool      // the groups on the walk's current path, to detect cycles
	textures map[*vrmlNode]*assets.Picture
	skipped  map[string]bool
	shapes   []vrmlShape

	visits, vertices, triangles int
}

// vrmlMesh is a geometry node's triangles.
type vrmlMesh struct {
	submesh
	backFaces int // how many back faces were added because it is not solid
}

// vrmlShape is one use of a Shape node.
type vrmlShape struct {
	appearance, geometry *vrmlNode
	transform            geom.Mat4
}

func readVRML(s *source, data []byte) (*model.Model, error) {
	text, err := vrmlText(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.where(), err)
	}
	top, err := parseVRML(s.where(), text)
	if err != nil {
		return nil, err
	}
	r := vrmlReader{
		files: newFileResolver(s), meshes: map[*vrmlNode]*vrmlMesh{}, open: map[*vrmlNode]bool{},
		textures: map[*vrmlNode]*assets.Picture{}, skipped: map[string]bool{},
	}
	if err := r.walk(top, geom.Pose{}.Matrix()); err != nil {
		return nil, err
	}
	m, err := r.join()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.where(), err)
	}
	return m, nil
}

// vrmlText decompresses a file if it is gzipped, and checks its version.
func vrmlText(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		var err error
		data, err = vrmlInflate(data)
		if err != nil {
			return "", err
		}
	}
	text := textfile.Decode(data)
	switch header := strings.ToUpper(strings.Join(strings.Fields(text[:min(len(text), 80)]), " ")); {
	case strings.HasPrefix(header, "#VRML V2"):
		return text, nil
	case strings.HasPrefix(header, "#VRML V1"):
		return "", errors.New("VRML 1.0 is not supported: export it as VRML97")
	}
	return "", errors.New(`not VRML97, which begins with "#VRML V2.0 utf8"`)
}

// vrmlInflate measures a gzip stream before it keeps any of it.
func vrmlInflate(data []byte) ([]byte, error) {
	var size int64
	stream, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		size, err = io.Copy(io.Discard, io.LimitReader(stream, maxMegabytes<<20+1))
	}
	if size > maxMegabytes<<20 {
		return nil, fmt.Errorf("inflates to more than the limit of %d MB", maxMegabytes)
	}
	if err == nil {
		err = stream.Reset(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("not a whole gzip file (%w)", err)
	}
	text := make([]byte, size)
	_, err = io.ReadFull(stream, text)
	return text, err
}

func (r *vrmlReader) errorAt(n *vrmlNode, format string, args ...any) error {
	return errorAtLine(r.files.where(), n.line, format, args...)
}

func (r *vrmlReader) walk(n *vrmlNode, transform geom.Mat4) error {
	r.visits++
	switch {
	case r.open[n]:
		return r.errorAt(n, "this node is within itself")
	case r.visits > maxVRMLNodes:
		return r.errorAt(n, "USE multiplies the nodes past the limit of %d", maxVRMLNodes)
	case len(r.open) > maxVRMLDepth:
		return r.errorAt(n, "nodes are nested deeper than the limit of %d", maxVRMLDepth)
	}
	var children []*vrmlNode
	switch n.kind {
	case "Shape":
		return r.addShape(n, transform)
	case "Transform":
		transform = transform.Mul(vrmlTransform(n))
		fallthrough
	case "Group", "Anchor", "Billboard", "Collision":
		children = n.field("children").nodes
	case "Switch":
		if choices, i := vrmlChoices(n, "choice"), n.number("whichChoice", -1); i >= 0 && i < float32(len(choices)) {
			children = choices[int(i):][:1]
		}
	case "LOD":
		levels := vrmlChoices(n, "level")
		children = levels[:min(len(levels), 1)]
	case "Inline":
		r.skip(n)
	}
	r.open[n] = true
	defer delete(r.open, n)
	for _, child := range children {
		if err := r.walk(child, transform); err != nil {
			return err
		}
	}
	return nil
}

// vrmlChoices returns the nodes in a field, or in the one that X3D renamed it to.
func vrmlChoices(n *vrmlNode, field string) []*vrmlNode {
	if nodes := n.field(field).nodes; nodes != nil {
		return nodes
	}
	return n.field("children").nodes
}

// skip warns, once for each kind, of a visible node that is not supported.
func (r *vrmlReader) skip(n *vrmlNode) {
	if !r.skipped[n.kind] {
		r.skipped[n.kind] = true
		r.files.warnOnce(r.errorAt(n, "%.40q nodes are not drawn", n.kind))
	}
}

// vrmlTransform returns a Transform's matrix. It rotates and scales about a centre, and scales along axes of its own.
func vrmlTransform(n *vrmlNode) geom.Mat4 {
	centre := n.vector("center", 0)
	axes := geom.Pose{Turn: n.rotation("scaleOrientation")}
	outer := geom.Pose{At: n.vector("translation", 0).Add(centre), Turn: n.rotation("rotation")}.Mul(axes)
	inner := axes.Inverse().Mul(geom.Pose{At: centre.Scale(-1)})
	return model.Transform{Pose: outer, Scale: n.vector("scale", 1)}.Matrix().Mul(inner.Matrix())
}

func (r *vrmlReader) addShape(n *vrmlNode, transform geom.Mat4) error {
	geometry := n.child("geometry")
	if geometry == nil {
		return nil
	}
	mesh := r.meshes[geometry]
	if mesh == nil {
		surface, err := r.surface(geometry)
		if err != nil {
			return r.errorAt(geometry, "%w", err)
		}
		triangulated, err := surface.triangulate(&r.ears)
		if err != nil {
			return r.errorAt(geometry, "%w", err)
		}
		mesh = &vrmlMesh{submesh: submesh{vertices: triangulated.vertices, indices: slices.Concat(triangulated.indices...)}}
		if !geometry.flag("solid") && !mesh.closed() {
			mesh.backFaces = len(mesh.indices) / 3
			mesh.addBackFaces()
		}
		r.meshes[geometry] = mesh
	}
	r.files.backFaces += mesh.backFaces
	r.vertices += len(mesh.vertices)
	r.triangles = r.triangles + len(mesh.indices)/3 - mesh.backFaces
	if r.vertices > maxVertices || r.triangles > maxTriangles {
		return r.errorAt(n, "%w", errPolygonCount)
	}
	r.shapes = append(r.shapes, vrmlShape{n.child("appearance"), geometry, transform})
	return nil
}

func (r *vrmlReader) surface(geometry *vrmlNode) (*polygons, error) {
	switch geometry.kind {
	case "IndexedFaceSet":
		return vrmlFaceSet(geometry)
	case "Box":
		return vrmlBox(geometry), nil
	case "Sphere":
		return vrmlSphere(geometry), nil
	case "Cone":
		return vrmlCylinder(geometry, geometry.number("bottomRadius", 1), 0), nil
	case "Cylinder":
		return vrmlCylinder(geometry, geometry.number("radius", 1), geometry.number("radius", 1)), nil
	}
	r.skip(geometry)
	return &polygons{}, nil
}

// join copies the shapes into one mesh, with a part for each material.
func (r *vrmlReader) join() (*model.Model, error) {
	whole := polygonMesh{vertices: make([]model.Vertex, 0, r.vertices)}
	var parts []model.Part
	partOf := map[assets.Material]int{}
	for i := range r.shapes {
		shape := &r.shapes[i]
		material := r.material(shape)
		part, known := partOf[material]
		if !known {
			part = len(parts)
			if part == maxPolygonParts {
				return nil, errPolygonParts
			}
			partOf[material] = part
			whole.indices = append(whole.indices, nil)
			parts = append(parts, model.Part{Name: fmt.Sprint("material ", part), Material: material})
		}
		shape.copyInto(&whole, part, r.meshes[shape.geometry])
	}
	return whole.model(parts)
}

func (s *vrmlShape) copyInto(whole *polygonMesh, part int, mesh *vrmlMesh) {
	x := vrmlVector(s.transform[0:])
	y := vrmlVector(s.transform[4:])
	z := vrmlVector(s.transform[8:])
	size := 1 / max(x.Len(), y.Len(), z.Len())
	x = x.Scale(size)
	y = y.Scale(size)
	z = z.Scale(size)
	nx, ny, nz := y.Cross(z), z.Cross(x), x.Cross(y) // the inverse transpose, up to scale
	second, third := 1, 2
	if mirrored := x.Dot(nx) < 0; mirrored {
		nx = nx.Scale(-1)
		ny = ny.Scale(-1)
		nz = nz.Scale(-1)
		second = 2
		third = 1
	}
	first := uint32(len(whole.vertices))
	uvTransform := vrmlTextureTransform(s.appearance.child("textureTransform"))
	for _, v := range mesh.vertices {
		v.At = s.transform.Apply(v.At)
		v.Normal = nx.Scale(v.Normal.X).Along(ny, v.Normal.Y).Along(nz, v.Normal.Z).Unit()
		uv := uvTransform.Apply(geom.V(v.U, v.V, 0))
		v.U, v.V = uv.X, uv.Y
		whole.vertices = append(whole.vertices, v)
	}
	for t := range slices.Chunk(mesh.indices, 3) {
		whole.indices[part] = append(whole.indices[part], first+t[0], first+t[second], first+t[third])
	}
}

// vrmlTextureTransform returns a TextureTransform's matrix, which translates, then rotates, then scales.
func vrmlTextureTransform(n *vrmlNode) geom.Mat4 {
	centre := n.vector("center", 0)
	scale := model.Transform{Pose: geom.Pose{At: centre.Scale(-1)}, Scale: n.vector("scale", 1)}
	turn := geom.Pose{Turn: geom.AxisAngle(geom.V(0, 0, 1), n.number("rotation", 0))}
	return scale.Matrix().Mul(turn.Mul(geom.Pose{At: centre.Add(n.vector("translation", 0))}).Matrix())
}

func (r *vrmlReader) material(s *vrmlShape) assets.Material {
	m := polygonMaterial()
	diffuse := geom.V(1, 1, 1)
	m.Texture = r.texture(s.appearance.child("texture"))
	if n := s.appearance.child("material"); n != nil {
		if m.Texture == nil && s.geometry.child("color") == nil { // a texture or vertex colours replace the diffuse colour
			diffuse = n.vector("diffuseColor", 0.8)
		}
		diffuse, m.Glow = phongGlow(diffuse, n.vector("emissiveColor", 0))
		m.Transparency = geom.Clamp(n.number("transparency", 0), 0, 1)
		if n.vector("specularColor", 0) != (geom.Vec3{}) {
			m.Roughness = phongRoughness(128 * geom.Clamp(n.number("shininess", 0.2), 0, 1))
		}
	}
	m.Colour = polygonColour(diffuse)
	return m
}

// texture returns the first of an ImageTexture's URLs that resolves to a local file. Nothing is downloaded.
func (r *vrmlReader) texture(n *vrmlNode) *assets.Picture {
	const maxAddresses = 8
	addresses := n.field("url").texts
	if len(addresses) == 0 || n.kind != "ImageTexture" {
		return nil
	}
	if picture, known := r.textures[n]; known || len(r.textures) == maxPolygonParts {
		return picture
	}
	folder := path.Dir(r.files.name)
	name := addresses[0]
	for _, address := range addresses[:min(len(addresses), maxAddresses)] {
		if plain, err := url.PathUnescape(address); err == nil && r.files.find(folder, address) == "" {
			address = plain
		}
		if r.files.findPicture(folder, address, "") != "" {
			name = address
			break
		}
	}
	r.textures[n] = r.files.texture(folder, name)
	return r.textures[n]
}
