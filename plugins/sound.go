package plugins

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// SampleRate is the samples a second of all sound that plugins make.
const SampleRate = 48000

// Sound is something that can be played by name. docs/sound.md lists the built-in ones.
type Sound struct {
	Name string

	// It is one of these: the contents of a WAV, Ogg Vorbis, MP3 or FLAC file, or mono samples from -1 to 1.
	File    []byte
	Samples []float32

	Kind     SoundKind
	Reach    float32 // metres within which it has its full volume; 3, if zero
	Vary     float32 // the fraction by which its pitch may differ from one play to the next
	Priority float32 // scales how much its loudness counts when there are too many sounds; 1, if zero
	Cue      string  // a word or two that stands for it on the screen, for players who cannot hear; optional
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
