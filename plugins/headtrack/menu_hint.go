package headtrack

import (
	"math"
	"time"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// In canvas units.
const (
	dialHeight      = 104
	dialReach       = 30 // from the dial's middle to a threshold
	hintRowHeight   = 26
	hintInset       = 9
	menuHintHeight  = dialHeight + 4*hintRowHeight + 6
	pauseHintHeight = hintRowHeight
)

const pauseHintTime = 5 * time.Second // for which the way to pause is shown as play begins

var (
	movementStyle = scene.Style{Font: assets.Bold, Size: 15, Colour: colour.White}
	effectStyle   = scene.Style{Font: assets.Body, Size: 15, Colour: colour.Mist, Align: scene.Right}
)

// hintRow names a movement and its effect. The row of a hold fills as that is made.
type hintRow struct {
	movement, effect string
	hold             direction
}

var (
	leanAndDuckRows = []hintRow{{"Nod ↓ ↑", "Move", nowhere}, {"Lean ← →", "Change", nowhere}, {"Hold →", "Choose", rightward}, {"Hold ←", "Back", leftward}}
	leanRows        = []hintRow{{"Lean ← →", "Move", nowhere}, {"Hold →", "Choose", rightward}, {"Hold ←", "Back", leftward}}
	duckRows        = []hintRow{{"Nod ↓ ↑", "Move", nowhere}, {"Hold ↓", "Choose", downward}, {"Hold ↑", "Back", upward}}
)

func (t *tracking) showsMenuHint(*plugins.Frame) bool {
	return t.navigator.context.Open && t.wizard == nil && t.presence.inUse
}

// drawMenuHint shows how the head works the menus, or else how it takes them over.
func (t *tracking) drawMenuHint(f *plugins.Frame, in scene.Rect) {
	c, n := &f.Scene.Canvas, &t.navigator
	if !n.awake {
		n.drawWakeHint(c, in)
		return
	}
	rows := leanAndDuckRows
	switch moves := n.context.Moves; {
	case !moves.Duck:
		rows = leanRows
	case !moves.Lean:
		rows = duckRows
	}
	in.H -= float32(len(leanAndDuckRows)-len(rows)) * hintRowHeight
	c.Panel(in, colour.Panel)
	n.drawDial(c, scene.Point{X: in.X + in.W/2, Y: in.Y + dialHeight/2})
	for i, row := range rows {
		n.drawRow(c, row, scene.Rect{X: in.X, Y: in.Y + dialHeight + float32(i)*hintRowHeight, W: in.W, H: hintRowHeight})
	}
}

func (n *navigator) drawWakeHint(c *scene.Canvas, in scene.Rect) {
	const height, pipWidth, pipGap = 62, 40, 6
	in.H = height
	movement := "Nod twice"
	if n.nextWay() == rightward {
		movement = "Lean right twice"
	}
	middle := in.X + in.W/2
	c.Panel(in, colour.Panel)
	c.Text(movement, middle, in.Y+16, scene.Style{Font: assets.Bold, Size: 17, Colour: colour.White, Align: scene.Centre})
	c.Text("to steer by head", middle, in.Y+36, scene.Style{Font: assets.Body, Size: 15, Colour: colour.Mist, Align: scene.Centre})
	var first float32
	if n.tapped && n.last-n.tapAt <= wakeWindow {
		first = 1
	}
	c.Gauge(scene.Rect{X: middle - pipGap/2 - pipWidth, Y: in.Y + 50, W: pipWidth, H: 4}, first, colour.Cyan)
	c.Gauge(scene.Rect{X: middle + pipGap/2, Y: in.Y + 50, W: pipWidth, H: 4}, 0, colour.Cyan)
}

func (n *navigator) drawRow(c *scene.Canvas, row hintRow, in scene.Rect) {
	if progress := n.progress(); progress > 0 && row.hold == n.way {
		c.Fill(scene.Rect{X: in.X, Y: in.Y, W: in.W * progress, H: in.H}, colour.Cyan.Fade(0.55))
	}
	c.Text(row.movement, in.X+hintInset, in.Y+in.H/2, movementStyle)
	c.Text(row.effect, in.X+in.W-hintInset, in.Y+in.H/2, effectStyle)
}

// drawDial shows the head as a dot in a ring, which it must leave for a stroke. The ring fills during a hold, and the
// dot is hollow until the head has been still for long enough.
func (n *navigator) drawDial(c *scene.Canvas, middle scene.Point) {
	const dotRadius, maxOffset, arrow = 7, 1.35, 6
	const top = -math.Pi / 2
	c.Arc(middle, dialReach, 0, 2*math.Pi, 2, colour.White.Fade(0.35))
	c.Arc(middle, dialReach, top, top+2*math.Pi*n.progress(), 6, colour.Cyan)
	for way := leftward; way <= downward; way++ {
		x, y := float32(offset{x: 1}.along(way)), float32(offset{y: 1}.along(way))
		at := func(out, aside float32) scene.Point {
			return scene.Point{X: middle.X + x*out - y*aside, Y: middle.Y + y*out + x*aside}
		}
		ink := colour.White.Fade(0.5)
		if way == n.way {
			ink = colour.Cyan
		}
		const base = dialReach + arrow
		c.FillQuad([4]scene.Point{at(base, -arrow), at(base+arrow, 0), at(base+arrow, 0), at(base, arrow)}, ink)
	}
	scale := dialReach * min(1, maxOffset/max(math.Hypot(n.offset.x, n.offset.y), maxOffset))
	dot := scene.Point{X: middle.X + float32(scale*n.offset.x), Y: middle.Y + float32(scale*n.offset.y)}
	var hole float32
	if !n.armed {
		hole = dotRadius - 2
	}
	c.Arc(dot, (hole+dotRadius)/2, 0, 2*math.Pi, dotRadius-hole, colour.White)
}

func (t *tracking) showsPauseHint(*plugins.Frame) bool {
	n := &t.navigator
	return n.progress() > 0 || n.awake && n.last-n.shownAt < pauseHintTime
}

func (t *tracking) drawPauseHint(f *plugins.Frame, in scene.Rect) {
	f.Scene.Canvas.Slant(in, colour.Panel)
	t.navigator.drawRow(&f.Scene.Canvas, hintRow{"Hold head up", "Pause", upward}, in)
}
