package steer

import "github.com/flinch-game/flinch/geom"

// Match steers toward a velocity. The behaviours that have a target rest on it.
func (v *Vehicle) Match(velocity geom.Vec3) geom.Vec3 { return velocity.Sub(v.Velocity) }

// Seek steers toward a point at full speed.
func (v *Vehicle) Seek(point geom.Vec3) geom.Vec3 {
	return v.Match(point.Sub(v.At).Unit().Scale(v.MaxSpeed))
}

// Flee steers away from a point at full speed.
func (v *Vehicle) Flee(point geom.Vec3) geom.Vec3 {
	return v.Match(v.At.Sub(point).Unit().Scale(v.MaxSpeed))
}

// Arrive is like [Vehicle.Seek], but slows to a stop over the last stretch, which is in metres.
func (v *Vehicle) Arrive(point geom.Vec3, stretch float32) geom.Vec3 {
	return v.Match(limit(point.Sub(v.At).Scale(v.MaxSpeed/max(stretch, 1e-6)), v.MaxSpeed))
}

// Pursue seeks where a quarry will be, predicting at most mostAhead seconds.
func (v *Vehicle) Pursue(quarry Vehicle, mostAhead float32) geom.Vec3 {
	offset := quarry.At.Sub(v.At)
	lead := offset.Len() / max(v.MaxSpeed, 1e-6)
	// One that comes head on is met sooner, and one that runs away later.
	lead *= 1 + 0.5*quarry.Velocity.Dot(offset.Unit())/max(v.MaxSpeed, quarry.Velocity.Len(), 1e-6)
	return v.Seek(quarry.Ahead(min(lead, mostAhead)))
}

// Evade flees from where a menace will be, predicting at most mostAhead seconds.
func (v *Vehicle) Evade(menace Vehicle, mostAhead float32) geom.Vec3 {
	// Half of the time that it needs, so that the point fled from is never beyond the vehicle.
	lead := v.At.Dist(menace.At) / max(2*menace.Velocity.Len(), 1e-6)
	return v.Flee(menace.Ahead(min(lead, mostAhead)))
}

// Whim is the state that [Vehicle.Wander] needs: how hard the vehicle is turning, from -1 to 1.
// Keep one for each vehicle, and let it [Whim.Drift] at each step.
type Whim float32

// Drift returns the whim some seconds later, given a random number from 0 to 1.
func (w Whim) Drift(random, seconds float32) Whim {
	const restlessness = 2.5 // a random walk's spread grows with the root of the time
	return Whim(geom.Clamp(float32(w)+(2*random-1)*restlessness*geom.Sqrt(seconds), -1, 1))
}

// Wander keeps the vehicle going, and turns it on the level as the whim takes it.
func (v *Vehicle) Wander(w Whim) geom.Vec3 {
	return v.Match(v.Forward().Along(v.side(), float32(w)).Unit().Scale(v.MaxSpeed))
}
