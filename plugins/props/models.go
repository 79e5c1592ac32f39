package props

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc64"
	"io/fs"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// modelSystem places models in a map, as the entity class "model".
type modelSystem struct {
	content    fs.FS
	placements sim.Component[placement]
	models     map[uint64]*sharedModel
}

// placement is the component of a placed model. It refers to the model by a checksum, which does not depend on the
// order of loading.
type placement struct {
	Exhibit uint64
	Pose    geom.Pose
}

// sharedModel is a model at one scale, playing one clip. All entities that ask for the same settings share it.
type sharedModel struct {
	*model.Model
	clip     *model.Clip // or nil
	box      geom.Box    // its bounds at the start of the clip
	warnings []error

	costume scene.Costume // nil until it is first drawn
	posture model.Posture
	joints  []geom.Mat4
	posedAt float32 // the game time for which the joints were computed
}

func (ms *modelSystem) simulate(r *sim.Rules) {
	ms.content = r.Content
	ms.models = map[uint64]*sharedModel{}
	ms.placements = sim.Register[placement](r, "props.stand")
	r.AddClass(sim.Class{Name: "model", Scenery: true, About: "A model from a mod", Keys: []string{"file", "scale", "height", "clip", "hide", "solid"}, Spawn: ms.spawn})
}

func (ms *modelSystem) spawn(w *sim.World, from maps.Entity) error {
	solid, err := from.Bool("solid", true)
	if err != nil {
		return err
	}
	looks := [...]string{from.Keys["file"], from.Keys["scale"], from.Keys["height"], from.Keys["clip"], from.Keys["hide"]}
	id := crc64.Checksum(fmt.Appendf(nil, "%q", looks), crc64.MakeTable(crc64.ISO))
	if ms.models[id] == nil {
		ms.models[id], err = ms.load(from)
		if err != nil {
			return err
		}
	}
	// The middle of its underside goes on the entity's place, and its front faces as the entity does.
	box := ms.models[id].box
	pose := geom.Pose{At: from.At}.Turned(from.Yaw+180*geom.Degree, 0, 0).Mul(geom.At(-box.Centre().X, -box.Min.Y, -box.Centre().Z))
	e := w.Spawn()
	ms.placements.Set(w, e, placement{id, pose})
	if shape, err := orientedBox(box, pose); solid && err == nil { // A flat model has no collider.
		w.Physics().AddStatic(shape)
		w.AddCollider(sim.Collider{Shape: shape, Stops: sim.Movement | sim.Shots | sim.Sight, Owner: e})
	}
	return nil
}

func (ms *modelSystem) load(from maps.Entity) (*sharedModel, error) {
	scale, badScale := from.Number("scale", 1, 1e-6, 1e6)
	height, badHeight := from.Number("height", 0, 0.01, 1000)
	switch {
	case badScale != nil || badHeight != nil:
		return nil, cmp.Or(badScale, badHeight)
	case from.Keys["file"] == "":
		return nil, errors.New(`a model needs a "file"`)
	case from.Keys["scale"] != "" && height > 0:
		return nil, errors.New(`a model takes "scale" or "height", and not both`)
	}
	file, err := modelfile.Load(ms.content, from.Keys["file"])
	if _, absent := fs.Stat(ms.content, assets.Find(ms.content, from.Keys["file"])); err != nil && absent != nil {
		return nil, fmt.Errorf("%w; put it in a mod's models folder, name it as models/FILE, and pass --mod", err)
	}
	if err != nil {
		return nil, err
	}
	m, err := without(file.Model, from.Keys["hide"])
	if err != nil {
		return nil, fmt.Errorf("hide: %w", err)
	}
	sm := &sharedModel{Model: m, warnings: file.Warnings}
	if err := sm.setClip(from.Keys["clip"]); err != nil {
		return nil, err
	}
	if own := m.Still(sm.clip).Bounds().Size().Y; height > 0 && own > 0 {
		scale = height / own
	}
	sm.Model = m.Scaled(scale)
	err = sm.setClip(from.Keys["clip"])
	sm.box = sm.Still(sm.clip).Bounds()
	return sm, err
}

// without leaves out the pieces of a model that a list names, with commas between them.
func without(m *model.Model, list string) (*model.Model, error) {
	if list == "" {
		return m, nil
	}
	names := strings.Split(list, ",")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return m.Without(names...)
}

// setClip makes the model loop the named clip, unless the name is empty.
func (sm *sharedModel) setClip(name string) error {
	if name == "" {
		return nil
	}
	for _, clip := range sm.Clips {
		if strings.EqualFold(clip.Name, name) {
			clip.Loops, sm.clip = true, &clip
			return nil
		}
	}
	return fmt.Errorf("the model has no clip %q; flinch inspect lists those that it has", name)
}

func orientedBox(box geom.Box, pose geom.Pose) (*geom.Convex, error) {
	var planes []geom.Plane
	for _, axis := range [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		out := pose.Turn.Rotate(axis)
		planes = append(planes, geom.Plane{Normal: out, Dist: out.Dot(pose.Apply(box.Max))}, geom.Plane{Normal: out.Scale(-1), Dist: -out.Dot(pose.Apply(box.Min))})
	}
	return geom.NewConvex(planes)
}

func (ms *modelSystem) draw(f *plugins.Frame) {
	for _, s := range ms.placements.All(f.Now) {
		sm := ms.models[s.Exhibit]
		if sm == nil { // It was spawned from the console, and this is a replay, whose map lacks it.
			continue
		}
		if sm.costume == nil {
			sm.costume = f.Scene.Dress(sm.Model, "prop")
			for _, warning := range sm.warnings {
				f.Warn(warning)
			}
		}
		sm.pose(f.Time())
		f.Scene.DrawCostume(sm.costume, scene.Object{Pose: s.Pose, Joints: sm.joints, Static: sm.clip == nil})
	}
}

func (sm *sharedModel) pose(seconds float32) {
	if len(sm.Mesh.Skin) == 0 || sm.joints != nil && (sm.clip == nil || seconds == sm.posedAt) {
		return
	}
	sm.posture = sm.Skeleton.Rest(sm.posture)
	if sm.clip != nil {
		sm.clip.Apply(sm.posture, seconds, 1)
	}
	sm.joints = sm.Skeleton.Skin(sm.joints, sm.posture)
	sm.posedAt = seconds
}
