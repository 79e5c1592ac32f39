package scripts

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	maxShapeMeshes             = 128
	maxModels                  = 32
	maxModelTriangles          = 100_000
	minShapeSize, maxShapeSize = 0.01, 100 // metres
	maxEmission                = 10
	meshMaterial               = "prop"
)

// shapeBuilders make each shape around the origin.
var shapeBuilders = map[string]func(width, height float32) *model.Mesh{
	"box":      func(w, h float32) *model.Mesh { return model.Block(w, h, w, min(w, h)/16) },
	"cylinder": func(w, h float32) *model.Mesh { return model.Rod(w/2, h) },
	"ball": func(w, h float32) *model.Mesh {
		ball := model.Sphere(w/2, 12)
		for i := range ball.Vertices {
			v := &ball.Vertices[i]
			v.At.Y *= h / w
			v.Normal.Y *= w / h
			v.Normal = v.Normal.Unit()
		}
		return ball
	},
}

// orientation is in radians, from that of an anchor.
type orientation struct{ Yaw, Pitch, Roll float32 }

type shapeArgs struct {
	Shape string
	anchor
	Colour colour.RGBA
	Size   float32
	Height *float32
	Glow   float32
	orientation
	Seconds float32
}

// shapeKey is all that a shape's mesh depends on.
type shapeKey struct {
	shape         string
	width, height float32
	paint         model.Paint
}

type cachedShape struct {
	mesh      scene.Mesh
	lastFrame int
}

func drawShape(m *mod, a shapeArgs) (none, error) {
	if _, err := choose("shape", a.Shape, shapeBuilders); err != nil {
		return nil, err
	}
	key := shapeKey{
		shape: a.Shape, width: geom.Clamp(a.Size, minShapeSize, maxShapeSize), height: geom.Clamp(valueOr(a.Height, a.Size), minShapeSize, maxShapeSize),
		paint: model.Paint{Colour: a.Colour | 0xff, Glow: geom.Clamp(a.Glow, 0, maxEmission)},
	}
	return nil, m.showAt(a.anchor, a.Seconds, func(f *plugins.Frame, pose geom.Pose, _ float32) {
		if !m.admit(f, objectQuota, 1) {
			return
		}
		if mesh := m.shapeMesh(f, key); mesh != 0 {
			f.Scene.Draw(scene.Object{Mesh: mesh, Material: f.Scene.Material(meshMaterial), Pose: pose.Turned(a.Yaw, a.Pitch, a.Roll)})
		}
	})
}

// shapeMesh returns the mesh of a shape, or 0 if the frame has too many different ones.
func (m *mod) shapeMesh(f *plugins.Frame, key shapeKey) scene.Mesh {
	d := &m.display
	cached := d.shapes[key]
	if isInFrame := cached != nil && cached.lastFrame == d.frameNumber; !isInFrame && !m.admit(f, meshQuota, 1) {
		return 0
	}
	if cached == nil {
		mesh := &model.Mesh{}
		mesh.Add(shapeBuilders[key.shape](key.width, key.height), geom.Pose{}, key.paint)
		cached = d.addShape(f.Scene, key, mesh)
	}
	cached.lastFrame = d.frameNumber
	return cached.mesh
}

// addShape caches a mesh. A scene never frees a handle, so a full cache reuses that of the least recently used shape.
func (d *display) addShape(s *scene.Scene, key shapeKey, mesh *model.Mesh) *cachedShape {
	if d.shapes == nil {
		d.shapes = map[shapeKey]*cachedShape{}
	}
	if len(d.shapes) < maxShapeMeshes {
		d.shapes[key] = &cachedShape{mesh: s.Meshes.Add(mesh)}
		return d.shapes[key]
	}
	var oldest *cachedShape
	var oldestKey shapeKey
	for other, cached := range d.shapes {
		if oldest == nil || cached.lastFrame < oldest.lastFrame {
			oldest = cached
			oldestKey = other
		}
	}
	delete(d.shapes, oldestKey)
	s.Meshes.Set(oldest.mesh, mesh)
	d.shapes[key] = oldest
	return oldest
}

type modelArgs struct {
	File string
	anchor
	Height float32
	orientation
	Seconds float32
}

type modelKey struct {
	file   string
	height float32 // 0 for the model's own
}

type cachedModel struct {
	scene     *scene.Scene
	costume   scene.Costume
	origin    geom.Pose // puts the middle of its underside on the anchor, and turns its front to -Z
	triangles int
}

func drawModel(m *mod, a modelArgs) (none, error) {
	if a.Height != 0 && (a.Height < minShapeSize || a.Height > maxShapeSize) {
		return nil, fmt.Errorf("height must be from %v to %v", minShapeSize, maxShapeSize)
	}
	cached, err := m.model(modelKey{a.File, a.Height})
	if err != nil {
		return nil, err
	}
	return nil, m.showAt(a.anchor, a.Seconds, func(f *plugins.Frame, pose geom.Pose, _ float32) {
		if m.admit(f, objectQuota, float32(len(cached.costume))) && m.admit(f, triangleQuota, float32(cached.triangles)) {
			f.Scene.DrawCostume(cached.costume, scene.Object{Pose: pose.Turned(a.Yaw, a.Pitch, a.Roll).Mul(cached.origin)})
		}
	})
}

// model returns one of the mod's own models, which it loads when it is first drawn.
func (m *mod) model(key modelKey) (*cachedModel, error) {
	d := &m.display
	if cached := d.models[key]; cached != nil {
		return cached, nil
	}
	if len(d.models) == maxModels {
		return nil, fmt.Errorf("a mod may use %d pairs of a file and a height at most", maxModels)
	}
	file, err := modelfile.Load(m.Files, key.file)
	if err != nil {
		return nil, err
	}
	if file.Triangles > maxModelTriangles {
		return nil, fmt.Errorf("%s has %d triangles, and the limit is %d", key.file, file.Triangles, maxModelTriangles)
	}
	for _, warning := range file.Warnings {
		m.frame.Warn(warning)
	}
	still := &model.Model{Mesh: file.Model.Still(nil), Parts: file.Model.Parts}
	if own := still.Mesh.Bounds().Size().Y; key.height > 0 && own > 0 {
		still = still.Scaled(key.height / own)
	}
	bounds := still.Mesh.Bounds()
	if d.models == nil {
		d.models = map[modelKey]*cachedModel{}
	}
	d.models[key] = &cachedModel{
		scene:     m.frame.Scene,
		costume:   m.frame.Scene.Dress(still, meshMaterial),
		origin:    geom.Pose{}.Turned(180*geom.Degree, 0, 0).Mul(geom.At(-bounds.Centre().X, -bounds.Min.Y, -bounds.Centre().Z)),
		triangles: len(still.Mesh.Indices) / 3,
	}
	return d.models[key], nil
}

// forgetModels frees the models if a model's file has been saved, so that each is read again when it is next drawn.
func (d *display) forgetModels(changed []string) {
	if !slices.ContainsFunc(changed, modelfile.Supported) {
		return
	}
	for _, cached := range d.models {
		cached.scene.Meshes.Set(cached.costume[0].Mesh, nil)
	}
	d.models = nil
	d.effects = nil // Some may draw those meshes.
}
