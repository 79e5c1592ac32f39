package sim

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

// shared returns a match in a mode that nobody has joined yet, with an enemy at each of some points.
func shared(t *testing.T, m Mode, goal int32, toml string, enemies ...geom.Vec3) *arena {
	t.Helper()
	a := newArena(t, toml)
	a.Despawn(a.player)
	for _, at := range enemies {
		a.enemy(at)
	}
	a.setMode(m, goal)
	return a
}

// exposed adds a player whose spawn protection is over.
func (a *arena) exposed(at geom.Vec3) Entity {
	e := a.Join()
	Players.Get(a, e).exposed = 0
	Places.Set(a.World, e, Place{At: at})
	a.Step()
	return e
}

func (a *arena) slay(victim, by Entity) {
	a.Hurt(Hit{Target: victim, By: by, Damage: playerHealth})
	a.Step()
}

func TestACrowdEntersOnFreeGroundWithinTheWalls(t *testing.T) {
	const half = 14
	yard := box(0, 0, -half, 40, 4, 1) + box(0, 0, half, 40, 4, 1) + box(-half, 0, 0, 1, 4, 40) + box(half, 0, 0, 1, 4, 40) + box(4, 0, 4, 5, 3, 5)
	for _, mode := range []Mode{Coop, Deathmatch} {
		a := shared(t, mode, 0, yard)
		var taken []geom.Vec3
		for i := range 256 {
			feet := Places.Get(a, a.Join()).At
			if _, gap := nearestBody(feet, taken, 0); gap < 1.2 || !a.isSpawnPointUsable(feet) || feet.Y > 0.1 || max(geom.Abs(feet.X), geom.Abs(feet.Z)) > half {
				t.Fatalf("in mode %d, player %d is at %v, %g m from another", mode, i, feet, gap)
			}
			taken = append(taken, feet)
		}
	}
}

func TestFriendsEnterSideBySideAndFoesFarApartFacingEachOther(t *testing.T) {
	for mode, within := range map[Mode][2]float32{Coop: {1, 2}, Deathmatch: {safeSpawnDistance, 50}} {
		a := shared(t, mode, 0, "")
		first, second := *Places.Get(a, a.Join()), *Places.Get(a, a.Join())
		to := first.At.Sub(second.At)
		if first.At.Len() > 0.1 || to.Len() < within[0] || to.Len() > within[1] || mode == Deathmatch && to.Unit().Dot(geom.Heading(second.Yaw, 0)) < 0.99 {
			t.Errorf("in mode %d, they are at %v and %v", mode, first, second)
		}
	}
}

func TestATeamCannotHurtItselfOrLoseAndWinsTogether(t *testing.T) {
	a := shared(t, Coop, 0, "", geom.V(0, 0, -9))
	one := a.exposed(geom.V(3, 0, 0))
	other := a.exposed(geom.V(6, 0, 0))
	car := a.SpawnBody(Place{}, Body{}, 10)
	Rides.Set(a.World, other, Ride{car})
	a.slay(other, one)
	a.slay(car, one)
	if !Living(a, other) || !Living(a, car) {
		t.Error("a friend was hurt")
	}
	a.slay(one, one)
	a.slay(other, 0)
	if Living(a, one) || a.Match().Outcome != Undecided {
		t.Errorf("with all dead, the outcome is %d", a.Match().Outcome)
	}
	a.Respawn(other)
	for e := range Enemies.All(a) {
		a.slay(e, other)
	}
	if a.Match().Outcome != Won || !Living(a, other) || VehicleOf(a, other) != 0 {
		t.Errorf("the outcome is %d", a.Match().Outcome)
	}
}

func TestADeathmatchHasStartsForEnemiesAndIsWonByKillingOthers(t *testing.T) {
	a := shared(t, Deathmatch, 2, "", geom.V(0, 0, -90))
	if Enemies.Count(a) != 0 || Starts.Count(a) != 2 {
		t.Fatalf("%d enemies, %d starts", Enemies.Count(a), Starts.Count(a))
	}
	one, other := a.exposed(geom.V(3, 0, 0)), a.exposed(geom.V(6, 0, 0))
	for _, by := range []Entity{other, one, one} {
		if a.Match().Outcome != Undecided {
			t.Fatal("it is over too soon")
		}
		a.slay(other, by)
		a.Respawn(other)
		a.Emit(Fire{Player: other})
	}
	if won, lost := Players.Get(a, one).Score, Players.Get(a, other).Score; a.Match().Outcome != Won || won.Kills != 2 || lost.Kills != 0 || lost.Deaths != 3 {
		t.Errorf("outcome %d, with %+v and %+v", a.Match().Outcome, won, lost)
	}
}

func TestANewcomerIsShelteredForAMoment(t *testing.T) {
	a := shared(t, Deathmatch, 0, "")
	one, other := a.Join(), a.Join()
	a.slay(other, one)
	if Healths.Get(a, other).Now < playerHealth {
		t.Error("they were hurt at once")
	}
	a.run(spawnProtection.Seconds(), Command{})
	a.slay(other, one)
	if Living(a, other) {
		t.Error("they are never hurt")
	}
}

func TestTheDeadStopNoShotAndNoWalker(t *testing.T) {
	a := shared(t, Deathmatch, 0, "")
	walker, dead := a.exposed(geom.Vec3{}), a.exposed(geom.V(0, 0, -3))
	a.slay(dead, 0)
	if shot := a.Collision().Shot(a, walker, geom.V(0, 0.5, 0), geom.V(0, 0.5, -9), 0); shot.Hit {
		t.Errorf("a shot ends at %v", shot.At)
	}
	a.player = walker
	a.run(1, Command{Forward: full})
	if Places.Get(a, walker).At.Z > -5 {
		t.Errorf("a walker got to %v", Places.Get(a, walker).At)
	}
}
