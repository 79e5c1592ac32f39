package resolution

import "github.com/flinch-game/flinch/geom"

// The scale falls in steps, to half of the full scale. Step 0 is the full scale.
const (
	stepShare  = 0.05
	lowestStep = 10
)

// These are multiples of a frame's budget.
const (
	lateAbove  = 1.05 // A slower frame is late.
	fitsBelow  = 0.95 // The scale rises only if the predicted frame is quicker.
	pacedAbove = 0.98 // Frames that stay this close to the budget may be waiting for a sync that the driver forces.
)

const (
	minGain        = 0.9  // the frame time after lowering the scale, over that before, for it to have helped
	limitTolerance = 1.25 // the factor by which frames must differ from the limit for it to be measured again
)

// These are in seconds.
const (
	lowerAfter  = 1   // of late frames
	raiseAfter  = 1.5 // of timely frames, at first
	maxBackoff  = 120
	provenAfter = 15 // A step that has held this long has succeeded.
	limitLasts  = 20 // of frames well within the limit
)

// backoffGrowth multiplies the wait before a step that has failed is tried again.
const backoffGrowth = 5

// Goal is what the controller aims for.
type Goal struct {
	FPS   float32 // 0 turns it off
	Paced bool    // whether frames wait for vertical sync or a frame cap
}

// Controller chooses a render scale. The zero value is at the full scale.
type Controller struct {
	goal   Goal
	step   int
	window window

	late, timely float32 // seconds for which frames have been so, at this step
	onTrial      bool    // whether this step was reached from below, and has yet to prove itself
	backoff      [lowestStep + 1]float32

	// A descent is a series of steps down. Its best is the last step that helped.
	descending bool
	bestStep   int
	bestFrame  float32

	limit       float32 // the frame time below which a lower scale did not help, as when the CPU is the limit; or 0
	withinLimit float32 // seconds for which frames have been well within it
}

// Share returns the render scale, as a share of the full one.
func (c *Controller) Share() float32 { return shareAt(c.step) }

func shareAt(step int) float32 { return 1 - stepShare*float32(step) }

// Forget drops what has been learned about the load, as for a new map, but keeps the scale.
func (c *Controller) Forget() {
	*c = Controller{goal: c.goal, step: c.step, window: c.window}
	c.window.restart()
}

// Update takes the length of the last frame, in seconds, and may change the scale.
func (c *Controller) Update(seconds float32, goal Goal) {
	if goal != c.goal {
		c.goal = goal
		c.step = 0
		c.Forget()
	}
	if goal.FPS <= 0 {
		return
	}
	length, frame, full := c.window.add(seconds)
	if !full {
		return
	}
	c.ageLimit(length, frame)
	switch {
	case c.descending:
		c.descend(frame)
	case frame > c.lateFrame():
		c.onLate(length, frame)
	default:
		c.onTimely(length, frame)
	}
}

func (c *Controller) budget() float32 { return 1 / c.goal.FPS }

// lateFrame returns the frame time above which the scale has to fall.
func (c *Controller) lateFrame() float32 {
	tolerance := float32(limitTolerance)
	if c.onTrial {
		tolerance = lateAbove
	}
	return max(lateAbove*c.budget(), tolerance*c.limit)
}

// ageLimit drops the limit once it has plainly ended.
func (c *Controller) ageLimit(length, frame float32) {
	c.withinLimit += length
	if frame > max(c.limit/limitTolerance, lateAbove*c.budget()) {
		c.withinLimit = 0
	}
	if c.withinLimit > limitLasts {
		c.limit = 0
	}
}

func (c *Controller) onLate(length, frame float32) {
	c.timely = 0
	c.late += length
	switch {
	case c.onTrial:
		c.backoff[c.step] = min(backoffGrowth*max(c.backoff[c.step], raiseAfter), maxBackoff)
		c.moveTo(c.step + 1)
	case c.late >= lowerAfter:
		c.descending = true
		c.bestStep = c.step
		c.bestFrame = frame
		c.moveTo(c.stepFor(frame))
	}
}

// descend goes on lowering the scale until frames are timely. If they never are, it returns to the last step that helped.
func (c *Controller) descend(frame float32) {
	helped := frame < minGain*c.bestFrame
	if helped {
		c.bestStep = c.step
		c.bestFrame = frame
	}
	switch {
	case frame <= lateAbove*c.budget():
		c.descending = false
		c.limit = 0
	case c.step == lowestStep:
		c.descending = false
		c.limit = c.bestFrame
		c.moveTo(c.bestStep)
	case helped:
		c.moveTo(c.stepFor(frame))
	default: // Under vertical sync, a gain shows only once it saves a whole refresh.
		c.moveTo(lowestStep)
	}
}

// stepFor returns the lower step at which a frame would fit its budget, if all of its time went on pixels.
func (c *Controller) stepFor(frame float32) int {
	wanted := c.Share() * geom.Sqrt(fitsBelow*c.budget()/frame)
	step := min(c.step+1, lowestStep)
	for step < lowestStep && shareAt(step) > wanted {
		step++
	}
	return step
}

func (c *Controller) onTimely(length, frame float32) {
	c.late = 0
	c.timely += length
	if c.timely > provenAfter {
		c.onTrial = false
		c.backoff[c.step] = 0
	}
	if c.step == 0 {
		return
	}
	growth := shareAt(c.step-1) / c.Share()
	fits := frame*growth*growth < fitsBelow*c.budget()
	hidden := c.goal.Paced || c.limit > 0 || frame > pacedAbove*c.budget()
	if (fits || hidden) && c.timely >= max(c.backoff[c.step-1], raiseAfter) {
		c.moveTo(c.step - 1)
		c.onTrial = true
	}
}

func (c *Controller) moveTo(step int) {
	c.step = step
	c.late = 0
	c.timely = 0
	c.onTrial = false
	c.window.restart()
}
