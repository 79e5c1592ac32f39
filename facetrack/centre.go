package facetrack

import (
	"math"
	"time"
)

// The centre is where the face is first held still. Until then, or if that never happens, it is where the face was first seen.
const (
	heldSpeed   = 0.3 // face widths a second; a slower head is being held
	heldFor     = 300 * time.Millisecond
	settleLimit = 3 * time.Second // a later hold is more likely a lean
	atEdge      = 0.5             // of Sighting.Edge; a pause there is more likely on the way to the chair
)

// Afterwards the centre drifts to follow a sagging posture, but not a lean or a duck.
const (
	driftSpeed  = 0.012            // face widths a second
	postureSize = 0.22             // face widths; a head further out was put there on purpose
	maxHoldTime = 45 * time.Second // unless it stays for this long
)

// A centre is the neutral pose: where a head is when it neither leans nor ducks.
type centre struct {
	Sighting
	settled       bool
	watched, held time.Duration // since the first sight, and since the last move
	edged         time.Duration // spent at the picture's edge
	away          time.Duration // since the head was last near
}

func (c *centre) pose(s Sighting) Pose {
	return Pose{
		Sideways: c.X/c.Width - s.X/s.Width, Down: s.Y/s.Width - c.Y/c.Width, Nearer: s.Width/c.Width - 1,
		Yaw: s.Yaw - c.Yaw, Pitch: s.Pitch - c.Pitch,
	}
}

// cameraPose is pose for a real camera, which may point anywhere. A head that comes towards the camera keeps its place
// in the picture, and one that comes parallel to its axis moves outward, so only movement beyond both counts. It also
// discounts the lowering of the head that leaning back causes.
func (c *centre) cameraPose(s Sighting) Pose {
	const slack, sink = 0.1, 0.9 // of Nearer; and face widths for each unit beyond that
	lesser := func(a, b float64) float64 { return min(max(0, min(a, b)), max(a, b)) }
	p := c.pose(s)
	p.Sideways, p.Down = lesser(p.Sideways, (c.X-s.X)/s.Width), lesser(p.Down, (s.Y-c.Y)/s.Width)
	p.Down = lesser(p.Down, p.Down-sink*max(-p.Nearer-slack, 0))
	return p
}

// settle is called with each move of the head until the centre is settled. It reports whether it moved the centre.
func (c *centre) settle(from, to Sighting, dt time.Duration) (placed bool) {
	c.held += dt
	if math.Hypot(to.X-from.X, to.Y-from.Y)/to.Width > heldSpeed*dt.Seconds() {
		c.held = 0
	}
	placed = c.Width == 0 || c.held >= heldFor
	if placed {
		c.Sighting = to
	}
	if to.Edge > atEdge && c.edged < settleLimit {
		c.edged += dt
		return placed
	}
	c.watched += dt
	c.settled = c.held >= heldFor || c.watched >= settleLimit
	return placed
}

func (c *centre) follow(s Sighting, pose Pose, dt time.Duration) {
	c.away += dt
	if math.Hypot(pose.Sideways, pose.Down) < postureSize && math.Abs(pose.Nearer) < zoomEnds {
		c.away = 0
	}
	if c.away > 0 && c.away < maxHoldTime {
		return
	}
	maxStep := driftSpeed * s.Width * min(dt.Seconds(), 1)
	part := maxStep / max(math.Abs(s.X-c.X), math.Abs(s.Y-c.Y), math.Abs(s.Width-c.Width), maxStep)
	c.X += part * (s.X - c.X)
	c.Y += part * (s.Y - c.Y)
	c.Width += part * (s.Width - c.Width)
}
