package facetrack

import (
	"math"
	"time"
)

// The centre is where the face is first held. Until it has been, and if it
// never is, the place where it was first seen stands in.
const (
	heldSpeed   = 0.3 // face widths a second; a slower head is being held
	heldFor     = 300 * time.Millisecond
	settleLimit = 3 * time.Second // a later hold is more likely a lean
)

// Afterwards it creeps after a posture that sags, but not after a lean or a duck.
const (
	creep       = 0.012            // face widths a second
	postureSize = 0.22             // face widths; a head further out was put there on purpose
	longestHold = 45 * time.Second // unless it stays for this long
)

// A centre is where a head is when it neither leans nor ducks.
type centre struct {
	Sighting
	settled       bool
	watched, held time.Duration // since the first sight, and since the last move
	away          time.Duration // since the head was last near
}

func (c *centre) pose(s Sighting) Pose {
	return Pose{
		Sideways: (c.X - s.X) / s.Width, Down: (s.Y - c.Y) / s.Width, Nearer: s.Width/c.Width - 1,
		Yaw: s.Yaw - c.Yaw, Pitch: s.Pitch - c.Pitch,
	}
}

// update is told of each move of the head.
func (c *centre) update(from, to Sighting, dt time.Duration) {
	if c.settled {
		c.follow(to, dt)
		return
	}
	c.held += dt
	if math.Hypot(to.X-from.X, to.Y-from.Y)/to.Width > heldSpeed*dt.Seconds() {
		c.held = 0
	}
	if c.watched == 0 || c.held >= heldFor {
		c.Sighting = to
	}
	c.watched += dt
	c.settled = c.held >= heldFor || c.watched >= settleLimit
}

func (c *centre) follow(s Sighting, dt time.Duration) {
	pose := c.pose(s)
	if c.away += dt; math.Hypot(pose.Sideways, pose.Down) < postureSize && pose.Nearer < zoomEnds {
		c.away = 0
	}
	if c.away > 0 && c.away < longestHold {
		return
	}
	most := creep * s.Width * min(dt.Seconds(), 1)
	approach := func(x *float64, goal float64) { *x += min(max(goal-*x, -most), most) }
	approach(&c.X, s.X)
	approach(&c.Y, s.Y)
	approach(&c.Width, s.Width)
}
