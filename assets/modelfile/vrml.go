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
	files    *looseFiles
	ears     earClipper
	meshes   map[*vrmlNode]*vrmlMesh // of each geometry
	open     map[*vrmlNode]bool      // the groups that the walk is within
	textures map[*vrmlNode]*assets.Picture
	skipped  map[string]bool
	shapes   []vrmlShape

	visits, vertices, triangles int
}

// vrmlMesh is a geometry node's triangles.
type vrmlMesh struct {
	patch
	backs int // how many of them were added because it is not solid
}

// vrmlShape is one use of a Shape node.
type vrmlShape struct {
	appearance, geometry *vrmlNode
	place                geom.Mat4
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
		files: newLooseFiles(s), meshes: map[*vrmlNode]*vrmlMesh{}, open: map[*vrmlNode]bool{},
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

// vrmlText inflates a file if it needs that, and checks its version.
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
		size, err = io.Copy(io.Discard, io.LimitReader(stream, mostMegabytes<<20+1))
	}
	if size > mostMegabytes<<20 {
		return nil, fmt.Errorf("inflates to more than the limit of %d MB", mostMegabytes)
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

func (r *vrmlReader) walk(n *vrmlNode, place geom.Mat4) error {
	r.visits++
	switch {
	case r.open[n]:
		return r.errorAt(n, "this node is within itself")
	case r.visits > mostVRMLNodes:
		return r.errorAt(n, "USE multiplies the nodes past the limit of %d", mostVRMLNodes)
	case len(r.open) > mostVRMLDepth:
		return r.errorAt(n, "nodes are nested deeper than the limit of %d", mostVRMLDepth)
	}
	var children []*vrmlNode
	switch n.kind {
	case "Shape":
		return r.addShape(n, place)
	case "Transform":
		place = place.Mul(vrmlPlace(n))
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
		if err := r.walk(child, place); err != nil {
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

// skip tells of a kind of node that would have been seen.
func (r *vrmlReader) skip(n *vrmlNode) {
	if !r.skipped[n.kind] {
		r.skipped[n.kind] = true
		r.files.note(r.errorAt(n, "%.40q nodes are not drawn", n.kind))
	}
}

// vrmlPlace returns a Transform's matrix. It turns and scales about a centre, and scales along axes of its own.
func vrmlPlace(n *vrmlNode) geom.Mat4 {
	centre, axes := n.vector("center", 0), geom.Pose{Turn: n.rotation("scaleOrientation")}
	outer := geom.Pose{At: n.vector("translation", 0).Add(centre), Turn: n.rotation("rotation")}.Mul(axes)
	inner := axes.Inverse().Mul(geom.Pose{At: centre.Scale(-1)})
	return model.Transform{Pose: outer, Scale: n.vector("scale", 1)}.Matrix().Mul(inner.Matrix())
}

func (r *vrmlReader) addShape(n *vrmlNode, place geom.Mat4) error {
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
		cut, err := surface.cut(&r.ears)
		if err != nil {
			return r.errorAt(geometry, "%w", err)
		}
		mesh = &vrmlMesh{patch: patch{vertices: cut.vertices, indices: slices.Concat(cut.indices...)}}
		if !geometry.is("solid") && !mesh.closed() {
			mesh.backs = len(mesh.indices) / 3
			mesh.addBacks()
		}
		r.meshes[geometry] = mesh
	}
	r.files.backs += mesh.backs
	r.vertices, r.triangles = r.vertices+len(mesh.vertices), r.triangles+len(mesh.indices)/3-mesh.backs
	if r.vertices > mostVertices || r.triangles > mostTriangles {
		return r.errorAt(n, "%w", errPolygonCount)
	}
	r.shapes = append(r.shapes, vrmlShape{n.child("appearance"), geometry, place})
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
			if part == mostPolygonParts {
				return nil, errPolygonParts
			}
			partOf[material], whole.indices = part, append(whole.indices, nil)
			parts = append(parts, model.Part{Name: fmt.Sprint("material ", part), Material: material})
		}
		shape.copyInto(&whole, part, r.meshes[shape.geometry])
	}
	return whole.model(parts)
}

func (s *vrmlShape) copyInto(whole *polygonMesh, part int, mesh *vrmlMesh) {
	x := vrmlVector(s.place[0:])
	y := vrmlVector(s.place[4:])
	z := vrmlVector(s.place[8:])
	size := 1 / max(x.Len(), y.Len(), z.Len())
	x = x.Scale(size)
	y = y.Scale(size)
	z = z.Scale(size)
	nx, ny, nz := y.Cross(z), z.Cross(x), x.Cross(y) // the inverse transpose, but for its size
	second, third := 1, 2
	if mirrored := x.Dot(nx) < 0; mirrored {
		nx = nx.Scale(-1)
		ny = ny.Scale(-1)
		nz = nz.Scale(-1)
		second = 2
		third = 1
	}
	first, slide := uint32(len(whole.vertices)), vrmlTexturePlace(s.appearance.child("textureTransform"))
	for _, v := range mesh.vertices {
		v.At, v.Normal = s.place.Apply(v.At), nx.Scale(v.Normal.X).Along(ny, v.Normal.Y).Along(nz, v.Normal.Z).Unit()
		uv := slide.Apply(geom.V(v.U, v.V, 0))
		v.U, v.V = uv.X, uv.Y
		whole.vertices = append(whole.vertices, v)
	}
	for t := range slices.Chunk(mesh.indices, 3) {
		whole.indices[part] = append(whole.indices[part], first+t[0], first+t[second], first+t[third])
	}
}

// vrmlTexturePlace returns a TextureTransform's matrix, which moves, then turns, then scales.
func vrmlTexturePlace(n *vrmlNode) geom.Mat4 {
	centre := n.vector("center", 0)
	scale := model.Transform{Pose: geom.Pose{At: centre.Scale(-1)}, Scale: n.vector("scale", 1)}
	turn := geom.Pose{Turn: geom.AxisAngle(geom.V(0, 0, 1), n.number("rotation", 0))}
	return scale.Matrix().Mul(turn.Mul(geom.Pose{At: centre.Add(n.vector("translation", 0))}).Matrix())
}

func (r *vrmlReader) material(s *vrmlShape) assets.Material {
	m, diffuse := polygonMaterial(), geom.V(1, 1, 1)
	m.Texture = r.texture(s.appearance.child("texture"))
	if n := s.appearance.child("material"); n != nil {
		if m.Texture == nil && s.geometry.child("color") == nil { // either replaces it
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

// texture returns the first of an ImageTexture's pictures that is at hand. Nothing is fetched.
func (r *vrmlReader) texture(n *vrmlNode) *assets.Picture {
	const mostAddresses = 8
	addresses := n.field("url").texts
	if len(addresses) == 0 || n.kind != "ImageTexture" {
		return nil
	}
	if picture, known := r.textures[n]; known || len(r.textures) == mostPolygonParts {
		return picture
	}
	folder, name := path.Dir(r.files.name), addresses[0]
	for _, address := range addresses[:min(len(addresses), mostAddresses)] {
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
