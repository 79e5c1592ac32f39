package headtrack

import (
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
)

const (
	holdTime        = time.Second             // for which a stroke is held to confirm or go back
	destructiveTime = 2200 * time.Millisecond // to confirm what loses something for good
	pauseTime       = 1500 * time.Millisecond // for which the head is raised to pause
	progressDelay   = 250 * time.Millisecond  // of a hold, before its progress shows, so that a tap shows none
	wakeWindow      = 2 * time.Second         // within which two taps take over the menus
	shiftTime       = 5 * time.Second         // still, but far from the centre, after which the head gives up the menus
	handsOffTime    = 10 * time.Second        // without the hands, after which the head may pause although it is asleep
)

// For so long the head must be still before its next stroke counts.
const (
	screenTime = 400 * time.Millisecond // on a new screen
	seatedTime = 800 * time.Millisecond // after the face was lost, or the hands were used
	resultTime = time.Second            // after play, when the player may still be dodging
)

var _ plugins.HeadMenus = (*tracking)(nil)

// navigator turns strokes into menu controls. It is asleep at first and after any use of the hands, and two taps in a
// row wake it.
type navigator struct {
	strokes
	context plugins.MenuContext
	awake   bool
	tapped  bool          // whether the first of the taps that wake it has been made
	tapAt   time.Duration // when that was
	shownAt time.Duration // when the screen last changed
	handsAt time.Duration // when the hands were last used

	pending  plugins.Navigation // since the last frame
	pause    bool               // whether the player has asked for a pause
	recentre bool               // whether the centre is to be placed where the head next rests
}

// Navigate is part of [plugins.HeadMenus].
func (t *tracking) Navigate(context plugins.MenuContext) plugins.Navigation {
	n := &t.navigator
	if t.feed != nil {
		t.poll()
	}
	if t.feed == nil || !t.options.menus {
		*n = navigator{}
		return plugins.Navigation{}
	}
	context.Changed = context.Changed || t.wizard != nil // Calibration asks for the same movements.
	n.setContext(context)
	if n.pause {
		n.pause = false
		t.client.Report(menuEvent{"pause"})
		t.client.Hold("menu")
	}
	if n.recentre && n.armed {
		n.recentre = false
		n.cancel(0)
		t.feed.Recentre()
	}
	nav := n.take()
	t.menuLog.report(t.client, n, nav)
	return nav
}

// setContext drops whatever was begun on another screen, or while the hands were in use.
func (n *navigator) setContext(context plugins.MenuContext) {
	switch {
	case context.Hands:
		n.awake = false
		n.handsAt = n.last
		n.recentre = false
		n.drop(seatedTime)
	case context.Open && !n.context.Open:
		n.drop(resultTime)
	case context.Changed:
		n.drop(screenTime)
	}
	if context.Changed {
		n.shownAt = n.last
	}
	n.context = context
}

func (n *navigator) drop(calm time.Duration) {
	n.cancel(calm)
	n.pending = plugins.Navigation{}
	n.pause = false
	n.tapped = false
}

// take returns the controls since the last call.
func (n *navigator) take() plugins.Navigation {
	nav := n.pending
	n.pending = plugins.Navigation{}
	nav.ByHead = n.awake
	switch {
	case !n.context.Open:
	case n.way == n.confirmWay():
		nav.Progress = n.progress()
	default:
		nav.Progress = 0 - n.progress()
	}
	return nav
}

func (n *navigator) observe(r facetrack.Reading, t thresholds) {
	if n.context.Open && n.still >= shiftTime && n.offset.size() >= restZone {
		n.awake = false // The player has shifted in their seat, and waking will recentre.
	}
	n.roaming = !n.awake
	switch tap := n.strokes.observe(r, t); {
	case n.progress() >= 1:
		n.completeHold()
	case tap == nowhere || !n.context.Open:
	case n.awake:
		n.step(tap)
	case tap == n.nextWay():
		n.awake = n.tapped && n.last-n.tapAt <= wakeWindow
		n.recentre = n.awake
		n.tapped = !n.awake
		n.tapAt = n.last
	default:
		n.tapped = false
	}
}

// nextWay returns the direction of the tap that moves the focus down.
func (n *navigator) nextWay() direction {
	if n.context.Moves.Duck {
		return downward
	}
	return rightward
}

// confirmWay returns the direction of the hold that confirms.
func (n *navigator) confirmWay() direction {
	if n.context.Moves.Lean {
		return rightward
	}
	return downward
}

// backWay returns the direction of the hold that goes back.
func (n *navigator) backWay() direction {
	if n.context.Moves.Lean {
		return leftward
	}
	return upward
}

// step acts on a tap. For a player who cannot duck, leans move the focus.
func (n *navigator) step(tap direction) {
	nav, moves := &n.pending, n.context.Moves
	switch {
	case tap == n.nextWay():
		nav.Down = true
	case moves.Duck && tap == upward, !moves.Duck && tap == leftward:
		nav.Up = true
	case moves.Lean && tap == leftward:
		nav.Left = true
	case moves.Lean && tap == rightward:
		nav.Right = true
	}
}

// holdNeeded returns for how long the stroke that is under way must be held, or 0 if holding it does nothing.
func (n *navigator) holdNeeded() time.Duration {
	switch open := n.context.Open; {
	case !open && n.way == upward && (n.awake || n.last-n.handsAt > handsOffTime):
		return pauseTime
	case !open || !n.awake:
		return 0
	case n.way == n.confirmWay() && n.context.Destructive:
		return destructiveTime
	case n.way == n.confirmWay(), n.way == n.backWay():
		return holdTime
	}
	return 0
}

// progress returns how much of a hold has been made, from 0 to 1.
func (n *navigator) progress() float32 {
	needed := n.holdNeeded()
	if needed == 0 {
		return 0
	}
	return min(float32(max(n.held-progressDelay, 0))/float32(needed-progressDelay), 1)
}

func (n *navigator) completeHold() {
	switch {
	case !n.context.Open:
		n.pause = true
		n.awake = true
	case n.way == n.confirmWay():
		n.pending.Confirm = true
	default:
		n.pending.Back = true
	}
	n.cancel(0)
}
