//go:build cgo

package render

import (
	"regexp"
	"strings"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

// vertexFormat is what a mesh contributes to the choice of a shader variant.
type vertexFormat struct {
	influences  int
	lightmapped bool
}

// sampleMeshes holds a mesh of one triangle for each vertex format.
type sampleMeshes map[vertexFormat]scene.Mesh

// precompile draws a frame with a sample of everything that the scene is likely to show later, so that no shader is first
// compiled during play. Linking a program is not enough: drivers finish it at its first draw call, for the state that is set.
func (r *Renderer) precompile(s *scene.Scene, width, height int) error {
	r.scene = s
	samples := r.sampleObjects(s)
	ahead := s.Camera.Pose.Apply(geom.V(0, 0, -1))
	frame := *s
	frame.Objects = samples
	frame.Passes = samplePasses(s)
	frame.Particles = []scene.Particle{{At: ahead}, {At: ahead, Held: true}, {At: ahead, Normal: s.Camera.Pose.At.Sub(ahead)}}
	frame.Canvas.Marks = sampleMarks(s)
	err := r.Draw(&frame, width, height)
	r.scene = s
	return err
}

// sampleObjects returns an object for each material and vertex format that are used together. A material that is not in use
// yet, or is used on something that moves, gets the formats of props and of robots too.
func (r *Renderer) sampleObjects(s *scene.Scene) (samples []scene.Object) {
	seen := map[sampleKey]bool{}
	add := func(material scene.Material, format vertexFormat) {
		if !seen[sampleKey{material, format}] {
			seen[sampleKey{material, format}] = true
			samples = append(samples, scene.Object{Mesh: r.sampleMesh(s, format), Material: material, Pose: s.Camera.Pose})
		}
	}
	static := map[scene.Material]bool{}
	for _, o := range s.Objects {
		m := r.mesh(o.Mesh)
		r.yield()
		add(o.Material, vertexFormat{m.influences, m.lightmapped})
		static[o.Material] = static[o.Material] || o.Static
	}
	for material := range scene.Material(s.Materials.Len() + 1) {
		if finish := s.Materials.Get(material); !static[material] && finish.Shape == 0 {
			add(material, vertexFormat{})
			if finish.Transparency == 0 && finish.Texture == 0 {
				add(material, vertexFormat{influences: 1})
			}
		}
	}
	return samples
}

type sampleKey struct {
	material scene.Material
	format   vertexFormat
}

// sampleMesh returns a triangle with no area. It is long enough to cast a shadow, and lies just ahead of its pose.
func (r *Renderer) sampleMesh(s *scene.Scene, format vertexFormat) scene.Mesh {
	if r.samples[format] != 0 {
		return r.samples[format]
	}
	mesh := &model.Mesh{Indices: []uint32{0, 1, 2}}
	for _, x := range [...]float32{-1, 0, 1} {
		mesh.Vertices = append(mesh.Vertices, model.Vertex{At: geom.V(x, 0, -0.1), Normal: geom.V(0, 0, 1)})
		if format.lightmapped {
			mesh.Lightmap = append(mesh.Lightmap, [2]float32{})
		}
		if format.influences > 0 {
			mesh.Skin = append(mesh.Skin, model.Binding{Weights: [4]float32{1 / float32(format.influences)}})
		}
	}
	r.samples[format] = s.Meshes.Add(mesh)
	return r.samples[format]
}

// readsScene matches the text of a shader that can only be meant for a screen pass. It allows the likeliest misspelling, so that
// this is reported early too.
var readsScene = regexp.MustCompile(`\bscene(Colou?r|Depth|Place)\s*\(`)

// samplePasses returns the scene's passes that show moving objects, turned to look at the samples, and a screen pass for each
// shader that reads the scene.
func samplePasses(s *scene.Scene) (samples []scene.Pass) {
	for _, pass := range s.Passes {
		if pass.Shader == 0 && pass.View.Moving {
			pass.View = s.Camera.View(1)
			samples = append(samples, pass)
		}
	}
	for shader := range scene.Shader(s.Shaders.Len() + 1) {
		if p := s.Shaders.Get(shader); p != nil && strings.Contains(p.Text, "paint") && readsScene.MatchString(p.Text) {
			samples = append(samples, scene.Pass{Shader: shader})
		}
	}
	return samples
}

// CheckScreenShaders compiles the screen passes' shaders of the scene that was last drawn, whether or not they were in use,
// and so warns of those that are broken.
func (r *Renderer) CheckScreenShaders() {
	for _, pass := range samplePasses(r.scene) {
		if pass.Shader != 0 {
			r.use(programKey{name: "screenpass", Variant: shaders.Variant{Quality: int(r.scene.Quality)}, hooks: hookSet{2: pass.Shader}})
		}
	}
}

// sampleMarks returns a mark for each of the canvas's programs.
func sampleMarks(s *scene.Scene) []scene.Mark {
	white := [4]colour.RGBA{colour.White, colour.White, colour.White, colour.White}
	whole := [4]scene.Point{{}, {X: s.Canvas.W}, {X: s.Canvas.W, Y: s.Canvas.H}, {Y: s.Canvas.H}}
	return []scene.Mark{
		{Corners: whole, Colours: white},
		{Corners: whole, Colours: white, Texture: s.Sky.Clouds},
		{Text: "0", Style: scene.Style{Size: 12, Colour: colour.White}},
	}
}
