// Package mixer spatialises and mixes sounds into stereo. One goroutine tells it what plays, and never blocks; another
// takes the samples. Neither allocates.
package mixer

import (
	"sync/atomic"

	"github.com/flinch-game/flinch/geom"
)

const (
	// Rate is the output sample rate, in hertz.
	Rate = 48000
	// MaxVoices is how many sounds play at once.
	MaxVoices = 64

	blockSize    = 128 // samples that are mixed between reads of the queue
	blockSeconds = float32(blockSize) / Rate
	slots        = MaxVoices + 32 // the rest are for voices that are fading out
	queueLength  = 2048
	stealRatio   = 1.3 // how much more important a sound must be, to steal another's voice
)

// Clip is a recording.
type Clip struct {
	Left, Right []float32 // Right is nil for mono
	Rate        float32
}

// Bus is a group of sounds with one volume.
type Bus uint8

// The buses. Only the world echoes, slows down and pauses.
const (
	World Bus = iota
	Menus
	Music
	buses
)

// Source is a clip that plays.
type Source struct {
	ID       uint32 // from NewID
	Clip     *Clip
	Bus      Bus
	Loops    bool
	Offset   float32 // the fraction of the clip at which it begins
	Priority float32 // scales how much its loudness matters, when voices are short

	InHead        bool // whether it is non-positional
	At, Velocity  geom.Vec3
	Reach         float32 // metres within which it has its full volume
	Volume, Pitch float32
	Muffle        float32 // occlusion: from 0 in the open to 1 behind a wall
}

// Listener is the head that hears, and the space around it.
type Listener struct {
	Pose     geom.Pose
	Velocity geom.Vec3
	Speakers bool    // whether to pan for speakers, instead of binaurally for headphones
	Pace     float32 // the world's time scale: 0 is paused
	Volumes  [buses]float32
	Decay    float32 // seconds in which the reverberation falls by 60 dB
	Wet      float32 // how loud it is, from 0 to 1
}

// Mixer plays sources. Fill belongs to one goroutine, and all else to one other.
type Mixer struct {
	queue  chan command
	lastID uint32

	begun   atomic.Uint32        // the newest source that has left the queue
	playing [slots]atomic.Uint32 // the voices' IDs

	listener Listener
	voices   [slots]voice
	scratch  scratch
	reverb   reverb
	limiter  limiter
	mixed    stereo
	taken    int // how many samples of mixed have been handed out
}

type stereo [2][blockSize]float32

type command struct {
	op       op
	source   Source
	listener Listener
}

type op uint8

const (
	play op = iota
	update
	stop
	listen
)

// New returns a silent mixer.
func New() *Mixer {
	return &Mixer{queue: make(chan command, queueLength), reverb: newReverb(), limiter: limiter{maxGain: 1, gain: 1}, taken: blockSize}
}

// send drops the command if nobody is taking samples.
func (m *Mixer) send(c command) bool {
	select {
	case m.queue <- c:
		return true
	default:
		return false
	}
}

// NewID returns an ID for a source.
func (m *Mixer) NewID() uint32 {
	m.lastID++
	return m.lastID
}

// Play starts a source, or changes it if it is playing, and reports whether there was room in the
// queue. A loop must be played again every few seconds, or it stops.
func (m *Mixer) Play(s Source) bool { return m.send(command{op: play, source: s}) }

// Update changes a source, unless it has ended.
func (m *Mixer) Update(s Source) { m.send(command{op: update, source: s}) }

// Stop fades a source out.
func (m *Mixer) Stop(id uint32) { m.send(command{op: stop, source: Source{ID: id}}) }

// Listen changes the listener.
func (m *Mixer) Listen(l Listener) { m.send(command{op: listen, listener: l}) }

// Playing reports whether a source has a voice, or is still in the queue.
func (m *Mixer) Playing(id uint32) bool {
	if id > m.begun.Load() {
		return true
	}
	for i := range m.playing {
		if m.playing[i].Load() == id {
			return true
		}
	}
	return false
}

// Fill writes the next samples, left and right.
func (m *Mixer) Fill(samples [][2]float64) {
	for i := range samples {
		if m.taken == blockSize {
			m.runCommands()
			m.mix()
			m.taken = 0
		}
		samples[i] = [2]float64{float64(m.mixed[0][m.taken]), float64(m.mixed[1][m.taken])}
		m.taken++
	}
}

func (m *Mixer) runCommands() {
	for range len(m.queue) {
		c := <-m.queue
		if c.op == listen {
			m.listener = c.listener
			continue
		}
		switch v := m.find(c.source.ID); {
		case v != nil && c.op == stop:
			v.ending = true
		case v != nil:
			v.Source, v.sinceUpdate = c.source, 0
		case c.op == play:
			m.allocateVoice(c.source)
		}
	}
}

func (m *Mixer) find(id uint32) *voice {
	for i := range m.voices {
		if v := &m.voices[i]; v.ID == id && !v.ending {
			return v
		}
	}
	return nil
}

// allocateVoice gives a source a free voice, or steals the least important voice if the source is more important.
func (m *Mixer) allocateVoice(s Source) {
	defer m.begun.Store(max(m.begun.Load(), s.ID))
	importance := func(s *Source) float32 { return s.Priority * s.Loudness(m.listener.Pose.At) }
	free, sounding := -1, 0
	var least *voice
	for i := range m.voices {
		if v := &m.voices[i]; v.ID == 0 {
			free = i
		} else if !v.ending {
			sounding++
			if least == nil || importance(&v.Source) < importance(&least.Source) {
				least = v
			}
		}
	}
	full := sounding >= MaxVoices
	if free < 0 || len(s.Clip.Left) == 0 || full && importance(&s) <= stealRatio*importance(&least.Source) {
		return
	}
	if full {
		least.ending = true
	}
	m.voices[free].begin(s, &m.listener)
	m.playing[free].Store(s.ID)
}

func (m *Mixer) mix() {
	b := &m.scratch
	b.dry, b.send = stereo{}, [blockSize]float32{}
	for i := range m.voices {
		if v := &m.voices[i]; v.ID != 0 && !v.render(b, &m.listener) {
			v.ID = 0
			m.playing[i].Store(0)
		}
	}
	m.reverb.add(&b.dry, &b.send, &m.listener)
	m.limiter.process(&m.mixed, &b.dry)
}
