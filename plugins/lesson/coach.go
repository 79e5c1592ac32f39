package lesson

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In seconds of game time.
const (
	hintLife   = 4
	cheerLife  = 0.9
	faceGrace  = 3  // for which the prompts stay those for a head, when the tracker loses it
	faceMissed = 10 // after that, for which a hit is put down to the loss
	unseenFor  = 9  // without a wind-up, after which a teacher must have lost sight of its pupil
)

// Outside a lesson, hints end after so many dodges, and the call to duck after so many rows.
const dodgesToLearn, rowsToLearn = 2, 3

var cheers = [...]string{"Dodged!", "Beautiful!", "Untouchable!"}

// coach is the client side of the lesson: it watches how the player does, and chooses what to tell them.
type coach struct {
	*system
	audio plugins.Audio
	head  plugins.HeadTracking

	dodges, rows int // since the game began
	round
}

// round is the part of the coach's state that is reset for each match.
type round struct {
	attempt        attempt
	anticipation   anticipation
	windsUp, fires float32 // the times of the latest wind-up
	hint, cheer    message
	sparks         []spark
	notes          []note
	shown          step
	trackedUntil   float32
	shownSince     float32
	lean, duck     float32 // of the figure on the card
}

// message is a line of text that is shown until some game time.
type message struct {
	text  string
	until float32
}

func (r message) active(f *plugins.Frame) bool { return f.Time() < r.until }

// note is a chime that is yet to be played.
type note struct {
	due       float32
	semitones float64
}

func (c *coach) draw(f *plugins.Frame) {
	if f.Fresh || f.Now.Tick() < f.Before.Tick() {
		c.round = round{}
	}
	body := sim.Bodies.Get(f.Now, f.Player)
	if body == nil {
		return
	}
	if c.head.Head().Tracked {
		c.trackedUntil = f.Time() + faceGrace
	}
	stand, lesson := c.course(f.Now)
	c.attempt.note(body.Stance, f.Now.Tick())
	c.anticipation.note(body.Stance)
	for _, event := range f.Events {
		c.follow(f, event, body.Stance, lesson != nil)
		if lesson != nil {
			c.followLesson(f, event, lesson)
		}
	}
	missed := c.attempt.missed(f)
	if missed {
		c.attempt = attempt{}
	}
	if lesson != nil {
		c.remind(f, lesson, missed)
		c.drawMarkers(f, stand, lesson)
		c.playNotes(f)
	}
}

// follow watches the bolts that are fired at the player, on any map.
func (c *coach) follow(f *plugins.Frame, event sim.Event, held sim.Stance, inLesson bool) {
	switch e := event.(type) {
	case sim.WindUp:
		c.anticipation = anticipation{nearest: 1}
		if !inLesson && !inView(f.Scene, e.At) {
			c.hint = message{} // or the card would hide the arrow that warns of it
		}
	case sim.Launch:
		bolt := sim.Bolts.Get(f.Now, e.Bolt)
		seen := inView(f.Scene, e.From)
		if bolt != nil && bolt.Target == f.Player && sim.VehicleOf(f.Now, f.Player) == 0 && (seen || inLesson) {
			c.attempt = attempt{
				bolt: e.Bolt, shooter: bolt.Shooter, from: e.From, coming: f.Now.Tick(),
				wide: e.Wide, unseen: !seen, early: c.anticipation.moved, locked: held, held: held,
			}
			if e.Wide {
				c.rows++
			}
		}
	case sim.Dodge:
		if e.Player == f.Player {
			c.dodges++
			c.attempt = attempt{}
			c.hint = message{}
		}
	case sim.Hit:
		if e.Target != f.Player || c.attempt.bolt == 0 || e.By != c.attempt.shooter {
			return
		}
		if inLesson || c.dodges < dodgesToLearn {
			c.hint = message{c.attempt.verdict(f.Now.Tick(), c.headLost(f), f.Moves), f.Time() + hintLife}
		}
		c.attempt = attempt{}
	}
}

func (c *coach) headLost(f *plugins.Frame) bool {
	return c.trackedUntil > 0 && f.Time() < c.trackedUntil+faceMissed && !c.head.Head().Tracked
}

func inView(s *scene.Scene, point geom.Vec3) bool {
	at, ahead := s.Project(point)
	return ahead && scene.Rect{W: s.Canvas.W, H: s.Canvas.H}.Contains(at)
}

func (c *coach) followLesson(f *plugins.Frame, event sim.Event, lesson *course) {
	switch e := event.(type) {
	case sim.WindUp:
		c.windsUp = f.Time()
		c.fires = f.Time() + e.Ticks.Seconds()
	case sim.Launch:
		if e.Bolt == c.attempt.bolt {
			c.hint = message{} // or "too late" would seem to be about this one
		}
	case sim.Dodge:
		if p := c.pupils.Get(f.Now, f.Player); p != nil && e.Player == f.Player && lesson.Step.isDrill() {
			c.cheer = message{cheers[int(max(0, p.Done-1))%len(cheers)], f.Time() + cheerLife}
			c.chime(f, 0, 2*float64(p.Done))
		}
	case sim.Hit:
		if e.Target == lesson.Robot && e.By == f.Player && lesson.Step.isDrill() {
			c.hint = message{shieldedHint, f.Time() + hintLife}
		}
	case beam:
		c.sparks = append(c.sparks, spark{e.At, f.Time()})
		c.audio.Play(plugins.Voice{Sound: "arrival", At: e.At})
	case progress:
		c.hint = message{}
		c.cheer = message{"Let's move on", f.Time() + pauseSeconds}
		if e.Done {
			c.cheer.text = cards[lesson.Step].praise
			for i, semitones := range [...]float64{0, 4, 7, 12} {
				c.chime(f, 0.08*float32(i+1), semitones)
			}
		}
	}
}

// remind explains a drill in which nothing counts: bolts go wide, or none is fired.
func (c *coach) remind(f *plugins.Frame, lesson *course, missed bool) {
	teacher := sim.Figures.Get(f.Now, lesson.Robot)
	switch {
	case !lesson.Step.isDrill() || lesson.Passed != 0 || teacher == nil:
	case missed:
		c.hint = message{walkedAway, f.Time() + hintLife}
	case f.Time() > max(c.fires, lesson.Began.Seconds())+unseenFor && !f.Collision.Sees(teacher.Heart(), f.Scene.Camera.Pose.At):
		c.hint = message{outOfSight, f.Time() + 1}
	}
}

func (c *coach) chime(f *plugins.Frame, after float32, semitones float64) {
	c.notes = append(c.notes, note{f.Time() + after, semitones})
}

func (c *coach) playNotes(f *plugins.Frame) {
	c.notes = slices.DeleteFunc(c.notes, func(n note) bool {
		due := n.due <= f.Time()
		if due {
			c.audio.Play(plugins.Voice{Sound: "chime", Pitch: float32(math.Exp2(n.semitones / 12))})
		}
		return due
	})
}
