package rides

import (
	"cmp"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In beats.
const (
	cardFade    = 0.4
	praiseBeats = 1.2
)

// movement is what a lesson asks of the head.
type movement uint8

const (
	anyMovement movement = iota
	leaning
	ducking
)

// goal is what earns a lesson's praise.
type goal uint8

const (
	dodging goal = iota
	grazing
	killing
	reloading
)

// lesson is what an attacker can teach while it is there.
type lesson struct {
	name, title string
	asks        movement
	actions     []string // for a lesson without a movement: the card names the first of them that has a control
	remark      string
	headRemark  string // optional: it replaces the remark while the head is in use
	goal        goal
	praise      string
}

var lessons = []lesson{
	{name: "lean", title: "Lean out of the way", asks: leaning, remark: "once it has fired", praise: "That's it!"},
	{name: "duck", title: "Duck under it", asks: ducking, remark: "hold it down", headRemark: "sink in your seat", praise: "Good!"},
	{name: "gap", title: "Lean into the gap", asks: leaning, remark: "hold it down", headRemark: "shoulders too", praise: "Through!"},
	{name: "half_lean", title: "Lean half way", asks: leaning, remark: "just as it arrives", headRemark: "only a little", praise: "Just right!"},
	{
		name: "graze", title: "Near misses score more", asks: leaning, remark: "at the last moment", headRemark: "only just enough",
		goal: grazing, praise: "That was close!",
	},
	{name: "fire", title: "Shoot back", actions: []string{"fire"}, remark: "aim at the robot", goal: killing, praise: "Got it!"},
	{name: "reload", title: "Duck to reload", asks: ducking, remark: "when you run low", goal: reloading, praise: "Reloaded!"},
	{name: "nod", title: "Send the marked bolt back", actions: []string{"return_bolt", "use"}, remark: "just as it arrives"},
}

// leanToReload replaces the lesson in reloading, for a player who only leans.
var leanToReload = lesson{title: "Lean to reload", asks: leaning, remark: "all the way", goal: reloading, praise: "Reloaded!"}

func lessonOf(name string) *lesson {
	for i := range lessons {
		if lessons[i].name == name {
			return &lessons[i]
		}
	}
	return nil
}

func lessonNames() (names []string) {
	for _, l := range lessons {
		names = append(names, l.name)
	}
	return names
}

// card is what a prompt says.
type card struct {
	title, remark string
	controls      [2]string
	ink           colour.RGBA
}

// coach remembers how the player is doing with the present lesson.
type coach struct {
	teacher *attacker // nil between lessons
	known   bool      // whether the lesson needs no card, as when the game fires for the player
	praised float32   // the beat until which the card praises them
	loaded  int       // the rounds in their gun, in the last frame
}

// teacherAt returns the attacker whose lesson is on at a time in beats. Of two, it is the one that came later.
func (c *course) teacherAt(beat float32) (teacher *attacker) {
	for i := range c.attackers {
		a := &c.attackers[i]
		isOn := a.teach != "" && beat >= a.teachesFrom() && beat < float32(a.leaves())
		if isOn && (teacher == nil || a.beat > teacher.beat) {
			teacher = a
		}
	}
	return teacher
}

func (a *attacker) teachesFrom() float32 { return float32(a.enters() + 1) }

func (d *display) updateCoach(f *plugins.Frame) {
	teacher := d.shown.teacherAt(d.beat)
	if teacher != d.coach.teacher {
		d.coach.teacher = teacher
		d.coach.praised = 0
		rider := sim.Players.Get(f.Now, f.Player)
		hasFired := rider != nil && rider.Score.Shots > 0
		d.coach.known = hasFired && teacher != nil && lessonOf(teacher.teach).goal == killing
	}
	loaded, _ := d.magazine(f.Now, f.Player)
	if teacher != nil && d.meetsGoal(f, teacher, loaded) {
		d.coach.praised = d.beat + praiseBeats
	}
	d.coach.loaded = loaded
}

// meetsGoal reports whether the player has done in this frame what a teacher asks.
func (d *display) meetsGoal(f *plugins.Frame, teacher *attacker, loaded int) bool {
	goal := lessonOf(teacher.teach).goal
	hasAttacked := d.beat > float32(teacher.beat-1) // An earlier dodge is of another robot's attack.
	for _, event := range f.Events {
		switch e := event.(type) {
		case sim.Dodge:
			if e.Player == f.Player && hasAttacked && (goal == dodging || goal == grazing && e.Grazed()) {
				return true
			}
		case sim.Kill:
			if e.By == f.Player && goal == killing {
				return true
			}
		}
	}
	return goal == reloading && loaded > d.coach.loaded
}

// card returns the present lesson's card, and how far it has faded in.
func (d *display) card(f *plugins.Frame) (card, float32) {
	teacher := d.coach.teacher
	if teacher == nil || d.coach.known {
		return card{}, 0
	}
	lesson := lessonOf(teacher.teach)
	shown := d.wording(f, lesson)
	if d.beat < d.coach.praised && lesson.praise != "" {
		shown.title = lesson.praise
		shown.ink = colour.Mint
	}
	return shown, geom.Clamp(min(d.beat-teacher.teachesFrom(), float32(teacher.leaves())-d.beat)/cardFade, 0, 1)
}

// adapt returns a lesson, or one in its place if it asks for a movement that the player plays without.
func adapt(l *lesson, moves sim.Moves) *lesson {
	switch {
	case l.asks == leaning && !moves.Lean:
		return lessonOf("duck")
	case l.asks != ducking || moves.Duck:
		return l
	case l.goal == reloading:
		return &leanToReload
	}
	return lessonOf("lean")
}

// wording returns a lesson's card, which names the head's movements, the keys or the pad's buttons: whichever is in use.
func (d *display) wording(f *plugins.Frame, l *lesson) card {
	l = adapt(l, f.Moves)
	shown := card{title: l.title, remark: l.remark, ink: colour.White}
	if d.head.Head().Tracked {
		shown.remark = cmp.Or(l.headRemark, l.remark)
	}
	switch l.asks {
	case leaning:
		shown.controls = [2]string{f.Prompt("lean_left"), f.Prompt("lean_right")}
	case ducking:
		shown.controls[0] = f.Prompt("duck")
	default:
		for _, action := range l.actions {
			shown.controls[0] = cmp.Or(shown.controls[0], f.Prompt(action))
		}
	}
	return shown
}
