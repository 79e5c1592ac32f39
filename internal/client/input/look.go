package input

import "github.com/flinch-game/flinch/geom"

const (
	radiansPerCount = 0.001 // 20 cm for a full turn at 800 counts an inch

	yawSpeed    = 3.5  // radians a second at full tilt
	pitchSpeed  = 2.3  // radians a second at full tilt
	linearShare = 0.25 // of the response curve; the rest is cubic, which leaves most of the travel for fine aim

	// A key has no travel, so it acts as a stick that is eased over: a tap aims, and holding turns.
	keyStartTilt   = 0.4
	keyRampSeconds = 0.35

	assistMargin   = 0.07 // radians beyond an enemy's edge over which the assist fades away
	assistSlowdown = 0.5  // share of the stick's speed that is lost over an enemy
	assistPull     = 0.3  // towards the enemy, as a share of the stick's speed, so that the stick always wins
)

// Target is the visible enemy nearest to the crosshair.
type Target struct {
	Yaw, Pitch float32 // radians from the crosshair to its centre, signed as Look's are
	Radius     float32 // radians; 0 means that there is no enemy
}

// Look returns how far to turn this frame, in radians: +yaw turns left and +pitch looks up.
//
// The mouse is neither smoothed nor assisted. To it are added the actions look_left, look_right, look_up and look_down,
// through a response curve. Only a pad that is turning the view is helped towards the target.
func (m *Mapper) Look(target Target) (yaw, pitch float32) {
	if m.Muted {
		return 0, 0
	}
	upwards := float32(1)
	if m.tuning.InvertLook {
		upwards = -1
	}

	left, up := m.lookTilt(Gamepad)
	yaw, pitch = m.turn(left, up*upwards)
	yaw, pitch = assist(yaw, pitch, target, m.tuning.AimAssist)

	left, up = m.lookTilt(Keyboard)
	eased := keyStartTilt + (1-keyStartTilt)*geom.InverseLerp(0, keyRampSeconds, m.keyTurnSeconds)
	keyYaw, keyPitch := m.turn(left*eased, up*eased*upwards)

	perCount := radiansPerCount * m.tuning.MouseSensitivity
	return yaw + keyYaw - m.raw.MouseX*perCount, pitch + keyPitch - m.raw.MouseY*perCount*upwards
}

// lookTilt returns the look actions on one device as the position of a stick.
func (m *Mapper) lookTilt(device Device) (left, up float32) {
	value := func(action string) float32 {
		if device == Gamepad {
			return m.strongest(m.find(action).Pad)
		}
		return m.strongest(m.find(action).Keys)
	}
	return value("look_left") - value("look_right"), value("look_up") - value("look_down")
}

func (m *Mapper) updateKeyTurn() {
	m.keyTurnSeconds += m.seconds
	if left, up := m.lookTilt(Keyboard); left == 0 && up == 0 {
		m.keyTurnSeconds = 0
	}
}

// turn applies the response curve to the length of the tilt, which keeps its direction.
func (m *Mapper) turn(left, up float32) (yaw, pitch float32) {
	tilt := min(length(left, up), 1)
	gain := (linearShare + (1-linearShare)*tilt*tilt) * m.tuning.StickSensitivity * m.seconds
	return left * gain * yawSpeed, up * gain * pitchSpeed
}

// assist is aim assist: it slows a turn near the target, and bends it that way. It scales with the turn, so a still
// stick gets none.
func assist(yaw, pitch float32, target Target, strength float32) (assistedYaw, assistedPitch float32) {
	if target.Radius <= 0 {
		return yaw, pitch
	}
	distance := length(target.Yaw, target.Pitch)
	strength = geom.Clamp(strength, 0, 1) * (1 - geom.InverseLerp(0, assistMargin, distance-target.Radius))
	slowed := 1 - assistSlowdown*strength
	yaw, pitch = yaw*slowed, pitch*slowed
	if distance == 0 {
		return yaw, pitch
	}
	pull := min(assistPull*strength*length(yaw, pitch)/distance, 1)
	return yaw + target.Yaw*pull, pitch + target.Pitch*pull
}
