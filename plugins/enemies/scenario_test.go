package enemies

import (
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

const pillar = "[[box]]\nat = [6, 0, -15]\nsize = [3, 4, 1]\n"

func (f *fight) at(e sim.Entity) geom.Vec3 { return sim.Places.Get(f, e).At }

func (f *fight) robots() (all []sim.Entity) {
	for e := range sim.Enemies.All(f) {
		all = append(all, e)
	}
	return all
}

// inSight reports whether the player can see a robot's head or chest.
func (f *fight) inSight(e sim.Entity) bool {
	eye, figure := sim.Figures.Get(f, f.Player).Eye(), sim.Figures.Get(f, e)
	return f.Collision().Sees(eye, figure.Eye()) || f.Collision().Sees(eye, figure.Heart())
}

// wound takes a share of a robot's health, in the player's name.
func (f *fight) wound(e sim.Entity, share float32) {
	f.facade.(*system).openShield(f.World, e, f.Player)
	f.Hurt(sim.Hit{Target: e, By: f.Player, Damage: share * sim.Healths.Get(f, e).Max})
}

// watch plays for some seconds, and looks after each tick.
func (f *fight) watch(seconds float32, look func()) {
	for range sim.Ticks(seconds) {
		f.Run(0)
		look()
	}
}

// riflemanWith returns the rifleman, named "modded", with words in its rule file replaced.
func riflemanWith(t *testing.T, oldNew ...string) plugins.EnemyKind {
	t.Helper()
	toml, _ := fs.ReadFile(assets.Files(), "enemies/rifleman.toml")
	rules, _ := fs.ReadFile(assets.Files(), "enemies/rifleman.fcl")
	kinds, err := described.EnemyKinds(fstest.MapFS{
		"modded.toml": {Data: toml}, "rifleman.fcl": {Data: []byte(strings.NewReplacer(oldNew...).Replace(string(rules)))},
	}, ".")
	if err != nil {
		t.Fatal(err)
	}
	return kinds[0]
}

func TestAnUnawareRobotPatrolsAroundItsHomeAndLooksAbout(t *testing.T) {
	home := geom.V(0, 0, -80)
	f := newFight(t, entity("rifleman", home.X, 0, home.Z))
	var walked, furthest, turnedInPlace float32
	last := *sim.Places.Get(f, f.robot)
	f.watch(90, func() {
		now := *sim.Places.Get(f, f.robot)
		walked, furthest = walked+now.At.Dist(last.At), max(furthest, now.At.Dist(home))
		if now.At == last.At {
			turnedInPlace += geom.Abs(geom.WrapAngle(now.Yaw - last.Yaw))
		}
		last = now
	})
	if walked < 30 || furthest > defaultPatrol+1.5 || turnedInPlace < 5 || len(f.launches) > 0 {
		t.Errorf("it walked %v m, up to %v m from home, and looked about by %v", walked, furthest, turnedInPlace)
	}
}

func TestAHurtRiflemanEndsOutOfSightBehindTheNearestCoverAndPeeks(t *testing.T) {
	const farther, low = "[[box]]\nat = [-12, 0, -15]\nsize = [3, 4, 1]\n", "[[box]]\nat = [0, 0, -10]\nsize = [3, 1, 1]\n"
	f := newFight(t, pillar+farther+low+rifleman(0, 0, -13)+facing)
	f.wound(f.robot, 0.7)
	f.Run(4)
	if f.inSight(f.robot) || f.at(f.robot).Dist(geom.V(6.5, 0, -16)) > 2.5 || len(f.launches) > 0 {
		t.Fatalf("it is at %v, having fired %d", f.at(f.robot), len(f.launches))
	}
	var hidden sim.Tick
	f.watch(40, func() {
		if !f.inSight(f.robot) {
			hidden++
		}
	})
	if hidden < sim.Ticks(22) || len(f.launches) < 3 || len(plugintest.Events[sim.Hit](f.Match)) < len(f.launches) {
		t.Errorf("in 40 s it hid for %v, and fired %d", hidden.Seconds(), len(f.launches))
	}
}

func TestAHiderThatIsFoundMovesOn(t *testing.T) {
	f := newFight(t, pillar+rifleman(0, 0, -13)+facing)
	f.wound(f.robot, 0.7)
	f.Run(4)
	sim.Places.Get(f, f.Player).At = geom.V(8, 0, -30)
	f.Run(3)
	if f.inSight(f.robot) {
		t.Errorf("it stands at %v", f.at(f.robot))
	}
}

func TestEditingOnlyTheRuleFileTurnsAHiderIntoACharger(t *testing.T) {
	for rule, charges := range map[string]bool{"THEN retreat IS high, attack IS low": false, "THEN attack IS high, retreat IS low": true} {
		f := newFight(t, strings.ReplaceAll(pillar, "-15", "-35")+entity("modded", 0, 0, -33)+facing, riflemanWith(t, "THEN retreat IS high, attack IS low", rule))
		f.wound(f.robot, 0.7)
		f.Run(5)
		if f.inSight(f.robot) != charges || (f.at(f.robot).Len() < 21) != charges {
			t.Errorf("with %q it is at %v", rule, f.at(f.robot))
		}
	}
}

func TestARusherComesCloseAndNeverHides(t *testing.T) {
	f := newFight(t, pillar+entity("rusher", 0, 0, -20)+facing)
	f.wound(f.robot, 0.9)
	f.Run(4)
	f.watch(15, func() {
		if !f.inSight(f.robot) || f.at(f.robot).Len() > 6.5 {
			t.Fatalf("it is at %v", f.at(f.robot))
		}
	})
}

func TestAMindOnTheBrinkDoesNotFlicker(t *testing.T) {
	f := newFight(t, pillar+rifleman(0, 0, -13)+facing)
	minds := f.facade.(*system).brains
	changes := 0
	last := explore
	f.watch(30, func() {
		h := sim.Healths.Get(f, f.robot)
		h.Now = h.Max * (0.575 + 0.015*geom.Sin(float32(f.Tick())/5)) // where attack and retreat score alike
		if now := minds.Get(f, f.robot).Branch; now != last {
			changes, last = changes+1, now
		}
	})
	if changes != 1 {
		t.Errorf("it changed its mind %d times", changes)
	}
}

func TestARobotSearchesWhereThePlayerWasLastSeenAndThenGoesHome(t *testing.T) {
	f := newFight(t, rifleman(0, 0, -25)+facing)
	f.Run(0.5)
	sim.Places.Get(f, f.Player).At = geom.V(150, 0, 150)
	nearest, around := float32(99), float32(0)
	f.watch(21, func() {
		nearest = min(nearest, f.at(f.robot).Len())
		if nearest < 2.5 {
			around += sim.Bodies.Get(f, f.robot).Velocity.Len() * sim.TickSeconds
		}
	})
	f.Run(40)
	if nearest > 2.5 || around < 5 || f.at(f.robot).Dist(geom.V(0, 0, -25)) > 1.5 {
		t.Errorf("it came within %v m, looked around for %v m, and ended at %v", nearest, around, f.at(f.robot))
	}
}

func TestAPlayerOnAPerchIsHuntedAllTheSame(t *testing.T) {
	f := newFight(t, "[[box]]\nat = [0, 0, 0]\nsize = [2, 1.3, 2]\n[[box]]\nat = [0, 0, -12]\nsize = [30, 5, 1]\n"+entity("rusher", 0, 0, -16))
	sim.Places.Get(f, f.Player).At.Y = 1.3
	f.wound(f.robot, 0.1)
	f.Run(10)
	if len(f.launches) == 0 {
		t.Errorf("it is at %v", f.at(f.robot))
	}
}

func TestHelpComesFromAnotherFloorByTheShorterOfTwoWays(t *testing.T) {
	const upstairs = `
[[box]]
at = [0, 4.5, -10]
size = [50, 0.5, 14]
[[ramp]]
at = [22, 0, 2]
size = [3, 5, 10]
[[box]]
at = [-12, 0, 4.75]
size = [3, 0.3125, 0.5]
copies = 16
step = [0, 0.3125, -0.5]
`
	f := newFight(t, upstairs+rifleman(0, 0, -16)+rifleman(-3, 5, -14)+rifleman(0, 5, -15)+"hold = false\n"+rifleman(0, 0, -120))
	sim.Places.Get(f, f.Player).At = geom.V(0, 0, -10)
	robots := f.robots()
	f.wound(robots[0], 0.1)
	f.Hurt(sim.Hit{Target: robots[0], Damage: 1e6})
	f.watch(15, func() {
		if x := max(f.at(robots[1]).X, f.at(robots[2]).X); x > 8 && f.at(robots[1]).Y > 4 {
			t.Fatal("they take the long way")
		}
	})
	for _, helper := range robots[1:3] {
		if f.at(helper).Y > 4.4 || !f.inSight(helper) {
			t.Errorf("a helper is at %v", f.at(helper))
		}
	}
	if calls := plugintest.Events[call](f.Match); len(calls) != 1 || calls[0].Answered != 2 || f.at(robots[3]).Z > -119 {
		t.Errorf("got %+v", calls)
	}
}

func TestTwentyChasersPassOneDoorWithoutJammingOrOverlapping(t *testing.T) {
	for _, c := range []struct {
		class   string
		seconds float32
	}{{"rusher", 25}, {"rifleman", 30}, {"heavy", 50}} {
		toml := "[[box]]\nat = [-100.45, 0, -35]\nsize = [200, 4, 0.4]\n[[box]]\nat = [100.95, 0, -35]\nsize = [200, 4, 0.4]\n" // 1.4 m apart
		for i := range 20 {
			toml += entity(c.class, float32(i%5)*2.5-5, 0, -39-float32(i/5)*2.5)
		}
		f := newFight(t, toml)
		sim.Places.Get(f, f.Player).At.X = 9
		robots, took := f.robots(), float32(0)
		f.wound(robots[7], 0.01)
		f.watch(c.seconds, func() {
			for i, a := range robots {
				if f.at(a).Z < -35 {
					took = f.Tick().Seconds()
				}
				for _, b := range robots[:i] {
					if gap := f.at(a).Sub(f.at(b)); max(geom.Abs(gap.X), geom.Abs(gap.Z)) < 0.79 {
						t.Fatalf("two overlap at %v", f.at(a))
					}
				}
			}
		})
		t.Logf("%s: %.1f s", c.class, took)
		if took >= c.seconds-1 {
			t.Errorf("after %v s a %s is still behind the door", took, c.class)
		}
	}
}

func TestRobotsThatComeTogetherSpreadOutAndFlank(t *testing.T) {
	f := newFight(t, rifleman(-1.5, 0, -22)+facing+rifleman(0, 0, -22)+facing+rifleman(1.5, 0, -22)+facing+rifleman(0, 0, -24)+facing)
	f.Run(20)
	var bearings []float32
	for _, e := range f.robots() {
		yaw, _ := f.at(e).Angles()
		bearings = append(bearings, yaw/geom.Degree)
	}
	slices.Sort(bearings)
	if bearings[3]-bearings[0] < 80 || min(bearings[1]-bearings[0], bearings[2]-bearings[1], bearings[3]-bearings[2]) < 15 {
		t.Errorf("they stand at %v degrees", bearings)
	}
}

func TestARobotThatAimsFromBehindWarnsForLonger(t *testing.T) {
	warning := func(yaw float32) sim.Tick {
		f := newFight(t, rifleman(0, 0, -10)+facing+holds)
		f.Input.Yaw = yaw
		f.Run(4)
		return f.launches[0] - f.windUps[0]
	}
	if faced, behind := warning(0), warning(math.Pi); behind < faced+sim.Ticks(0.5) {
		t.Errorf("%d ticks from behind, and %d from ahead", behind, faced)
	}
}

func TestAHeavysVolleyHitsOnceUnlessItIsDucked(t *testing.T) {
	for _, gap := range []float32{5, 10, 16} {
		for _, c := range []struct {
			move         sim.Command
			hits, dodges int32
		}{{sim.Command{}, 1, 0}, {sim.Command{Lean: 127}, 1, 0}, {sim.Command{Lean: -60}, 1, 0}, {sim.Command{Duck: 127}, 0, 1}} {
			f := newFight(t, entity("heavy", 0, 0, -gap)+facing+holds)
			for len(f.launches) == 0 {
				f.Run(0)
			}
			f.Run(0.3)
			f.Input = c.move
			f.Run(1.5)
			if s := sim.Players.Get(f, f.Player).Score; s.HitsTaken != c.hits || s.Dodges != c.dodges {
				t.Errorf("from %v m, %+v gave %+v", gap, c.move, s)
			}
		}
	}
}

func TestEachDifficultyHurtsMoreThanTheLast(t *testing.T) {
	var last float32
	for _, d := range []sim.Difficulty{sim.Easy, sim.Normal, sim.Hard} {
		f := newFight(t, rifleman(-4, 0, -10)+facing+rifleman(0, 0, -10)+facing+rifleman(4, 0, -10)+facing)
		f.SetDifficulty(d)
		f.Run(20)
		lost := 1e6 - sim.Healths.Get(f, f.Player).Now
		if lost < 1.3*last || lost == 0 {
			t.Errorf("difficulty %d took %v health, and the one below %v", d, lost, last)
		}
		last = lost
	}
}

func TestChasersTakeAnOpeningAsSoonAsItAppears(t *testing.T) {
	f := newFight(t, "[[box]]\nat = [-11, 0, -10]\nsize = [20, 4, 0.4]\n[[box]]\nat = [11, 0, -10]\nsize = [20, 4, 0.4]\n"+entity("rusher", 0, 0, -14))
	pane := f.Spawn()
	f.AddCollider(sim.Collider{Shape: geom.BoxAround(geom.V(-1, 0, -10), geom.V(1, 4, -10.05)), Stops: sim.Movement | sim.Shots, Owner: pane})
	f.wound(f.robot, 0.1)
	f.Run(2.5)
	if geom.Abs(f.at(f.robot).X) < 4 {
		t.Fatalf("it is not going round, but at %v", f.at(f.robot))
	}
	f.RemoveColliders(pane)
	f.Run(4)
	if f.at(f.robot).Len() > 7 || geom.Abs(f.at(f.robot).X) > 4 {
		t.Errorf("it is at %v", f.at(f.robot))
	}
}

func TestARestoredFightGoesOnJustAsItDid(t *testing.T) {
	f := newFight(t, wall+pillar+rifleman(-9, 0, -10)+facing+entity("rusher", 0, 0, -25)+entity("heavy", 9, 0, -20))
	f.wound(f.robots()[0], 0.7)
	f.Run(2)
	var saved sim.Snapshot
	f.Save(&saved)
	f.Run(15)
	first := f.Hash()
	f.Restore(&saved)
	f.Run(15)
	if f.Hash() != first {
		t.Error("what the caches had learnt changed the fight")
	}
}

func TestHuggingARobotOrKeepingAFarOneBusyIsNoShelter(t *testing.T) {
	hugged := newFight(t, entity("heavy", 0, 0, -3)+facing)
	hugged.watch(20, func() {
		hugged.LookAt(hugged.at(hugged.robot).Raised(1.5))
		hugged.Input.Forward = 127
	})
	sniped := newFight(t, entity("rusher", 0, 0, -5)+facing+entity("heavy", 0, 0, -55)+facing+holds)
	sniped.wound(sniped.robot, 0.01)
	sniped.Run(30)
	near := slices.DeleteFunc(plugintest.Events[sim.WindUp](sniped.Match), func(e sim.WindUp) bool { return e.Wide })
	if len(hugged.launches) < 3 || len(near) < 5 {
		t.Errorf("the hugged one fired %d, and the near one %d", len(hugged.launches), len(near))
	}
}

func TestWithNoPathAHunterComesAsNearAsItCan(t *testing.T) {
	f := newFight(t, "[[box]]\nat = [0, 0, 0]\nsize = [16, 1.2, 16]\n[[box]]\nat = [0, 0, -14]\nsize = [10, 5, 1]\n"+entity("rusher", 0, 0, -17))
	sim.Places.Get(f, f.Player).At.Y = 1.2
	f.wound(f.robot, 0.1)
	f.Run(12)
	if len(f.launches) == 0 {
		t.Errorf("it is at %v", f.at(f.robot))
	}
}
