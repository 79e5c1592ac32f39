package states

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/client/pilot"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const minReplaySpeed, maxReplaySpeed = 1.0 / 8, 4

// In seconds.
const (
	seekStep      = 5    // of replay time, for one press
	seekRepeat    = 0.35 // between repeats while a seek control is held
	maxReplayStep = 0.25 // of replay time in one frame, as in play
	zoomSpan      = 1.0 / 7
)

// The overlay modes say how much is drawn over a replay.
const (
	showAll = iota
	showHUD
	showNothing
	overlayModes
)

// replaySession plays back a recording. It is also the state that shows it, and the client's source.
type replaySession struct {
	offline
	*replay.Playback
	game   *Game
	client *client.Client
	leave  func() // It returns to the list of replays, and is nil unless the session was begun from there.

	speed       float32
	paused      bool
	overlayMode int
	seekHeld    float32    // seconds for which a seek has been held
	dragging    bool       // whether the pointer holds the timeline
	followed    sim.Entity // the recorded player, as they were in the last frame
	timeline    timeline
	feed        feed
	reported    replayEvent
}

// replayEvent is the event that is logged when a replay's speed or camera changes, or it reaches its end.
type replayEvent struct {
	Seconds float32 `json:"seconds"`
	Speed   float32 `json:"speed"` // 0 while it stands still
	Camera  string  `json:"camera"`
	Ended   bool    `json:"ended"`
}

func (replayEvent) EventName() string { return "replay" }

// BeginReplay is Begin for watching a recording. From now on, the playback's warnings are shown in the window.
func (g *Game) BeginReplay(p *replay.Playback) error { return g.begin(func() { g.replay(p) }) }

// IsReplay reports whether a recording is being watched.
func (g *Game) IsReplay() bool {
	_, watching := g.session.(*replaySession)
	return watching
}

// replay begins a replay session and returns it, or returns nil if its match fails to load.
func (g *Game) replay(p *replay.Playback) *replaySession {
	c := g.client
	c.Input = input.NewMapper(replayActions(c.Settings.Bindings), &c.Settings.Tuning)
	p.Warn = c.Warn
	c.Map = p.Map
	r := &replaySession{Playback: p, game: g, client: c, speed: 1, timeline: newTimeline(p.File)}
	shown := g.loadMatch(func() error {
		r.enter(pilot.Eyes)
		return nil
	})
	if !shown {
		return nil
	}
	g.session = r
	g.Push(r)
	if p.Damage != nil {
		c.Warn(p.Damage)
	} else if p.CutOff {
		c.Notify("This recording was cut off at " + replay.Clock(p.Ticks()))
	}
	return r
}

// close closes a file that the menu opened. The caller of BeginReplay owns any other.
func (r *replaySession) close() {
	if r.leave != nil {
		r.Close()
	}
}

func (*replaySession) Name() string { return "replay" }

func (*replaySession) steers() {}

// Snapshots implements [client.Source], as do Self, Pace and Step.
func (r *replaySession) Snapshots() (before, now *sim.Snapshot) { return r.Before, r.Now }

func (*replaySession) Self() sim.Entity { return 0 }

func (r *replaySession) Pace() float32 {
	if r.paused || r.dragging || r.ended() {
		return 0
	}
	return r.speed
}

func (r *replaySession) Step(sim.Command) []sim.Event {
	if r.Over() {
		return nil
	}
	events := r.Playback.Step()
	for _, line := range r.Said() {
		r.client.Report(r.feed.add(protocol.Chat{Name: line.Name, Text: line.Text}))
	}
	return events
}

func (r *replaySession) ended() bool { return r.Over() && r.At() >= r.Ticks() }

// enter makes the client show the playback's current match.
func (r *replaySession) enter(from pilot.CameraMode) {
	c := r.client
	c.Map = r.Map
	if c.Hour != nil {
		c.Map.Hour = *c.Hour
	}
	c.Show(r)
	c.SetNames(r.Match.Names)
	c.Spectator.Follow(r.Viewer.Player, from)
	r.followed = r.Viewer.Player
}

func (r *replaySession) seek(to sim.Tick) {
	seek := r.seekInMatch
	if r.MatchAt(to) != r.Match {
		seek = r.seekOtherMatch
	}
	if err := seek(to); err != nil && !errors.Is(err, errAbandoned) {
		r.client.Warn(err)
		r.paused, r.dragging = true, false
	}
	r.feed = feed{}
	r.reported = replayEvent{}
}

func (r *replaySession) seekInMatch(to sim.Tick) error {
	defer r.client.Jump()
	return r.Seek(to)
}

// seekOtherMatch seeks into another of the recording's matches, which may have to load its map.
func (r *replaySession) seekOtherMatch(to sim.Tick) error {
	c := r.client
	screen := newLoadingScreen(card{heading: "REPLAY", title: r.MatchAt(to).Title}, reading, "")
	return r.game.load(screen, func(ctx context.Context) error {
		if err := r.Seek(to); err != nil {
			return err
		}
		err := c.Prepare(ctx, r.Map, screen.lighting)
		if err == nil {
			r.enter(c.Spectator.CameraMode)
		}
		return err
	})
}

func (r *replaySession) Update(seconds float32) {
	c := r.client
	if c.Input.Pressed("menu") {
		c.ReplayView.Footer = 0
		r.game.Push(r.menu())
		return
	}
	r.readControls(seconds)
	r.readPointer()
	if r.Over() && r.Pace() > 0 {
		r.seek(r.At() + 1) // on to the next match
	}
	playing := r.Pace() > 0
	c.Steer(min(seconds, maxReplayStep/max(1, r.Pace())))
	if playing && r.ended() && r.leave != nil {
		r.leave()
		return
	}
	r.updateCamera(seconds * r.Pace())
	r.feed.age(seconds * r.Pace())

	c.ReplayView = client.ReplayView{Player: r.Viewer.Player, HUD: r.overlayMode != showNothing, Pointing: r.overlayMode == showAll && c.Following() != 0}
	if r.overlayMode == showAll {
		c.ReplayView.Footer = timelineHeight
	}
	if now := (replayEvent{r.reported.Seconds, r.Pace(), r.camera(), r.ended()}); now != r.reported {
		now.Seconds = r.At().Seconds()
		r.reported = now
		c.Report(now)
	}
}

func (r *replaySession) readControls(seconds float32) {
	in := r.client.Input
	switch {
	case in.Pressed("replay_start"), in.Pressed("replay_pause") && r.ended():
		r.paused = r.paused && !r.ended()
		r.seek(0)
	case in.Pressed("replay_pause"):
		r.paused = !r.paused
	case in.Pressed("replay_slower"):
		r.speed = max(minReplaySpeed, r.speed/2)
	case in.Pressed("replay_faster"):
		r.speed = min(maxReplaySpeed, r.speed*2)
	case in.Pressed("replay_hide"):
		r.overlayMode = (r.overlayMode + 1) % overlayModes
	}

	way := in.Value("replay_on") - in.Value("replay_back")
	before := r.seekHeld
	r.seekHeld += seconds
	if way == 0 || in.Pressed("replay_on") || in.Pressed("replay_back") {
		r.seekHeld = 0
		before = -seekRepeat
	}
	if way != 0 && int(r.seekHeld/seekRepeat) != int(before/seekRepeat) { // the longer it is held, the further it goes
		r.seek(r.At() + sim.Ticks(way*seekStep*max(1, r.seekHeld*r.seekHeld)))
	}
}

func (r *replaySession) readPointer() {
	nav := r.client.Input.Nav()
	canvas := &r.client.Scene.Canvas
	share, over := r.timeline.fractionAt(canvas, r.client.Navigation().Pointer)
	grabbed := nav.Click && over && r.client.ReplayView.Pointing
	r.dragging = grabbed || r.dragging && nav.PointerHeld
	if grabbed || r.dragging && nav.PointerMoved {
		r.seek(sim.Tick(float64(share) * float64(r.Ticks())))
	}
}

// updateCamera follows the recorded player, who may join late or get a new body. Without them it follows any player.
func (r *replaySession) updateCamera(seconds float32) {
	s, player := r.client.Spectator, r.Viewer.Player
	if player != r.followed && player != 0 && s.Subject == r.followed {
		s.Follow(player, s.CameraMode)
	}
	r.followed = player
	if s.CameraMode != pilot.Free && r.client.Following() == 0 {
		for e := range sim.Players.All(r.Now) {
			s.Follow(cmp.Or(player, e), s.CameraMode)
			break
		}
	}
	s.Zoom = geom.Approach(s.Zoom, r.Viewer.Zoom, seconds/zoomSpan)
	if s.Subject != player {
		s.Zoom = 0
	}
}

func (r *replaySession) camera() string {
	if r.client.Following() == 0 {
		return "free"
	}
	return [...]string{pilot.Behind: "behind", pilot.Eyes: "eyes"}[r.client.Spectator.CameraMode]
}

func (r *replaySession) Draw(c *scene.Canvas) {
	if r.overlayMode == showNothing {
		c.Marks = c.Marks[:0] // Plugins have drawn these with the world, such as names and a mode's scores.
		return
	}
	r.client.Header = headerHeight(c)
	r.feed.draw(c, c.H-feedAbove-r.client.ReplayView.Footer, false)
	r.drawResult(c)
	if r.overlayMode == showAll {
		r.drawTimeline(c)
	}
}

// drawResult says how a shared match has ended, in words for a spectator.
func (r *replaySession) drawResult(c *scene.Canvas) {
	if m := r.Now.Match(); m.Mode == sim.Solo || m.Outcome == sim.Undecided {
		return
	}
	details := r.Now.ModeRules().Title
	if teams := r.Now.ModeRules().Teams; len(teams) > 0 {
		var scores []string
		for i, team := range teams {
			scores = append(scores, fmt.Sprintf("%s %d", team.Name, r.Now.TeamScore(sim.Team(i+1))))
		}
		details = strings.Join(scores, "   ·   ")
	}
	text := resultFor(r.Now, 0, r.Match.Names).Text
	caption(c, 0.12*c.H, headline, menu.Fitted(text, headline, minBoardWidth), menu.Fitted(details, subline, minBoardWidth))
}

func (r *replaySession) menu() pause {
	s := r.game
	p := pause{screen: s.newScreen("menu"), game: s}
	p.first = &menu.Page{Title: "Replay", Text: r.Map.Title, Back: s.Pop, Items: []menu.Item{
		{Label: "Resume", Do: s.Pop},
		{Label: "From the start", Do: func() {
			r.paused = false
			r.seek(0)
			s.Pop()
		}},
		p.settingsItem(),
		s.screenshotItem(),
	}}
	if r.leave != nil {
		p.first.Items = append(p.first.Items, menu.Item{Label: "Back to the replays", Do: r.leave})
	}
	p.first.Items = append(p.first.Items, p.quitItem())
	p.Show(p.first)
	return p
}
