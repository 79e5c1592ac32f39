package sim

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// Tick counts steps of the simulation.
type Tick int32

// A tick is always 1/60 s of game time. Slow motion only steps less often.
const (
	TicksPerSecond = 60
	TickSeconds    = 1.0 / TicksPerSecond
)

// Ticks returns the number of ticks nearest to a time.
func Ticks(seconds float32) Tick { return Tick(math.Round(float64(seconds) * TicksPerSecond)) }

// Seconds returns the game time that t ticks take.
func (t Tick) Seconds() float32 { return float32(t) / TicksPerSecond }

// Command is all that a player asks for in one tick, whether it comes from a
// head, keys, a pad or a bot.
type Command struct {
	commandAccess

	// The engine fills these in. A plugin or a bot leaves them be.
	Sequence uint32 // counts a player's commands
	Viewed   Tick   // the tick that was on the player's screen
	sooner   uint8  // how far the frame was before that tick, in 256ths of a tick

	Yaw, Pitch float32 // where they look, and not how far they turn
	Forward    Axis    // negative is backward
	Right      Axis    // negative is to the left
	Lean       Axis    // negative is to the left
	Duck       Axis    // 0 to 1
	Buttons    Buttons // those that are held
}

// MaxPitch is how far up or down a player can look, in radians. It may be tuned.
const MaxPitch = 89 * geom.Degree

// Input is a [Command] as a controller gets it, with the buttons that have just gone down.
type Input struct {
	Command
	Pressed Buttons // held now, and not in the tick before
}

// Axis is a number from -1 to 1 in a byte.
type Axis int8

// AxisOf returns the Axis nearest to x.
func AxisOf(x float32) Axis {
	if math.IsNaN(float64(x)) {
		return 0
	}
	return Axis(math.Round(float64(geom.Clamp(x, -1, 1)) * 127))
}

// Value returns the number, from -1 to 1.
func (a Axis) Value() float32 { return max(-1, float32(a)/127) }

// Buttons is a set of actions, a bit for each. See [Rules.AddButton].
type Buttons uint64

const maxButtons = 64

// The buttons that every world has.
const (
	Jump Buttons = 1 << iota
	Sprint
	SidestepLeft
	SidestepRight
	Use

	// A player who can only lean, or only duck, holds one of these in every command. See [MovesOf].
	LeansOnly
	DucksOnly
)

// Has reports whether b holds any of the others.
func (b Buttons) Has(others Buttons) bool { return b&others != 0 }

// sanitized returns the command with every value clamped to what an honest client could send.
func (c Command) sanitized() Command {
	if sum := float64(c.Yaw + c.Pitch); math.IsNaN(sum) || math.IsInf(sum, 0) {
		c.Yaw, c.Pitch = 0, 0
	}
	c.Yaw = geom.WrapAngle(c.Yaw)
	c.Pitch = geom.Clamp(c.Pitch, -MaxPitch, MaxPitch)
	c.Duck = max(c.Duck, 0)
	return c
}
