package states

import (
	"math"
	"strconv"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/scene"
)

// These are seconds left on the countdown before a turn.
const (
	countdownSeconds = 10
	readySeconds     = 3 // It waits here for a face, and Confirm skips to here.
	recentreSeconds  = 1 // By now the player has settled.
)

// In canvas units.
const (
	nextUpMargin = 64
	nextUpWidth  = 420
	dialRadius   = 78
)

var (
	titleStyle     = scene.Style{Font: assets.Display, Size: 46, Colour: colour.White}
	overTitleStyle = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Cyan}
	adviceStyle    = scene.Style{Font: assets.Body, Size: 20, Colour: colour.Mist}
	dialStyle      = scene.Style{Font: assets.Display, Size: 84, Colour: colour.White, Align: scene.Centre}
)

// nextUp is the card before a party turn. It counts down while the next player sits down, and then recentres the head.
type nextUp struct {
	session  *partySession
	left     float32 // seconds
	insisted bool    // whether the player has asked to start, with or without a face
	waiting  bool    // whether the countdown stands still for lack of a face

	heading, name string
	standings     []menu.Row
}

func newNextUp(s *partySession) *nextUp {
	n := &nextUp{session: s, left: countdownSeconds, heading: s.heading(), name: fittedName(s.label(s.Next()))}
	for _, standing := range s.Standings() {
		n.standings = append(n.standings, menu.Row{
			Rank: standing.Rank, Name: s.label(standing.Seat), Value: grouped(standing.Points), Marked: standing.Seat == s.Next()-1,
		})
	}
	return n
}

// fittedName cuts a player's name short, so that it fits a title.
func fittedName(name string) string { return menu.Fitted(name, titleStyle, nextUpWidth) }

func (*nextUp) Name() string { return "next_up" }

func (n *nextUp) Update(seconds float32) {
	s, c := n.session, n.session.client
	if c.Input.Pressed("menu") || c.Input.Nav().Back {
		n.left = max(n.left, readySeconds)
		s.game.Push(s.pause())
		return
	}
	if c.Input.Nav().Confirm {
		n.insisted = true
		n.left = min(n.left, readySeconds)
	}
	faceInView := c.Host.HeadTracking.Head().Tracked
	s.tracked = s.tracked || faceInView

	before := n.left
	n.left -= seconds
	n.waiting = s.tracked && !faceInView && !n.insisted && n.left < readySeconds
	if n.waiting {
		n.left = readySeconds
	}
	if before > recentreSeconds && n.left <= recentreSeconds && faceInView {
		c.Hold("recentre")
	}
	if n.left <= 0 {
		c.PlayMenuSound("menu_choose")
		s.game.Replace(newTurn(s))
	} else if n.left < readySeconds && wholeSeconds(n.left) < wholeSeconds(before) {
		c.PlayMenuSound("menu_move")
	}
}

// wholeSeconds rounds up, as a countdown does.
func wholeSeconds(seconds float32) int { return int(math.Ceil(float64(seconds))) }

func (n *nextUp) advice() string {
	switch {
	case n.waiting:
		return "Waiting for a face in front of the camera."
	case n.session.tracked && n.left <= readySeconds:
		return "Sit upright and hold still."
	case n.session.tracked:
		return "Take the seat, and face the screen."
	}
	return "Take the controls."
}

func (n *nextUp) Draw(c *scene.Canvas) {
	const edge = nextUpMargin + nextUpWidth
	menu.DrawShade(c, edge)
	top := (c.H - 200 - menu.RowsHeight(n.standings)) / 2
	c.Text(n.heading, nextUpMargin, top, overTitleStyle)
	c.Text("Next up", nextUpMargin, top+36, adviceStyle)
	c.Text(n.name, nextUpMargin, top+78, titleStyle)
	c.Text(n.advice(), nextUpMargin, top+128, adviceStyle)
	menu.DrawRows(c, n.standings, scene.Point{X: nextUpMargin, Y: top + 168}, nextUpWidth)
	n.drawDial(c, scene.Point{X: (edge + c.W + dialRadius) / 2, Y: c.H / 2})
	menu.DrawConfirmPrompt(c, n.session.client.Input.Device(), "Ready")
}

// drawDial shows the seconds that are left, in a ring that empties.
func (n *nextUp) drawDial(c *scene.Canvas, centre scene.Point) {
	const segments, thickness = 60, 8
	at := func(segment int, radius float32) scene.Point {
		sin, cos := math.Sincos(2 * math.Pi * float64(segment) / segments)
		return scene.Point{X: centre.X + radius*float32(sin), Y: centre.Y - radius*float32(cos)}
	}
	for i := range segments {
		ring := colour.Slate
		if float32(i) < segments*n.left/countdownSeconds {
			ring = colour.Cyan
		}
		from, to := at(i, dialRadius-thickness), at(i+1, dialRadius-thickness)
		c.FillQuad([4]scene.Point{centre, from, to, centre}, colour.Panel)
		c.FillQuad([4]scene.Point{from, at(i, dialRadius), at(i+1, dialRadius), to}, ring)
	}
	c.Text(strconv.Itoa(wholeSeconds(n.left)), centre.X, centre.Y, dialStyle)
}
