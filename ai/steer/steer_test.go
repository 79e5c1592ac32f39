package steer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/ai/steer"
	"github.com/flinch-game/flinch/geom"
)

const tick = 1.0 / 60

func at(x, z float32) steer.Vehicle {
	return steer.Vehicle{At: geom.V(x, 0, z), Radius: 0.5, MaxSpeed: 4, MaxForce: 12}
}

// drive applies a behaviour briskly, until it has had its time or is done.
func drive(v *steer.Vehicle, seconds float32, behaviour func() geom.Vec3, done func() bool) (took float32) {
	for ; took < seconds && (done == nil || !done()); took += tick {
		v.Apply(behaviour().Scale(5), tick)
	}
	return took
}

func TestAVehicleKeepsToItsForceAndSpeed(t *testing.T) {
	v, rng := at(0, 0), rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		before := v.Velocity
		v.Apply(geom.V(rng.Float32()-0.3, rng.Float32()-0.5, rng.Float32()-0.5).Scale(1000), tick)
		if v.Velocity.Len() > v.MaxSpeed+1e-4 || v.Velocity.Dist(before) > v.MaxForce*tick+1e-4 {
			t.Fatalf("from %v to %v", before, v.Velocity)
		}
	}
}

func TestSeekPassesThroughArriveStopsAndFleeLeaves(t *testing.T) {
	goal := geom.V(10, 0, 5)
	seeker := at(0, 0)
	arriver := at(0, 0)
	fleer := at(0, 0)
	drive(&seeker, 9, func() geom.Vec3 { return seeker.Seek(goal) }, func() bool { return seeker.At.Dist(goal) < 0.1 })
	drive(&arriver, 9, func() geom.Vec3 { return arriver.Arrive(goal, 4) }, func() bool { return arriver.At.X > goal.X+0.01 })
	drive(&fleer, 3, func() geom.Vec3 { return fleer.Flee(goal) }, nil)
	if seeker.At.Dist(goal) > 0.1 || seeker.Velocity.Len() < 3.9 || arriver.At.Dist(goal) > 0.02 || arriver.Velocity.Len() > 0.05 || fleer.At.Dist(goal) < 21 {
		t.Errorf("got %+v, %+v and %+v", seeker, arriver, fleer)
	}
}

func TestPursuitCatchesSoonerThanSeeking(t *testing.T) {
	catch := func(lead float32) float32 {
		v, quarry := at(0, 0), steer.Vehicle{At: geom.V(-8, 0, -12), Velocity: geom.V(3, 0, 0)}
		return drive(&v, 60, func() geom.Vec3 {
			quarry.At = quarry.Ahead(tick)
			return v.Pursue(quarry, lead)
		}, func() bool { return v.At.Dist(quarry.At) < 0.5 })
	}
	if pursuing, seeking := catch(5), catch(0); pursuing > 0.85*seeking {
		t.Errorf("%v s against %v s", pursuing, seeking)
	}
}

func TestEvadingGetsOutOfAFasterMenacesWay(t *testing.T) {
	v, menace := at(0, 0), steer.Vehicle{At: geom.V(0.3, 0, -15), Velocity: geom.V(0, 0, 8)}
	if drive(&v, 6, func() geom.Vec3 {
		menace.At = menace.Ahead(tick)
		return v.Evade(menace, 2)
	}, func() bool { return v.At.Dist(menace.At) < 1.5 }) < 6 {
		t.Errorf("run down at %v", v.At)
	}
}

func TestWanderingTurnsBothWaysAndKeepsGoing(t *testing.T) {
	v := at(0, 0)
	whim := steer.Whim(0)
	rng := rand.New(rand.NewPCG(1, 1))
	var left, right float32
	for range 1800 {
		before := v.Forward()
		whim = whim.Drift(rng.Float32(), tick)
		v.Apply(v.Wander(whim), tick)
		turn := before.Cross(v.Forward()).Y
		left, right = left+max(turn, 0), right+max(-turn, 0)
	}
	if min(left, right) < 2 || v.Velocity.Len() < 2 || v.At.Y != 0 {
		t.Errorf("it turned %v left and %v right, and ended as %+v", left, right, v)
	}
}

func TestAFollowerKeepsToThePathAndStopsAtItsEnd(t *testing.T) {
	path := steer.Path{Points: []geom.Vec3{{}, {X: 10}, {X: 10, Z: 10}, {Z: 10}}, Radius: 0.5}
	v := at(0, 0.4)
	v.Velocity.X = -3 // the wrong way
	drive(&v, 14, func() geom.Vec3 { return v.Follow(path, 0.4) }, func() bool { return v.At.X < 9 && v.At.Z > 1 && v.At.Z < 9 })
	if v.At.Dist(path.Points[3]) > 0.1 || v.Velocity.Len() > 0.1 {
		t.Errorf("got %+v", v)
	}
}

func TestObstaclesAreSteeredAroundEvenWhenDeadAhead(t *testing.T) {
	v, goal := at(0, 0), geom.V(0, 0, -30)
	obstacles := []steer.Obstacle{{At: geom.V(0, 0, -8), Radius: 2}, {At: geom.V(2, 0, -16), Radius: 1.5}, {At: geom.V(-1, 0, -23), Radius: 1}}
	drive(&v, 20, func() geom.Vec3 {
		if force := v.AvoidObstacles(obstacles, 1); force != (geom.Vec3{}) {
			return force
		}
		return v.Arrive(goal, 2)
	}, func() bool {
		return slices.ContainsFunc(obstacles, func(o steer.Obstacle) bool { return o.At.Dist(v.At) < o.Radius+v.Radius-0.05 })
	})
	if v.At.Dist(goal) > 0.1 {
		t.Errorf("it ended at %v", v.At)
	}
}

func TestTwoThatMeetHeadOnPassEachOther(t *testing.T) {
	pair := []steer.Vehicle{at(0, 10), at(0, -10)}
	goals := []geom.Vec3{pair[1].At, pair[0].At}
	for range 600 {
		before := slices.Clone(pair)
		for i := range pair {
			v := &pair[i]
			v.Apply(v.Arrive(goals[i], 3).Along(v.AvoidNeighbours(before[1-i:2-i], 1.5), 4).Scale(3), tick)
		}
		if pair[0].At.Dist(pair[1].At) < 1 {
			t.Fatalf("they touch: %+v", pair)
		}
	}
	if pair[0].At.Dist(goals[0]) > 0.5 {
		t.Errorf("got %+v", pair)
	}
}

func TestAHiderEndsBehindTheNearestObstacle(t *testing.T) {
	v, threat := at(4, 0), at(0, -10)
	near := steer.Obstacle{At: geom.V(8, 0, -2), Radius: 1}
	drive(&v, 10, func() geom.Vec3 {
		return v.Hide(threat, []steer.Obstacle{{At: geom.V(-9, 0, 0), Radius: 3}, near}, 0.2)
	}, nil)
	if _, hidden := (geom.Capsule{A: near.At, B: near.At, Radius: near.Radius}).Trace(threat.At, v.At, 0); !hidden || v.At.Dist(near.At) > 2 {
		t.Errorf("it ended at %v", v.At)
	}
}

func scattered(count int, side float32) (flock []steer.Vehicle) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range count {
		v := at(side*(rng.Float32()-0.5), side*(rng.Float32()-0.5))
		v.Velocity = geom.Heading(7*rng.Float32(), 0)
		flock = append(flock, v)
	}
	return flock
}

func TestAFlockLinesUpAndStaysTogetherWithoutTouching(t *testing.T) {
	flock := scattered(20, 12)
	var crowd steer.Crowd
	for range 1200 {
		crowd.Fill(flock, 8)
		for i := range flock {
			within := func(reach float32) (found []steer.Vehicle) {
				for _, j := range crowd.Near(nil, i, reach) {
					found = append(found, flock[j])
				}
				return found
			}
			v := &flock[i]
			v.Apply(v.Wander(0).Along(v.Separate(within(1.8)), 10).Along(v.Align(within(8)), 4).Along(v.Cohere(within(8)), 2), tick)
		}
	}
	for i, v := range flock {
		if len(crowd.Near(nil, i, 1)) > 0 || len(crowd.Near(nil, i, 10)) < 10 || v.Forward().Dot(flock[0].Forward()) < 0.9 {
			t.Errorf("%+v is out of place", v)
		}
	}
}

func TestTheGridFindsTheSameNeighboursAsLookingAtEveryone(t *testing.T) {
	var crowd steer.Crowd
	for _, count := range []int{300, 1, 7, 40} {
		flock := scattered(count, 90)
		crowd.Fill(flock, 2)
		for i, v := range flock {
			for _, reach := range []float32{2, 9, 500} {
				var want []int
				for j, other := range flock {
					if j != i && other.At.Dist(v.At) <= reach {
						want = append(want, j)
					}
				}
				if got := slices.Sorted(slices.Values(crowd.Near(nil, i, reach))); !slices.Equal(got, want) {
					t.Fatalf("of %d, within %v: got %v, want %v", count, reach, got, want)
				}
			}
		}
	}
}

func Example() {
	v := steer.Vehicle{MaxSpeed: 3, MaxForce: 10}
	for range 600 {
		v.Apply(v.Arrive(geom.V(6, 0, 0), 3).Scale(5), 1.0/60)
	}
	fmt.Printf("%.1f m\n", v.At.X)
	// Output: 6.0 m
}
