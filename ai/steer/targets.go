package steer

import "github.com/flinch-game/flinch/geom"

// Match is velocity matching: it steers toward a velocity. The behaviours that have a target are built on it.
func (v *Vehicle) Match(velocity geom.Vec3) geom.Vec3 { return velocity.Sub(v.Velocity) }

// Seek steers toward a point at full speed.
func (v *Vehicle) Seek(point geom.Vec3) geom.Vec3 {
	return v.Match(point.Sub(v.At).Unit().Scale(v.MaxSpeed))
}

// Flee steers away from a point at full speed.
func (v *Vehicle) Flee(point geom.Vec3) geom.Vec3 {
	return v.Match(v.At.Sub(point).Unit().Scale(v.MaxSpeed))
}

// Arrive is like [Vehicle.Seek], but slows to a stop within slowingRadius metres of the point.
func (v *Vehicle) Arrive(point geom.Vec3, slowingRadius float32) geom.Vec3 {
	return v.Match(clampLength(point.Sub(v.At).Scale(v.MaxSpeed/max(slowingRadius, 1e-6)), v.MaxSpeed))
}

// Pursue seeks a target's predicted position, looking at most maxPrediction seconds ahead.
func (v *Vehicle) Pursue(target Vehicle, maxPrediction float32) geom.Vec3 {
	offset := target.At.Sub(v.At)
	lead := offset.Len() / max(v.MaxSpeed, 1e-6)
	// A target that comes head on is met sooner, and one that runs away later.
	lead *= 1 + 0.5*target.Velocity.Dot(offset.Unit())/max(v.MaxSpeed, target.Velocity.Len(), 1e-6)
	return v.Seek(target.Ahead(min(lead, maxPrediction)))
}

// Evade flees from a threat's predicted position, looking at most maxPrediction seconds ahead.
func (v *Vehicle) Evade(threat Vehicle, maxPrediction float32) geom.Vec3 {
	// This is half of the time that the threat needs to arrive, so the point fled from is never beyond the vehicle.
	lead := v.At.Dist(threat.At) / max(2*threat.Velocity.Len(), 1e-6)
	return v.Flee(threat.Ahead(min(lead, maxPrediction)))
}

// Whim is the wander state for [Vehicle.Wander]: how hard the vehicle is turning, from -1 to 1.
// Keep one for each vehicle, and let it [Whim.Drift] at each step.
type Whim float32

// Drift advances the wander state's random walk by some seconds, given a random number from 0 to 1.
func (w Whim) Drift(random, seconds float32) Whim {
	const jitter = 2.5 // a random walk's spread grows with the root of the time
	return Whim(geom.Clamp(float32(w)+(2*random-1)*jitter*geom.Sqrt(seconds), -1, 1))
}

// Wander keeps the vehicle moving, and turns it horizontally by the wander state.
func (v *Vehicle) Wander(w Whim) geom.Vec3 {
	return v.Match(v.Forward().Along(v.side(), float32(w)).Unit().Scale(v.MaxSpeed))
}
