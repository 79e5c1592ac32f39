package states

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/client/party"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In seconds.
const (
	turnResultStays = 2.5
	lastSeconds     = 10 // of a turn, in which its clock stands out
)

// turn is the state in which one player of a party is at the controls, against the clock.
type turn struct {
	session *partySession
	name    string

	verdict, result string  // They are empty until the turn is over.
	overFor         float32 // seconds
	texts           scene.TextCache
}

func newTurn(s *partySession) *turn { return &turn{session: s, name: s.label(s.Next())} }

func (*turn) Name() string { return "play" }

func (*turn) steers() {}

func (t *turn) Update(seconds float32) {
	s, c := t.session, t.session.client
	if t.verdict != "" {
		t.overFor += seconds
		if t.overFor >= turnResultStays {
			s.goOn()
		}
		return
	}
	if wantsPause(c) {
		s.game.Push(s.pause())
		return
	}
	c.Steer(min(seconds, t.secondsLeft())) // A slow frame must not lengthen the turn.
	s.tracked = s.tracked || c.Host.HeadTracking.Head().Tracked
	switch outcome := c.Match.Now.Match().Outcome; {
	case outcome == sim.Lost:
		t.end("Knocked out")
	case outcome == sim.Won:
		t.end("Ride complete")
	case t.secondsLeft() <= 0:
		t.end("Time")
	}
}

// secondsLeft is in game time, so that slow motion gives nobody less of the ride.
func (t *turn) secondsLeft() float32 {
	return max(0, sim.Ticks(party.TurnSeconds)-t.session.client.Match.Now.Tick()).Seconds()
}

func (t *turn) end(verdict string) {
	t.verdict = verdict
	t.result = t.name + ": " + grouped(int(t.session.client.Match.Score().Points)) + " points"
	if t.session.game.whyUnranked() != "" {
		t.result += ", not ranked"
	}
	t.session.recordTurn()
	t.session.client.PlayMenuSound("menu_choose")
}

func (t *turn) Draw(c *scene.Canvas) {
	t.drawClock(c)
	if t.verdict != "" {
		caption(c, 0.26*c.H, headline, t.verdict, t.result)
	}
}

// drawClock shows the player's name and the time that is left, at the top of the screen.
func (t *turn) drawClock(c *scene.Canvas) {
	const width, height, margin, inset, clockWidth = 240, 52, 20, 14, 76
	left := t.secondsLeft()
	ink := colour.White
	bar := colour.Cyan
	if left <= lastSeconds {
		ink = colour.Amber
		bar = colour.Amber
	}
	plate := scene.Rect{X: (c.W - width) / 2, Y: margin, W: width, H: height}
	t.session.client.Header = plate.Y + plate.H + inset
	nameStyle := scene.Style{Font: assets.Bold, Size: 20, Colour: colour.White}
	clockStyle := scene.Style{Font: assets.Display, Size: 30, Colour: ink, Align: scene.Right}
	c.Panel(plate, colour.Panel)
	c.Text(menu.Fitted(t.name, nameStyle, width-2*inset-clockWidth), plate.X+inset, plate.Y+22, nameStyle)
	c.Text(t.texts.Number("%d s", wholeSeconds(left)), plate.X+width-inset, plate.Y+21, clockStyle)
	c.Gauge(scene.Rect{X: plate.X + inset, Y: plate.Y + 40, W: width - 2*inset, H: 5}, left/party.TurnSeconds, bar)
}
