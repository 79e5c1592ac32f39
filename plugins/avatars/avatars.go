// Package avatars is the plugin that draws the other players: a third-person model whose head and chest match their
// hitboxes, and a name tag over it. It only reads snapshots and events, so a server does not need it.
package avatars

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Distances from the camera, in metres. The first three grow with zoom.
const (
	fineRange      = 22  // within which a figure has the fine level of detail (LOD)
	shadowRange    = 60  // within which it casts a shadow
	drawRange      = 300 // within which it is drawn
	offScreenRange = 20  // within which it is drawn even out of view, for its shadow and its reflection
	headRoom       = 0.3 // within which the camera is inside its head, so it is not drawn
)

// maxFine is roughly how many figures have the fine level of detail. In a crowd, the range for that level shrinks.
const maxFine = 16

// display draws all the avatars.
type display struct {
	meshes   map[meshKey]scene.Mesh // Each is built when it is first seen, so playing alone costs nothing.
	material scene.Material
	avatars  map[sim.Entity]*avatar
	crowd    int // how many were within fineRange in the last frame
	tags     nameTags
}

// meshKey is an outfit at one level of detail.
type meshKey struct {
	outfit
	fine bool
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	d := &display{meshes: map[meshKey]scene.Mesh{}, avatars: map[sim.Entity]*avatar{}}
	return plugins.Plugin{Name: "avatars", New: Plugin, About: "the other players' figures and names", Draw: d.draw}
}

func (d *display) draw(f *plugins.Frame) {
	for e := range d.avatars {
		if f.Fresh || !hasBody(f.Now, e) {
			delete(d.avatars, e)
		}
	}
	for e := range sim.Players.All(f.Now) {
		if d.avatars[e] == nil && hasBody(f.Now, e) {
			d.avatars[e] = newAvatar(f, e)
		}
	}
	for _, event := range f.Events {
		d.react(f, event)
	}
	view, crowd := frustumOf(f.Scene), 0
	for e := range sim.Players.All(f.Now) {
		a := d.avatars[e]
		if a == nil {
			continue
		}
		a.advance(f)
		distance := a.eye.Dist(f.Scene.Camera.Pose.At)
		if e == f.Player || distance < headRoom {
			continue
		}
		apparent := distance / view.zoom
		inView := view.contains(a.place.At.Raised(1))
		if inView {
			d.tags.add(f, a, distance)
		}
		if sim.VehicleOf(f.Now, e) != 0 || apparent > drawRange || !inView && distance > offScreenRange {
			continue
		}
		fine := inView && apparent < fineRange
		if fine {
			crowd++
		}
		d.drawFigure(f, a, fine && apparent*apparent*float32(d.crowd) < fineRange*fineRange*maxFine, apparent < shadowRange)
	}
	d.crowd = crowd
	d.tags.draw(f)
}

func hasBody(s *sim.Snapshot, e sim.Entity) bool {
	return sim.Places.Get(s, e) != nil && sim.Bodies.Get(s, e) != nil
}

func (d *display) react(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case sim.Join:
		if a := d.avatars[e.Player]; a != nil {
			*a = *newAvatar(f, e.Player)
			a.shimmer = 1
		}
	case sim.Fire:
		if a := d.avatars[e.Player]; a != nil {
			a.recoil = 1
		}
	case sim.Hit:
		if a := d.avatars[e.Target]; a != nil {
			a.flinch = 1
			a.hitDirection = e.At.Sub(e.From).Flat().Unit()
		}
	}
}

func (d *display) drawFigure(f *plugins.Frame, a *avatar, fine, shadow bool) {
	if d.material == 0 {
		d.material = f.Scene.NewMaterial("avatar", assets.Material{Optics: assets.Optics{Colour: colour.White, Roughness: 0.55, Tile: 1}})
	}
	key := meshKey{a.outfit, fine}
	mesh := d.meshes[key]
	if mesh == 0 {
		mesh = f.Scene.Meshes.Add(a.outfit.mesh(fine))
		d.meshes[key] = mesh
	}
	root := a.pose()
	f.Scene.Draw(scene.Object{Mesh: mesh, Material: d.material, Pose: root, Joints: a.joints[:], Flash: a.flash(f.Comfort), NoShadow: !shadow})
	a.drawShimmer(f.Scene)
	a.drawMuzzleFlash(f, root, fine)
}

// frustum is the camera's view frustum, for frustum culling.
type frustum struct {
	fromWorld  geom.Pose
	wide, tall float32 // its half-extents at a depth of one metre
	zoom       float32 // 1 for a usual field of view
}

func frustumOf(s *scene.Scene) frustum {
	const usual = 0.6 // for tall
	tall := geom.Sin(s.Camera.FOV/2) / geom.Cos(s.Camera.FOV/2)
	return frustum{s.Camera.Pose.Inverse(), tall * s.Canvas.W / s.Canvas.H, tall, max(1, usual/tall)}
}

// contains reports whether any part of a figure that is centred on a point may be visible.
func (v frustum) contains(middle geom.Vec3) bool {
	const margin = 2 // metres
	p := v.fromWorld.Apply(middle)
	depth := margin - p.Z
	return geom.Abs(p.X) < depth*v.wide+margin && geom.Abs(p.Y) < depth*v.tall+margin && depth > 0
}
