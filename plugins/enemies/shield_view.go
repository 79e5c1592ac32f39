package enemies

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// A shield is a barrel of hexagonal cells. In metres, for a robot of stature 1.
const (
	shieldColumns = 12
	shieldRows    = 5
	shieldRadius  = 0.86
	cellWidth     = fullTurn * shieldRadius / shieldColumns // from side to side
	cellRadius    = cellWidth / 1.732                       // from the centre to a corner
)

// In seconds.
const (
	shieldDropTime = 0.22
	shieldRiseTime = 0.5 // it ends as the shield closes
	sparkLife      = 0.3
	shieldHintLife = 2.5
)

const (
	maxSparks      = 24
	hintedOpenings = 2 // after the player has opened this many shields, they are no longer explained
)

// shieldView draws the shields and their sparks, plays their sounds, and explains them at first.
type shieldView struct {
	*system
	audio    plugins.Audio
	cells    []scene.Mesh // by kind, for those with a shield
	material scene.Material
	sparks   []spark

	openings  int // by this player, in any match
	hint      string
	hinted    sim.Entity
	hintUntil float32
}

// spark is where a shot met a closed shield.
type spark struct {
	enemy      sim.Entity
	at, normal geom.Vec3
	began      float32
}

func (v *shieldView) present(c *plugins.Client, audio plugins.Audio) {
	v.audio = audio
	v.material = c.Scene.Material("shield")
	v.sparks = make([]spark, 0, maxSparks)
}

func (v *shieldView) loadMeshes(c *plugins.Client) {
	v.cells = make([]scene.Mesh, len(v.kinds))
	for i, k := range v.kinds {
		if k.Shield > 0 {
			v.cells[i] = c.Scene.Meshes.Add(cellMesh(k.Stature))
		}
	}
}

// cellMesh returns an upright hexagon that faces -Z, with a face on each side. Its texture coordinates are 1 at the
// middle of each edge, from which the material's shader draws the rim.
func cellMesh(stature float32) *model.Mesh {
	const gap, corners = 0.94, 6
	mesh := &model.Mesh{}
	for _, facing := range [...]float32{1, -1} {
		first := uint32(len(mesh.Vertices))
		for i := range uint32(corners) {
			angle := fullTurn * float32(i) / corners
			at := geom.V(-facing*geom.Sin(angle), geom.Cos(angle), 0).Scale(cellRadius)
			mesh.Vertices = append(mesh.Vertices, model.Vertex{
				At: at.Scale(gap * stature), Normal: geom.V(0, 0, facing),
				U: 2 * at.X / cellWidth, V: 2 * at.Y / cellWidth, Paint: model.Paint{Colour: colour.Cyan},
			})
			if i >= 2 {
				mesh.Indices = append(mesh.Indices, first, first+i-1, first+i)
			}
		}
	}
	return mesh
}

func (v *shieldView) draw(f *plugins.Frame) {
	if f.Fresh {
		v.sparks = v.sparks[:0]
		v.hinted = 0
	}
	for _, event := range f.Events {
		switch e := event.(type) {
		case deflection:
			v.onDeflection(f, e)
		case shieldOpening:
			v.onOpening(f, e)
		}
	}
	v.sparks = slices.DeleteFunc(v.sparks, func(s spark) bool { return geom.Abs(f.Time()-s.began) > sparkLife })
	for _, s := range v.sparks {
		s.draw(f)
	}
	for e, sh := range v.shields.All(f.Now) {
		if m := v.brains.Get(f.Now, e); m != nil && v.kinds[m.Kind].Shield > 0 {
			v.drawShield(f, e, sh, m.Kind)
		}
	}
}

func (v *shieldView) onDeflection(f *plugins.Frame, e deflection) {
	m := v.brains.Get(f.Now, e.Enemy)
	if m == nil {
		return
	}
	if e.By == f.Player && v.openings < hintedOpenings {
		v.showHint(f, e.Enemy, "Shielded: dodge an attack to open it")
	}
	if len(v.sparks) == 0 || v.sparks[len(v.sparks)-1].began != f.Time() { // A shotgun's pellets clang as one.
		v.audio.Play(plugins.Voice{Sound: "clang", At: e.At})
	}
	if len(v.sparks) < maxSparks {
		radius := shieldRadius * v.kinds[m.Kind].Stature
		axis := f.Place(e.Enemy).At.Flat().Raised(e.At.Y)
		normal := e.At.Along(e.From.Sub(e.At).Unit(), radius).Sub(axis).Flat().Unit()
		v.sparks = append(v.sparks, spark{enemy: e.Enemy, at: axis.Along(normal, radius), normal: normal, began: f.Time()})
	}
}

func (v *shieldView) onOpening(f *plugins.Frame, e shieldOpening) {
	v.audio.Play(plugins.Voice{Sound: "shield_open", On: e.Enemy, At: geom.V(0, 1, 0)})
	if e.By == f.Player && v.hinted == e.Enemy && v.openings < hintedOpenings {
		v.openings++
		v.showHint(f, e.Enemy, "Open: shoot now")
	}
}

func (v *shieldView) showHint(f *plugins.Frame, e sim.Entity, text string) {
	v.hint = text
	v.hinted = e
	v.hintUntil = f.Time() + shieldHintLife
}

// drawHint writes the hint under its robot, clear of its attack and of the messages above the crosshair.
func (v *shieldView) drawHint(f *plugins.Frame, _ scene.Rect) {
	const size, drop, margin = 20, 36, 120 // in units of the canvas
	if !f.Now.Exists(v.hinted) || f.Time() > v.hintUntil {
		return
	}
	if at, ahead := f.Scene.Project(f.Place(v.hinted).At); ahead {
		at.Y = min(at.Y+drop, f.Scene.Canvas.H-margin)
		label(&f.Scene.Canvas, v.hint, at, size, colour.Cyan)
	}
}

// openness returns how far a shield is drawn open at a time in seconds, from 0 to 1.
func (sh *shield) openness(seconds float32) float32 {
	dropped := geom.Ease(0, shieldDropTime, seconds-sh.Opened.Seconds())
	return min(dropped, geom.Ease(0, shieldRiseTime, sh.Closes.Seconds()-seconds))
}

// drawShield draws the cells, which fold down like petals and lie on the ground while the shield is open.
func (v *shieldView) drawShield(f *plugins.Frame, e sim.Entity, sh *shield, kind int) {
	const spin = 0.25 // radians a second
	stature := v.kinds[kind].Stature
	open, feet := sh.openness(f.Time()), f.Place(e).At
	for row := range shieldRows {
		if open == 1 && row > 0 {
			break
		}
		bulge := 2*float32(row)/(shieldRows-1) - 1 // from -1 at the bottom to 1 at the top
		height := geom.Lerp(cellRadius*(1.15+1.48*float32(row)), 0.05, open)
		radius := shieldRadius * geom.Lerp(1-0.07*bulge*bulge, 1.3, open)
		tilt := geom.Lerp(0.2*bulge, -levelPitch, open)
		for column := range shieldColumns {
			yaw := fullTurn*(float32(column)+0.5*float32(row%2))/shieldColumns + spin*f.Time()
			pose := geom.Pose{At: feet.Raised(height*stature).Along(geom.Heading(yaw, 0), radius*stature)}.Turned(yaw, tilt, 0)
			f.Scene.Draw(scene.Object{Mesh: v.cells[kind], Material: v.material, Pose: pose, NoShadow: true, Flash: v.flashAt(f, e, pose.At)})
		}
	}
}

// flashAt returns the light that the sparks throw on a cell of a robot's shield.
func (v *shieldView) flashAt(f *plugins.Frame, e sim.Entity, cell geom.Vec3) colour.RGBA {
	const reach = 0.8 // metres
	var strength float32
	for _, s := range v.sparks {
		if s.enemy == e && f.Comfort.Flashes {
			strength = max(strength, (1-s.at.Dist(cell)/reach)*(1-(f.Time()-s.began)/sparkLife))
		}
	}
	return colour.White.Fade(strength)
}

// draw draws streaks that fly off the shield.
func (s spark) draw(f *plugins.Frame) {
	const streaks, reach = 6, 0.9 // reach is in metres
	age := geom.Clamp((f.Time()-s.began)/sparkLife, 0, 1)
	across := s.normal.Cross(geom.V(0, 1, 0))
	for i := range streaks {
		angle := fullTurn*float32(i)/streaks + 40*s.began
		way := s.normal.Scale(0.5).Along(across, geom.Cos(angle)).Raised(geom.Sin(angle) - 0.5*age)
		from := s.at.Along(way, reach*age)
		f.Scene.Glow(scene.Glow{From: from, To: from.Along(way, 0.25*(1-age)), Radius: 0.035, Colour: colour.Cyan.Fade(2 - 2*age)})
	}
}
