package plugins

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// SampleRate is the samples a second of all sound that plugins make.
const SampleRate = 48000

// UrgentPriority is the [Sound.Priority] of sounds that warn of danger, or that must not be cut off.
const UrgentPriority = 8

// Sound is something that can be played by name. `flinch sounds` lists the built-in ones.
type Sound struct {
	Name string

	// It is one of these: the contents of a WAV, Ogg Vorbis, MP3 or FLAC file, mono samples from -1 to 1, or a function
	// that synthesises samples in the background, and only if anyone can hear.
	File     []byte
	Samples  []float32
	Generate synth.Generator
	Takes    int // how many variations Generate is asked for, up to 64, of which each play picks one; 1, if zero

	Kind     SoundKind
	Reach    float32 // metres within which it has its full volume; 3, if zero
	Vary     float32 // the fraction by which its pitch may differ from one play to the next
	Priority float32 // scales how much its loudness counts when there are too many sounds; 1, if zero
	Cue      string  // a word or two that stands for it on the screen, for players who cannot hear; optional
}

// SoundBank is an optional interface of an [Audio] facade that understands [Sound.Generate]. A facade without it is given
// each of [Plugin.Sounds] by AddSound, with the first take as Samples, if anyone can hear.
type SoundBank interface {
	// AddSounds adds the Sounds of all plugins. The host calls it once, right after the provider's Present.
	AddSounds([]Sound) error
}

// SoundKind decides which volume a sound follows, and what a pause does to it.
type SoundKind uint8

// The kinds of sound. Only an effect is part of the world: it echoes, slows down and pauses with it.
const (
	SoundEffect SoundKind = iota
	MenuSound
	Music
)

// Voice is one playing instance of a sound. Only a [SoundEffect] is positional.
type Voice struct {
	Sound string

	// With On, the voice follows that entity and ends with it, and At is measured from its Place.
	At geom.Vec3
	On sim.Entity
	// Around makes the voice non-positional, like wind. So is a voice that is On the player.
	Around bool

	Volume, Pitch float32 // each scales the sound's own; 1, if zero
}
