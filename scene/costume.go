package scene

import "github.com/flinch-game/flinch/assets/model"

// Costume is a renderable model: one object for each of the model's parts.
type Costume []Object

// Dress adds a model's mesh and materials to the scene, and returns the renderable model. Call it once, and keep the result.
// A model that has no parts of its own is drawn in the named material.
func (s *Scene) Dress(m *model.Model, material string) Costume {
	mesh := s.Meshes.Add(m.Mesh)
	if len(m.Parts) == 0 {
		return Costume{{Mesh: mesh, Material: s.Material(material)}}
	}
	c := make(Costume, len(m.Parts))
	for i, part := range m.Parts {
		c[i] = Object{Mesh: mesh, Part: Part{part.From, part.To}, Material: s.NewMaterial(part.Name, part.Material)}
	}
	return c
}

// DrawCostume submits an object for each part of a costume. Each is a copy of the one given, with its pose and
// joints, but with the mesh and material of that part.
func (s *Scene) DrawCostume(c Costume, as Object) {
	for _, part := range c {
		as.Mesh = part.Mesh
		as.Part = part.Part
		as.Material = part.Material
		s.Draw(as)
	}
}
