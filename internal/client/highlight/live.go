package highlight

import (
	"image"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// The webcam's frames are so many pixels large, and so many ticks apart.
const (
	frameWidth, frameHeight = 128, 96
	frameTicks              = 3
	ringFrames              = (Lead+Tail)/frameTicks + 2
)

// Live follows a match as it is played. The zero value is ready, and assigning it drops the webcam's frames.
type Live struct {
	picker
	recent, kept Frames // the last two seconds, and those around the best dodge
	style        string // in which the player has chosen to be shown
}

// Frames is a ring of the webcam's frames, as the player chose to be shown.
type Frames [ringFrames]frame

type frame struct {
	tick    sim.Tick // 0 for an empty slot
	picture *image.RGBA
}

// Best returns the best dodge so far, if there is one.
func (l *Live) Best() (Moment, bool) { return l.best, l.best.Player != 0 }

// Frames returns the webcam's frames from around the best dodge, or nil if there are none in the style that the
// player now has. The webcam may be nil.
func (l *Live) Frames(webcam plugins.HeadPortrait) *Frames {
	if webcam == nil || webcam.PortraitStyle() != l.style || l.kept.At(l.best.Tick) == nil {
		return nil
	}
	return &l.kept
}

// Tick observes a tick of a player's match. The webcam may be nil.
func (l *Live) Tick(now *sim.Snapshot, events []sim.Event, player sim.Entity, webcam plugins.HeadPortrait) {
	if webcam != nil && now.Tick()%frameTicks == 0 {
		l.capture(now.Tick(), webcam)
	}
	if l.observe(now, events, player) {
		for i := range l.kept {
			l.kept[i].set(l.recent[i])
		}
	}
}

func (l *Live) capture(tick sim.Tick, webcam plugins.HeadPortrait) {
	style := webcam.PortraitStyle()
	if style != l.style { // A face that the player has covered since must not show in a clip.
		l.recent = Frames{}
		l.kept = Frames{}
		l.style = style
	}
	if style == "" {
		return
	}
	slot := int(tick/frameTicks) % ringFrames
	latest := &l.recent[slot]
	latest.tick = 0
	if webcam.Portrait(latest.allocated()) {
		latest.tick = tick
	}
	if l.best.Player != 0 && tick <= l.best.Tick+Tail {
		l.kept[slot].set(*latest)
	}
}

func (f *frame) allocated() *image.RGBA {
	if f.picture == nil {
		f.picture = image.NewRGBA(image.Rect(0, 0, frameWidth, frameHeight))
	}
	return f.picture
}

func (f *frame) set(to frame) {
	f.tick = to.tick
	if to.tick != 0 {
		copy(f.allocated().Pix, to.picture.Pix)
	}
}

// At returns the frame that is nearest to a tick, or nil if none is within a clip's length of it.
func (f *Frames) At(tick sim.Tick) (nearest *image.RGBA) {
	least := sim.Tick(Lead + Tail)
	for _, frame := range f {
		if distance := max(frame.tick-tick, tick-frame.tick); frame.tick != 0 && distance < least {
			least = distance
			nearest = frame.picture
		}
	}
	return nearest
}
