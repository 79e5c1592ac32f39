package enemies

import (
	"fmt"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	graphNodes = 900 // that are drawn, around the player
	debugRange = 45  // metres within which robots are explained
)

// The debug view's colours.
const (
	graphInk colour.RGBA = 0x1d4fd8ff
	pathInk              = colour.Mint
	forceInk colour.RGBA = 0xff3df0ff
	viewInk              = colour.Amber
)

// debugView draws the AI's paths, steering and rules. It works from snapshots like any other drawing, and so has its
// own navigation mesh.
type debugView struct {
	*system
	shown          bool
	nav            *fieldCache
	scorers        []scorer
	scorerRevision int // the revision of the kinds that they were built for
	corners        []geom.Vec3
}

func (x *debugView) toggle() { x.shown = !x.shown }

func (x *debugView) draw(f *plugins.Frame) {
	if f.Playing && f.Pressed("show_minds") {
		x.toggle()
	}
	if f.Fresh || !x.shown {
		x.nav = nil
	}
	if !x.shown {
		return
	}
	if x.nav == nil || x.scorerRevision != x.revision {
		mesh := x.navMesh(f.Now, f.Collision)
		x.nav = &fieldCache{Mesh: mesh, budget: mesh.NewBudget()}
		x.scorers = x.newScorers()
		x.scorerRevision = x.revision
	}
	x.nav.budget.Left = tickWork
	for _, event := range f.Events {
		if e, ok := event.(sim.Reshape); ok {
			x.nav.reshape(e.Within)
		}
	}
	x.drawGraph(f)
	var watched *brain
	camera, best := f.Scene.Camera.Pose, float32(0.8)
	for e, m := range x.brains.All(f.Now) {
		if place := f.Place(e); place.At.Dist(camera.At) < debugRange {
			x.drawRobot(f, place, m)
			if central := -camera.Inverse().Apply(place.At.Raised(1)).Unit().Z; central > best {
				watched, best = m, central
			}
		}
	}
	if watched != nil && f.Playing {
		x.drawRules(&f.Scene.Canvas, watched)
	}
}

func line(s *scene.Scene, from, to geom.Vec3, width float32, ink colour.RGBA) {
	s.Glow(scene.Glow{From: from, To: to, Radius: width, Colour: ink})
}

func (x *debugView) drawGraph(f *plugins.Frame) {
	if f.Player == 0 {
		return
	}
	for node := range x.nav.toward(f.Place(f.Player).At, graphNodes).Nodes() {
		for _, link := range x.nav.Into(node) {
			// Up to the middle, so that a link that runs one way only is half a line.
			to := x.nav.At(node).Raised(0.06)
			line(f.Scene, to, to.Lerp(x.nav.At(link.From).Raised(0.06), 0.5), 0.022, graphInk)
		}
	}
}

func (x *debugView) drawRobot(f *plugins.Frame, place sim.Place, m *brain) {
	const arcs, coneLength = 10, 4
	s := f.Scene
	waist := place.At.Raised(1)
	eye := place.At.Raised(x.kinds[m.Kind].muzzleHeight())
	line(s, waist, waist.Along(m.Legs.Velocity, 0.4), 0.07, colour.Cyan)
	line(s, waist, waist.Along(m.Legs.Force, 0.8), 0.07, forceInk)

	if m.Legs.Gait == travelling || m.Legs.Gait == pursuing {
		x.corners = append(x.corners[:0], place.At, m.Legs.Way)
		if m.Legs.Beyond > 0 && !m.Legs.Lost {
			x.corners = x.nav.Route(x.corners, x.nav.toward(m.Legs.Goal, m.Legs.Nodes), m.Legs.Way)
		}
		for i, to := range x.corners[1:] {
			line(s, x.corners[i].Raised(0.2), to.Raised(0.2), 0.12, pathInk)
		}
	}

	rim := eye
	for i := range arcs + 1 {
		next := eye.Along(geom.Heading(place.Yaw+halfFOV*(2*float32(i)/arcs-1), 0), coneLength)
		line(s, rim, next, 0.05, viewInk)
		rim = next
	}
	line(s, rim, eye, 0.05, viewInk)

	if at, ahead := s.Project(place.At.Raised(2.2 * x.kinds[m.Kind].Stature)); ahead && f.Playing {
		label(&s.Canvas, branchNames[m.Branch], at, 13, colour.White)
		x.scorers[m.Kind].score(m.Facts)
		strengths := x.scorers[m.Kind].strengths()
		for i, strength := range strengths {
			bar := scene.Rect{X: at.X + 7*(float32(i)-float32(len(strengths))/2), Y: at.Y - 32, W: 6, H: 20}
			s.Canvas.Fill(bar, colour.Ink.Fade(0.75))
			bar.Y, bar.H = bar.Y+bar.H*float32(1-strength), bar.H*float32(strength)
			s.Canvas.Fill(bar, colour.Amber)
		}
	}
}

// drawRules spells out the facts, rules and scores of the robot that is nearest to the crosshair.
func (x *debugView) drawRules(c *scene.Canvas, m *brain) {
	const left, width, lineHeight = 20, 400, 17
	type row struct {
		text     string
		strength float32
	}
	j := &x.scorers[m.Kind]
	style := scene.Style{Font: assets.Body, Size: 12, Colour: colour.White}
	scores := j.score(m.Facts)
	rows := []row{{text: fmt.Sprintf("%s: health %.2f, distance %.0f, visibility %.2f, allies %.0f",
		j.kind.Name, m.Facts[health], m.Facts[distance], m.Facts[visibility], m.Facts[allies])}}
	for i, strength := range j.strengths() {
		for _, text := range style.Wrap(fmt.Sprintf("%.2f  %s", strength, j.kind.Rules.Rules()[i]), width-16) {
			rows = append(rows, row{text, float32(strength)})
		}
	}
	rows = append(rows, row{text: fmt.Sprintf("explore %.2f, attack %.2f, retreat %.2f", scores[explore], scores[attack], scores[retreat])})
	c.Panel(scene.Rect{X: left, Y: 70, W: width, H: lineHeight*float32(len(rows)) + 12}, colour.Panel)
	for i, r := range rows {
		y := 76 + lineHeight*float32(i)
		c.Fill(scene.Rect{X: left, Y: y, W: width * r.strength, H: lineHeight}, colour.Amber.Fade(0.3))
		c.Text(r.text, left+8, y+lineHeight/2, style)
	}
}
