//go:build linux && cgo

package e2e

import (
	"image"
	"math"
	"testing"
	"time"
)

// A stance is where the face is, in face widths to the player's own right and downward.
type stance struct{ right, down float64 }

// With the default calibration, these are full leans and a full duck.
var (
	upright   = stance{}
	leanLeft  = stance{right: -0.7}
	leanRight = stance{right: 0.7}
	ducked    = stance{down: 0.55}
	raised    = stance{down: -0.3}
	nodded    = stance{down: 0.35}
)

const strokeTime = 200 * time.Millisecond // that a person takes to reach a stance

// take moves the face to a stance. It keeps to the clock, so a busy machine skips frames and does not move slowly.
func (c *webcam) take(to stance) {
	from := image.Pt(c.faceX, c.faceY)
	goal := image.Pt(int(-to.right*faceWidth), int(to.down*faceWidth)) // The camera faces the player.
	frames := time.NewTicker(frameInterval)
	defer frames.Stop()
	began := time.Now()
	for share := 0.0; share < 1; <-frames.C {
		share = math.Min(float64(time.Since(began)+frameInterval)/float64(strokeTime), 1)
		c.faceX = from.X + int(share*float64(goal.X-from.X))
		c.faceY = from.Y + int(share*float64(goal.Y-from.Y))
		c.draw()
	}
}

// tap moves the face to a stance and straight back.
func (c *webcam) tap(to stance) {
	c.take(to)
	c.take(upright)
}

// headMenu is the event of the head doing something in a menu, or of its being "ready" to.
func headMenu(name string) condition {
	return condition{"the head's " + name, func(e event) bool { return e.Event == "head_menu" && e.Name == name }}
}

// handsFree is a player who works the game with their face alone.
type handsFree struct {
	*game
	*webcam
}

// awaitReady waits until the head's next movement will count. It passes over no event.
func (h handsFree) awaitReady() {
	h.waitUntil("the head to be ready", func() bool {
		h.readEvents()
		ready := false
		for _, e := range h.events {
			if e.Event == "head_menu" || e.Event == "state" {
				ready = e.Name == "ready"
			}
		}
		return ready
	})
}

// takeOver nods twice, which hands the menus to the head.
func (h handsFree) takeOver() {
	h.step(nodded, "first_tap")
	h.step(nodded, "take_over")
}

func (h handsFree) step(to stance, effect string) {
	h.awaitReady()
	h.tap(to)
	h.await(headMenu(effect))
}

func (h handsFree) hold(to stance, effect string) {
	h.awaitReady()
	h.take(to)
	h.await(headMenu(effect))
	h.take(upright)
}

func (h handsFree) down()   { h.step(nodded, "down") }
func (h handsFree) choose() { h.hold(leanRight, "confirm") }
func (h handsFree) back()   { h.hold(leanLeft, "back") }
func (h handsFree) pause()  { h.hold(raised, "pause") }

// calibrate goes through the calibration screen, which must be showing, at the pace of a person who reads it.
func (h handsFree) calibrate() {
	for _, next := range []struct {
		after string
		to    stance
	}{{"Sit", leanLeft}, {"Left", leanRight}, {"Right", ducked}, {"Duck", upright}} {
		h.await(condition{"the calibration step " + next.after, func(e event) bool { return e.Event == "calibration" && e.Name == next.after }})
		h.take(upright)
		h.take(next.to)
	}
}

func TestASessionNeedsNoHandsOnceTheCameraIsAllowed(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "version = 1\n[plugins.headtrack]\nsource = 'webcam'\n")
	camera := m.plugWebcam()
	h := handsFree{m.play(), camera}
	h.await(state("start"), device("camera", true))
	h.takeOver()
	h.choose()
	h.await(state("calibrate"))
	h.calibrate()
	h.pause()
	h.await(state("menu"))
	h.down()
	h.back()
	h.await(state("play"))
}
