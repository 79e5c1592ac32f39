package input

import (
	"testing"

	"pgregory.net/rapid"
)

var enemyUnderCrosshair = Target{Yaw: 0.01, Pitch: 0.02, Radius: 0.05}

func TestTheMouseTurnsAtOnceAndIsNeverAssisted(t *testing.T) {
	r := newRig()
	r.tuning.MouseSensitivity = 2
	r.in.MouseX, r.in.MouseY = 100, 50
	r.frame()
	if yaw, pitch := r.Look(enemyUnderCrosshair); !near(yaw, -0.2) || !near(pitch, -0.1) {
		t.Errorf("right and down turned by %v, %v", yaw, pitch)
	}
	r.frame()
	if yaw, pitch := r.Look(enemyUnderCrosshair); yaw != 0 || pitch != 0 {
		t.Errorf("the view went on by %v, %v", yaw, pitch)
	}
}

func TestInvertedLookFlipsOnlyThePitch(t *testing.T) {
	r := newRig()
	r.in.MouseX, r.in.MouseY = -10, -10
	r.in.Press(PadRightStickUp)
	r.in.Press(keyUp)
	r.frame()
	yaw, pitch := r.Look(Target{})
	r.tuning.InvertLook = true
	if y, p := r.Look(Target{}); pitch <= 0 || y != yaw || !near(p, -pitch) {
		t.Errorf("%v, %v became %v, %v", yaw, pitch, y, p)
	}
}

func stickTurn(tilt float32, target Target) (yaw, pitch float32) {
	r := newRig()
	r.in.Set(PadRightStickLeft, tilt)
	r.frame()
	return r.Look(target)
}

func TestHalfAStickTurnsAtFarLessThanHalfSpeed(t *testing.T) {
	half, _ := stickTurn(0.5, Target{})
	full, _ := stickTurn(1, Target{})
	if half <= 0 || half > full/4 || !near(full, yawSpeed*frameSeconds) {
		t.Errorf("half turned %v and full %v", half, full)
	}
}

func TestAimAssistSlowsTheStickAndBendsItTowardsTheEnemy(t *testing.T) {
	free, _ := stickTurn(0.6, Target{})
	if yaw, pitch := stickTurn(0.6, enemyUnderCrosshair); yaw >= free || pitch <= 0 {
		t.Errorf("turned %v, %v; unassisted %v, 0", yaw, pitch, free)
	}
	if yaw, pitch := stickTurn(0.6, Target{Pitch: 0.5, Radius: 0.05}); yaw != free || pitch != 0 {
		t.Errorf("an enemy far from the crosshair made it %v, %v", yaw, pitch)
	}
	if yaw, pitch := stickTurn(0.1, enemyUnderCrosshair); yaw != 0 || pitch != 0 {
		t.Errorf("a stick at rest turned %v, %v", yaw, pitch)
	}
}

func TestAimAssistNeverOverpowersTheStick(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float32Range(-0.2, 0.2)
		target := Target{angle.Draw(t, "yaw"), angle.Draw(t, "pitch"), rapid.Float32Range(0, 0.3).Draw(t, "radius")}
		if yaw, _ := stickTurn(rapid.Float32Range(0.25, 1).Draw(t, "tilt"), target); !(yaw > 0) {
			t.Fatalf("pushing left turned %v", yaw)
		}
	})
}

func TestLookKeysStartGentlyAndAreNotAssisted(t *testing.T) {
	r := newRig()
	r.in.Press(keyLeft)
	r.frame()
	first, pitch := r.Look(enemyUnderCrosshair)
	for range 30 {
		r.frame()
	}
	later, _ := r.Look(enemyUnderCrosshair)
	if first <= 0 || first > later/3 || pitch != 0 || !near(later, yawSpeed*frameSeconds) {
		t.Errorf("turned %v, %v at first and %v later", first, pitch, later)
	}
}
