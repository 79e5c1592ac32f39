package plugintest

import (
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Screen is the player's side of a match: what the plugins would have drawn and said.
type Screen struct {
	Scene      *scene.Scene       // the latest frame
	Notices    []string           // all so far, warnings too
	Navigation plugins.Navigation // what a menu's controls do in the next frame
	Aiming     bool               // whether the player is aiming by hand, as [plugins.Shell] tells it

	match       *Match
	frame       plugins.Frame
	before, now sim.Snapshot
	states      []plugins.State
	pressed     []string // in the next frame
	typed       string   // likewise
}

// Show starts the plugins' player side. From then on, each tick draws a frame of 960 by 600,
// and the match pauses while a plugin's state is on top, as it does in the game.
func (m *Match) Show() *Screen {
	m.t.Helper()
	s := &Screen{Scene: &scene.Scene{}, match: m}
	s.frame = plugins.Frame{
		Client: &plugins.Client{Scene: s.Scene, Content: m.host.Rules.Content, Shell: shell{s}},
		Before: &s.before, Now: &s.now, Blend: 1, Collision: m.Collision(), Map: m.level, Player: m.Player, Fresh: true, Cut: true,
		Comfort: plugins.Comfort{Bob: true, Shake: true, Flashes: true},
	}
	closePlugins, err := m.host.Present(s.frame.Client)
	if err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(closePlugins)
	m.Save(&s.now)
	m.screen = s
	return s
}

// Press plays a tick in which an action goes down.
func (s *Screen) Press(action string) {
	s.pressed = append(s.pressed, action)
	s.match.Run(0)
}

// Type plays a tick in which a text is typed, for [plugins.Shell.EditText]. In it, "\b" is Backspace and "\n" is Enter.
func (s *Screen) Type(text string) {
	s.typed = text
	s.match.Run(0)
}

// State returns the name of the state on top: a plugin's, or "play".
func (s *Screen) State() string {
	if len(s.states) == 0 {
		return "play"
	}
	return s.states[len(s.states)-1].Name()
}

// Texts returns the words on the canvas, each once.
func (s *Screen) Texts() (texts []string) {
	for _, mark := range s.Scene.Canvas.Marks {
		if mark.Text != "" && !slices.Contains(texts, mark.Text) {
			texts = append(texts, mark.Text)
		}
	}
	return texts
}

// buttons returns the buttons of the actions that are pressed.
func (s *Screen) buttons() (down sim.Buttons) {
	for _, action := range s.pressed {
		down |= s.match.host.Rules.Button(action)
	}
	return down
}

func (s *Screen) draw(events []sim.Event) {
	m, f := s.match, &s.frame
	s.Scene.Begin(960, 600)
	f.Events = events
	f.Moves = sim.MovesOf(m, m.Player)
	f.Seconds = sim.TickSeconds
	f.Pace = 1
	if len(s.states) > 0 {
		f.Seconds, f.Pace = 0, 0
		s.states[len(s.states)-1].Update(sim.TickSeconds)
	}
	f.Playing = len(s.states) == 0
	f.Before, f.Now = f.Now, f.Before
	m.Save(f.Now)
	place := f.Place(m.Player)
	s.Scene.Camera = scene.Camera{Pose: geom.Pose{At: sim.Figures.Get(m, m.Player).Eye()}.Turned(place.Yaw, place.Pitch, 0), FOV: 60 * geom.Degree}
	f.Look = plugins.Look{Yaw: m.Input.Yaw, Pitch: m.Input.Pitch, Stance: sim.Stance{Lean: m.Input.Lean.Value(), Duck: m.Input.Duck.Value()}}
	s.Scene.Camera = m.host.Direct(f, s.Scene.Camera)
	pressed := len(s.pressed)
	for _, p := range m.host.Plugins {
		if p.Draw != nil {
			p.Draw(f)
		}
	}
	if len(s.states) > 0 {
		s.states[len(s.states)-1].Draw(&s.Scene.Canvas)
	}
	for _, p := range m.host.Plugins {
		for _, w := range p.Widgets {
			if (f.Playing || w.InMenus) && (w.Visible == nil || w.Visible(f)) {
				w.Draw(f, scene.Rect{W: w.W, H: w.H})
			}
		}
	}
	s.pressed = s.pressed[min(pressed, len(s.pressed)):]
	s.Navigation = plugins.Navigation{}
	s.typed = ""
	f.Fresh = false
	f.Cut = false
}

// shell implements [plugins.Shell] for a screen.
type shell struct{ screen *Screen }

func (s shell) Pressed(action string) bool     { return slices.Contains(s.screen.pressed, action) }
func (s shell) Navigation() plugins.Navigation { return s.screen.Navigation }
func (s shell) Hold(action string)             { s.screen.pressed = append(s.screen.pressed, action) }
func (s shell) Notify(text string)             { s.screen.Notices = append(s.screen.Notices, text) }
func (s shell) Warn(problem error)             { s.Notify(problem.Error()) }
func (s shell) Advise(text string)             { s.Notify(text) }
func (s shell) Ask(q plugins.Question)         { s.Notify(q.Title) }
func (s shell) Report(event sim.Event)         { s.screen.match.events = append(s.screen.match.events, event) }
func (s shell) Push(state plugins.State)       { s.screen.states = append(s.screen.states, state) }
func (shell) Prompt(action string) string      { return action }
func (shell) Kick(_, _ float32)                {}
func (s shell) Aiming() bool                   { return s.screen.Aiming }
func (shell) Audible() bool                    { return false }
func (shell) AddStream(func([][2]float64))     {}

func (s shell) EditText(text string, maxLength int) (edited string, entered bool) {
	return textedit.Apply(text, s.screen.typed, maxLength), strings.Contains(s.screen.typed, "\n")
}

func (s shell) Turn(yaw, pitch float32) {
	in := &s.screen.match.Input
	in.Yaw, in.Pitch = in.Yaw+yaw, in.Pitch+pitch
}

func (s shell) Value(action string) float32 {
	if m := s.screen.match; s.Pressed(action) || m.Input.Buttons&m.host.Rules.Button(action) != 0 {
		return 1
	}
	return 0
}

func (s shell) Dismiss(name string) {
	if i := slices.IndexFunc(s.screen.states, func(state plugins.State) bool { return state.Name() == name }); i >= 0 {
		s.screen.states = s.screen.states[:i]
	}
}
