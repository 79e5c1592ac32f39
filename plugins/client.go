package plugins

import (
	"io/fs"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Client is the player's side of the game, as a plugin sees it. A plugin may keep it.
type Client struct {
	Scene   *scene.Scene
	Content fs.FS // as in [sim.Rules]
	Shell
}

// Shell is the host's interface for client-side plugin code: input, messages, sound output and screens. Only the host
// implements it, and it may gain methods, so a test double should embed it.
type Shell interface {
	// Pressed reports whether an action went down in this frame.
	Pressed(action string) bool
	// Value returns how far an action is held, from 0 to 1.
	Value(action string) float32
	// Navigation returns what the controls of a menu do in this frame.
	Navigation() Navigation
	// EditText applies this frame's typing, erasing and pasting to the end of a text of up to maxLength characters, and
	// reports whether Enter was pressed. A [State] calls it from each Update for as long as it wants text: meanwhile the
	// keys that type trigger no action and no Navigation.
	EditText(text string, maxLength int) (edited string, entered bool)
	// Hold acts as if the control of an action were held down, through the next frame.
	Hold(action string)
	// Prompt names an action's control on the device in use, such as "R" or "X", or is "" if it has none.
	// For "move" and "look" it names the stick or the mouse that does all of that, if one does.
	// While the head is in use it names the head's movement, for an action that has one: see [HeadPrompts].
	Prompt(action string) string
	// Kick applies a view kick of some radians to the player's aim, as recoil does. The aim drifts back.
	Kick(yaw, pitch float32)
	// Turn turns the player's aim by some radians. The aim stays there.
	Turn(yaw, pitch float32)
	// Aiming reports whether the player is turning their aim by hand in this frame: with the mouse, a stick or keys.
	Aiming() bool

	// Notify shows the player a line for a few seconds.
	Notify(text string)
	// Warn is Notify for a problem, which also goes to standard error.
	Warn(problem error)
	// Report writes an event of the player's side to the event log.
	Report(event sim.Event)
	// Ask puts a question to the player when they are next at the start screen.
	Ask(q Question)
	// Advise adds a sentence or two to the small print of the start screen. Call it from Present.
	Advise(text string)

	// Audible reports whether anyone will hear the game. Nobody hears a screenshot or a timedemo.
	Audible() bool
	// AddStream mixes raw samples into what the player hears; to play sounds, use [Audio] instead. Call it from
	// Present. The function is given a silent buffer to fill, left and right, at [SampleRate]. It runs on another
	// goroutine, whether or not there is a sound device.
	AddStream(fill func(samples [][2]float64))

	// Push shows a screen, on top of any others. That pauses the match, unless it is on a server.
	Push(s State)
	// Dismiss closes the screen of that name, and any above it.
	Dismiss(name string)
}

// State is a screen of the game, such as a menu, which [Shell.Push] puts on a stack. Only the top one is updated
// and drawn, once a frame, and the world is drawn under it. Its name is for [Shell.Dismiss] and the event log.
type State interface {
	Name() string
	Update(seconds float32)
	Draw(*scene.Canvas)
}

// Navigation is the menu input, from any device. These controls cannot be rebound.
type Navigation struct {
	Up, Down, Left, Right bool // they repeat while held
	Confirm, Back         bool
	Click                 bool
	Pointer               scene.Point

	// ByHead reports whether the head is the device in use, in play as well as in a menu. It is from when the player
	// takes over the menus with their head until they touch another device.
	ByHead bool
	// Progress is how far the head has got with a hold: up to 1 for Confirm, and down to -1 for Back.
	Progress float32
}

// Question is a choice between yes and no.
type Question struct {
	Title, Text string
	Yes, No     string // the labels of the answers
	Answer      func(yes bool)
}

// Device is the event of a camera or a gamepad coming or going. It is for [Shell.Report], and is no event of the match.
type Device struct {
	Kind      string `json:"kind"` // "camera" or "gamepad"
	Connected bool   `json:"connected"`
}

// EventName returns "device".
func (Device) EventName() string { return "device" }

// Frame holds everything that is needed to draw one frame. Frames fall between ticks, so it has the two latest
// snapshots; [Frame.Place] interpolates between them. Do not keep it after the call. Nothing that is done to it changes
// the world.
type Frame struct {
	*Client

	Before, Now *sim.Snapshot // the last two ticks
	Blend       float32       // the interpolation factor between them, from 0 to 1
	Events      []sim.Event   // since the last frame
	Collision   *sim.Collision
	Map         *maps.Map // the map that the match is on

	Playing bool                  // whether the player is at the controls, and not in a menu
	Fresh   bool                  // whether this is the first frame of a match, so state from the last one should be dropped
	Cut     bool                  // whether this frame is a camera cut, so nothing should ease in
	Seconds float32               // game time since the last frame: less in slow motion, and 0 when paused
	Pace    float32               // the time scale, game time over real time: 1, or less in slow motion, or 0 when paused
	Player  sim.Entity            // whose view this is; 0 behind the start screen
	Watched bool                  // whether that player is only being watched, in a replay or by a spectator, and so needs no prompts
	Names   map[sim.Entity]string // of the players on a server; nil when playing alone
	Look    Look
	Zoom    float32 // how far they have zoomed in, from 0 to 1
	Comfort Comfort
	Moves   sim.Moves // which movements the player has chosen to play with; a prompt should not ask for another
}

// Look is the player's view angles, lean and duck in the current frame. It is newer than their Place and Body, which
// date from the last tick.
type Look struct {
	Yaw, Pitch float32
	sim.Stance
}

// Comfort is the player's accessibility settings: which of the effects that can make people unwell they allow. A plugin
// should respect it.
type Comfort struct {
	Bob     bool // view bob: the camera and the view model sway with each step
	Shake   bool // screen shake: they jolt on hits and blasts
	Flashes bool // light may be sudden, or flicker
}

// Time returns the interpolated game time of the frame, in seconds.
func (f *Frame) Time() float32 {
	return geom.Lerp(f.Before.Tick().Seconds(), f.Now.Tick().Seconds(), f.Blend)
}

// Place returns an entity's position and angles, interpolated between the last two ticks.
func (f *Frame) Place(e sim.Entity) sim.Place {
	before, now := sim.Places.Get(f.Before, e), sim.Places.Get(f.Now, e)
	if now == nil {
		return sim.Place{}
	}
	if before == nil {
		return *now
	}
	return sim.Place{
		At:    before.At.Lerp(now.At, f.Blend),
		Yaw:   before.Yaw + geom.WrapAngle(now.Yaw-before.Yaw)*f.Blend,
		Pitch: geom.Lerp(before.Pitch, now.Pitch, f.Blend),
	}
}

// Widget is a part of the HUD. The host stacks widgets from their corner inward.
type Widget struct {
	Corner  Corner
	W, H    float32           // in canvas units
	InMenus bool              // whether it shows outside play too
	Visible func(*Frame) bool // optional
	Draw    func(f *Frame, in scene.Rect)
}

// Corner is where a widget goes.
type Corner uint8

// The corners. Widgets in the Middle lie over each other, around the crosshair.
const (
	TopLeft Corner = iota
	TopRight
	BottomLeft
	BottomRight
	Middle
)
