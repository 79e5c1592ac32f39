// The race detector has nothing to find here, and would take a minute over it.
//go:build !race

package facetrack_test

import (
	"math"
	"testing"
	"time"
)

func TestABystanderIsFollowedOnlyWhenThePlayerHasLeftForGood(t *testing.T) {
	s := settledRig()
	bystander := fakeFace{x: 265, y: 90, width: 72, bearded: true}
	if got := s.hold(time.Second, seated, bystander); !on(got, seated) {
		t.Errorf("with both in view: %+v", got)
	}
	if got := s.hold(2*time.Second, bystander); got.Found {
		t.Errorf("with the player hidden: %+v", got)
	}
	back := seated.moved(-1.5, 0)
	if got := s.hold(2*time.Second/3, back, bystander); !on(got, back) {
		t.Errorf("with the player back, elsewhere: %+v", got)
	}
	if got := s.hold(5*time.Second, bystander); !on(got, bystander) || got.Lean != 0 {
		t.Errorf("with the player gone: %+v", got)
	}
	if got := s.hold(2*time.Second, seated, bystander); !on(got, seated) || got.Lean != 0 {
		t.Errorf("with the player back after all: %+v", got)
	}
}

func TestAFaceInTheBackgroundWaitsLongAndGivesWayAtOnce(t *testing.T) {
	s := settledRig()
	poster := fakeFace{x: 270, y: 50, width: 34, bearded: true}
	s.interval = time.Second / 10
	if got := s.hold(20*time.Second, poster); got.Found {
		t.Errorf("after 20 s: %+v", got)
	}
	if got := s.hold(15*time.Second, poster); !on(got, poster) {
		t.Errorf("after 35 s: %+v", got)
	}
	guest := fakeFace{x: 120, y: 130, width: 66, bearded: true}
	if got := s.hold(2*time.Second, guest, poster); !on(got, guest) {
		t.Errorf("with someone in the seat: %+v", got)
	}
}

func TestAWatcherOverTheShoulderIsNotTakenForThePlayer(t *testing.T) {
	s := settledRig()
	watcher := fakeFace{x: 222, y: 100, width: 50, bearded: true}
	s.hold(2*time.Second, seated, watcher)
	if got := s.hold(2*time.Second, watcher); got.Found {
		t.Errorf("with the player gone: %+v", got)
	}
	if got := s.hold(time.Second/2, seated.moved(-0.4, 0), watcher); !on(got, seated.moved(-0.4, 0)) {
		t.Errorf("with the player back: %+v", got)
	}
}

func TestTheOnlyPlausibleFaceIsThePlayerAtOnceButGivesWayToTheRealOne(t *testing.T) {
	s := settledRig()
	stranger := fakeFace{x: 202, y: 110, width: 50, bearded: true}
	back := seated.moved(-0.4, 0)
	if got := s.hold(time.Second/2, stranger); !on(got, stranger) {
		t.Errorf("with the player gone: %+v", got)
	}
	s.hold(2*time.Second, stranger)
	if got := s.hold(2*time.Second/3, back, stranger); !on(got, back) || math.Abs(got.Pose.Sideways-0.4) > 0.1 {
		t.Errorf("with the player back: %+v", got)
	}
}

func TestAMuchLargerFaceTakesOverWithinASecond(t *testing.T) {
	large := fakeFace{x: 90, y: 130, width: 105, bearded: true}
	for _, width := range []float64{40, 66} {
		for _, moves := range []bool{false, true} {
			s := newRig()
			first := fakeFace{x: 260, y: 70, width: width}
			if moves {
				s.glide(first.moved(-1, 0), first)
			}
			s.hold(2*time.Second, first)
			if got := s.hold(time.Second, first, large); !on(got, large) || got.Lean != 0 || got.Duck != 0 {
				t.Errorf("from a face %v pixels wide that moves (%v): %+v", width, moves, got)
			}
		}
	}
}

func TestAPlayerWhoSitsStillKeepsTheirPlaceBesideASlightlyLargerFace(t *testing.T) {
	if got := settledRig().hold(5*time.Second, seated, fakeFace{x: 60, y: 130, width: 70, bearded: true}); !on(got, seated) {
		t.Errorf("got %+v", got)
	}
}

func TestAMuchLargerFaceThatCrossesInFrontDoesNotTakeOver(t *testing.T) {
	for _, speed := range []float64{3, -6, 12} { // pixels a frame
		s := settledRig()
		for travelled := -230.0; travelled < 230; travelled += math.Abs(speed) {
			passer := fakeFace{x: 160 + math.Copysign(1, speed)*travelled, y: 125, width: 110, bearded: true}
			if got := s.show(seated, passer); got.Box.Dx() > 80 || math.Abs(got.Lean) > 0.15 {
				t.Fatalf("at %v pixels a frame, with the passer-by at %v: %+v", speed, passer.x, got)
			}
		}
		if got := s.show(seated); !on(got, seated) {
			t.Errorf("at %v pixels a frame, afterwards: %+v", speed, got)
		}
	}
}

func TestThePlayerGetsTheirCentreBackFromSomeoneWhoLeantIn(t *testing.T) {
	s := settledRig()
	leaning := seated.moved(1, 0)
	intruder := fakeFace{x: 80, y: 130, width: 110, bearded: true}
	s.reach(leaning)
	if got := s.hold(2*time.Second, leaning, intruder); !on(got, intruder) {
		t.Fatalf("with the intruder: %+v", got)
	}
	if got := s.hold(1500*time.Millisecond, leaning); !on(got, leaning) || got.Lean != -1 {
		t.Errorf("afterwards: %+v", got)
	}
}

func TestAWallOfPostersDoesNotKeepThePlayerOut(t *testing.T) {
	s := newRig()
	player := fakeFace{x: 160, y: 150, width: 100, bearded: true}
	var posters []fakeFace
	for i := range 5 {
		posters = append(posters, fakeFace{x: 35 + 62*float64(i), y: 32, width: 44})
	}
	s.interval = time.Second / 10
	s.hold(15*time.Second, posters...)
	if got := s.hold(time.Second, append(posters, player)...); !on(got, player) {
		t.Errorf("got %+v", got)
	}
}

func TestSomeoneWhoWasSeenFirstDoesNotTakeOverByCrossingInFront(t *testing.T) {
	s := newRig()
	passer := fakeFace{x: 270, y: 120, width: 42, bearded: true}
	s.hold(time.Second, passer)
	s.hold(2*time.Second, seated, passer)
	for ; passer.width < 70; passer.width++ {
		s.show(seated, passer)
	}
	for ; passer.x > 50; passer.x -= 3 {
		if got := s.show(seated, passer); math.Abs(got.Lean) > 0.15 {
			t.Fatalf("with the passer-by at %v: %+v", passer.x, got)
		}
	}
	if got := s.hold(time.Second, seated, passer); !on(got, seated) {
		t.Errorf("afterwards: %+v", got)
	}
}

func TestControlDoesNotGoToAndFroAtTheRatioThatTakesOver(t *testing.T) {
	s := settledRig()
	player := seated.moved(1, 0)
	other := fakeFace{x: 80, y: 130, width: 95, bearded: true}
	s.reach(player)
	s.hold(2*time.Second, player, other)
	for i := range 150 {
		other.width = max(84, 95-float64(i)/2) + 2*math.Sin(float64(i)/4)
		if got := s.show(player, other); !on(got, other) {
			t.Fatalf("frame %d: %+v", i, got)
		}
	}
}

func TestAPlayerWhoComesBackLookingALittleDifferentKeepsTheirCentre(t *testing.T) {
	s := settledRig()
	back := seated.moved(1, 0)
	back.bearded = true
	s.hold(4 * time.Second)
	if got := s.hold(2*time.Second, back); !got.Found || got.Lean != -1 {
		t.Errorf("got %+v", got)
	}
}
