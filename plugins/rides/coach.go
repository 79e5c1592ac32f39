package rides

import (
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

// lesson is what an attacker can teach while it is there.
type lesson struct {
	name, title string
	asks        movement
	actions     [2]string // whose controls the card names; for a movement, those of the movement
	remark      string
	headRemark  string // replaces the remark while the head is in use
	praise      string // for a dodge
}

var lessons = []lesson{
	{name: "lean", title: "Lean out of the way", asks: leaning, remark: "as it flies", headRemark: "as it flies", praise: "That's it!"},
	{name: "duck", title: "Duck under it", asks: ducking, remark: "hold it down", headRemark: "sink in your seat", praise: "Good!"},
	{name: "gap", title: "Lean into the gap", asks: leaning, remark: "hold it down", headRemark: "shoulders too", praise: "Through!"},
	{name: "half_lean", title: "Lean half way", asks: leaning, remark: "press at the last moment", headRemark: "only a little", praise: "Just right!"},
	{name: "graze", title: "Dodge narrowly to score more", asks: leaning, remark: "at the last moment", headRemark: "only just", praise: "Close!"},
	{name: "fire", title: "Shoot back", actions: [2]string{"fire"}, remark: "aim at the robot", headRemark: "aim at the robot"},
	{name: "reload", title: "Duck to reload", asks: ducking, remark: "the barricade covers you", headRemark: "the barricade covers you"},
	{name: "nod", title: "Send the marked bolt back", actions: [2]string{returnAction}, remark: "just as it arrives", headRemark: "just as it arrives"},
}

// returnAction is the action that sends a marked bolt back, if a plugin has added it.
const returnAction = "return_bolt"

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
	praised float32   // the beat until which the card praises them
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
		d.coach = coach{teacher: teacher}
	}
	if teacher == nil || d.beat < float32(teacher.beat)-0.5 { // An earlier dodge is of another robot's attack.
		return
	}
	for _, event := range f.Events {
		if dodge, ok := event.(sim.Dodge); ok && dodge.Player == f.Player {
			d.coach.praised = d.beat + praiseBeats
		}
	}
}

// card returns the present lesson's card, and how far it has faded in.
func (d *display) card(f *plugins.Frame) (card, float32) {
	teacher := d.coach.teacher
	if teacher == nil {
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

// wording fits a lesson to the player: it names their controls, and asks for no movement that they play without.
func (d *display) wording(f *plugins.Frame, l *lesson) card {
	shown := card{ink: colour.White}
	asks := l.asks
	switch moves := sim.MovesOf(f.Now, f.Player); {
	case asks == leaning && !moves.Lean:
		asks = ducking
		l = lessonOf("duck")
	case asks == ducking && !moves.Duck && l.name == "reload":
		asks = leaning
		l = &leanToReload
	case asks == ducking && !moves.Duck:
		asks = leaning
		l = lessonOf("lean")
	}
	shown.title = l.title
	shown.remark = l.remark
	if d.head.Head().Tracked {
		shown.remark = l.headRemark
	}
	actions := [...][2]string{anyMovement: l.actions, leaning: {"lean_left", "lean_right"}, ducking: {"duck"}}[asks]
	for i, action := range actions {
		if action != "" {
			shown.controls[i] = f.Prompt(action)
		}
	}
	return shown
}

var leanToReload = lesson{title: "Lean to reload", remark: "all the way", headRemark: "all the way"}
