package handsfree

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const lowWall = "[[box]]\nat = [0, 0, -1.2]\nsize = [6, 1.25, 0.2]\n"

// rig is a match with a gun, in which the test decides whose shield is closed and whether the player is on a rail.
type rig struct {
	*plugintest.Match
	t        *testing.T
	screen   *plugintest.Screen
	client   *plugins.Client
	shielded sim.Entity
	rail     func(seconds float32) sim.Place
}

func newRig(t *testing.T, mode string, autoFire bool, mapTOML string) *rig {
	t.Helper()
	r := &rig{t: t}
	p := Plugin()
	*p.Access[0].(plugins.Choice).Value = mode
	*p.Access[1].(plugins.Switch).Value = autoFire
	stage := plugins.Plugin{Name: "stage", Simulate: func(rules *sim.Rules) error {
		rules.AddShield(func(_ *sim.Snapshot, e sim.Entity) bool { return e == r.shielded })
		rules.AddCarrier(func(_ *sim.World, _ sim.Entity, at sim.Tick) (sim.Place, bool) { return r.rail(at.Seconds()), true })
		rules.AddJudge(func(*sim.World, sim.Outcome) sim.Outcome { return sim.Undecided })
		return nil
	}}
	stage.Present = func(c *plugins.Client) error {
		r.client = c
		return nil
	}
	r.Match = plugintest.New(t, mapTOML, weapons.Plugin(), glass.Plugin(), stage, p)
	r.screen = r.Show()
	return r
}

// board puts the player on a rail that goes toward -Z at some metres a second.
func (r *rig) board(speed float32) {
	r.rail = func(seconds float32) sim.Place { return sim.Place{At: geom.V(0, 0, -speed*seconds)} }
	sim.Rails.Set(r.World, r.Player, sim.Rail{})
}

// enemy spawns an enemy at a yaw in degrees, and some metres from the start.
func (r *rig) enemy(yaw, distance, health float32) sim.Entity {
	e := r.Dummy(geom.Heading(yaw*geom.Degree, 0).Scale(distance), health)
	sim.Enemies.Set(r.World, e, sim.Enemy{})
	return e
}

func (r *rig) shots() int { return len(plugintest.Events[sim.Fire](r.Match)) }

func (r *rig) yaw() float32 { return r.Input.Yaw / geom.Degree }

func (r *rig) expectIdle(when string) {
	r.t.Helper()
	shots, yaw := r.shots(), r.yaw()
	r.Run(1.5)
	if r.shots() != shots || geom.Abs(r.yaw()-yaw) > 0.1 {
		r.t.Errorf("%s, it fired %d shots and turned %.1f°", when, r.shots()-shots, r.yaw()-yaw)
	}
}

func TestOnARideItKillsBothSidesCalmlyAndReturnsToTheFront(t *testing.T) {
	r := newRig(t, modeRides, false, "")
	r.board(2)
	left, right := r.enemy(20, 25, 40), r.enemy(-15, 35, 40)
	var speed float32
	for range sim.Ticks(7) {
		before := r.yaw()
		r.Run(0)
		now := (r.yaw() - before) * sim.TicksPerSecond
		if acceleration := geom.Abs(now-speed) * sim.TicksPerSecond; geom.Abs(now) > 45.1 || acceleration > 152 {
			t.Fatalf("it turned at %.0f°/s, and gained %.0f°/s²", now, acceleration)
		}
		speed = now
	}
	if r.Exists(left) || r.Exists(right) || r.shots() > 7 || geom.Abs(r.yaw()) > 1 {
		t.Errorf("after %d shots it faces %.1f°; alive: %v, %v", r.shots(), r.yaw(), r.Exists(left), r.Exists(right))
	}
}

func TestItIgnoresWhatThePlayerCannotSee(t *testing.T) {
	r := newRig(t, modeAlways, false, "[[box]]\nat = [3, 0, -8]\nsize = [5, 4, 1]\n")
	r.enemy(-20, 15, 40)
	r.enemy(150, 10, 40)
	r.expectIdle("with one enemy behind a wall and one behind the player")
}

func TestItShootsThroughGlass(t *testing.T) {
	r := newRig(t, modeAlways, false, "[[entity]]\nclass = 'pane'\nat = [0, 0, -5]\nwidth = 6\nheight = 3\n")
	e := r.enemy(10, 12, 40)
	r.Run(4)
	if r.Exists(e) || len(plugintest.Events[plugins.Shatter](r.Match)) == 0 {
		t.Errorf("after %d shots, the enemy lives or no glass broke", r.shots())
	}
}

func TestItTurnsToAnAttackAndKeepsItInFront(t *testing.T) {
	r := newRig(t, modeAlways, false, "")
	r.enemy(0, 15, 1e6)
	attacker := r.enemy(100, 30, 1e6)
	r.shielded = attacker
	r.Run(1)
	r.Launch(sim.Aim{Shooter: attacker, Target: r.Player, From: sim.Figures.Get(r, attacker).Heart(), Flight: sim.Ticks(2), Damage: 1})
	r.Run(1.8)
	if geom.Abs(r.yaw()-100) > 5 {
		t.Errorf("it faces %.0f° as a bolt arrives from 100°", r.yaw())
	}
}

func TestItWaitsForAShieldToOpenAndMeanwhileShootsOthers(t *testing.T) {
	r := newRig(t, modeAlways, false, "")
	guarded, plain := r.enemy(0, 15, 28), r.enemy(25, 15, 28)
	r.shielded = guarded
	r.Run(4)
	if r.Exists(plain) || r.shots() > 3 || sim.Healths.Get(r, guarded).Now != 28 {
		t.Fatalf("after %d shots, the other enemy lives or the shield was shot", r.shots())
	}
	r.shielded = 0
	r.Run(0.5)
	if r.Exists(guarded) {
		t.Error("the aim was not waiting on the shield as it opened")
	}
}

func TestItHoldsItsFireAndItsAimDuringADuckBehindCover(t *testing.T) {
	r := newRig(t, modeAlways, false, lowWall)
	r.enemy(20, 15, 1e6)
	r.Run(1.5)
	r.Input.Duck = sim.AxisOf(1)
	r.Run(0.2)
	shots := r.shots()
	r.Run(0.5)
	if shots == 0 || r.shots() != shots || geom.Abs(r.yaw()-20) > 1 {
		t.Errorf("it fired %d shots upright and %d ducked, and faces %.0f°", shots, r.shots()-shots, r.yaw())
	}
}

func TestOnARideADuckIsLeftToReload(t *testing.T) {
	r := newRig(t, modeRides, false, "")
	r.board(0)
	r.enemy(0, 15, 1e6)
	r.Run(1)
	r.Input.Duck = sim.AxisOf(1)
	r.Run(0.1)
	r.expectIdle("while the rider ducked")
}

func TestItYieldsToTheHandsAtOnceAndResumesLater(t *testing.T) {
	r := newRig(t, modeAlways, false, "")
	e := r.enemy(30, 15, 28)
	r.Run(0.2)
	r.screen.Aiming = true
	yaw := r.yaw()
	r.Run(0)
	r.screen.Aiming = false
	if yaw == 0 || r.yaw() != yaw {
		t.Fatalf("it went from %.2f° to %.2f° as the hands took over", yaw, r.yaw())
	}
	r.expectIdle("just after the hands had aimed")
	r.Run(2.5)
	if r.Exists(e) {
		t.Error("it did not resume")
	}
}

// menu is a screen that stands for any menu.
type menu struct{}

func (menu) Name() string       { return "menu" }
func (menu) Update(float32)     {}
func (menu) Draw(*scene.Canvas) {}

func TestSteeringAMenuByHeadTurnsItOnUntilThePlayerAimsByHand(t *testing.T) {
	r := newRig(t, modeAuto, false, "")
	r.board(0)
	r.enemy(10, 15, 1e6)
	r.expectIdle("by default")

	r.client.Push(menu{})
	r.screen.Navigation.ByHead = true
	r.Run(0)
	r.client.Dismiss("menu")
	r.Run(1)
	if r.shots() == 0 || !slices.Contains(r.screen.Texts(), "HANDS-FREE") {
		t.Fatalf("it fired %d shots, and shows %q", r.shots(), r.screen.Texts())
	}

	r.screen.Aiming = true
	r.Run(1)
	r.screen.Aiming = false
	r.Run(yieldSeconds)
	r.expectIdle("after a second of aiming by hand")
}

func TestTheSettingForRidesLeavesOtherMapsAloneUntilTheKeyIsPressed(t *testing.T) {
	r := newRig(t, modeRides, false, "")
	e := r.enemy(10, 15, 28)
	r.expectIdle("on foot")
	r.screen.Press(toggleAction)
	r.Run(2)
	if r.Exists(e) {
		t.Error("the key did not turn it on")
	}
}

func TestAutoFireShootsOnlyWhileTheCrosshairIsOnAnEnemy(t *testing.T) {
	r := newRig(t, modeOff, true, "")
	e := r.enemy(10, 15, 28)
	bystander := r.Dummy(geom.V(0, 0, -8), 100)
	r.LookAt(sim.Figures.Get(r, bystander).Heart())
	r.expectIdle("with the crosshair on a bystander")
	r.LookAt(sim.Figures.Get(r, e).Heart())
	r.Run(1)
	if r.Exists(e) || r.shots() > 3 {
		t.Errorf("after %d shots, the enemy is alive: %v", r.shots(), r.Exists(e))
	}
}

func TestNeitherWorksOnAnotherPlayer(t *testing.T) {
	for _, mode := range []sim.Mode{sim.Coop, sim.Deathmatch} {
		r := newRig(t, modeAlways, true, "")
		r.SetMode(mode, 0)
		other := r.Join()
		sim.Places.Set(r.World, other, sim.Place{At: geom.V(0, 0, -8)})
		r.enemy(0, 15, 1e6) // behind them
		r.expectIdle("with a player under the crosshair")
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := newRig(t, modeAlways, true, "")
	r.board(0)
	r.shielded = r.enemy(10, 15, 100) // Holding the trigger would have the test's own shell allocate.
	r.Run(0.5)
	p := Plugin()
	*p.Access[0].(plugins.Choice).Value = modeAlways
	f := &plugins.Frame{
		Client: r.client, Before: &r.Snapshot, Now: &r.Snapshot, Collision: r.Collision(), Map: &maps.Map{},
		Player: r.Player, Playing: true, Seconds: sim.TickSeconds,
	}
	before := r.yaw()
	if allocations := testing.AllocsPerRun(20, func() { p.Draw(f) }); allocations > 0 || r.yaw() == before {
		t.Errorf("a frame allocates %g times, and the aim went from %.1f° to %.1f°", allocations, before, r.yaw())
	}
}

func TestInAVehicleOnlyAutoFireWorks(t *testing.T) {
	r := newRig(t, modeAlways, true, "")
	sim.Rides.Set(r.World, r.Player, sim.Ride{Vehicle: r.Spawn()})
	r.enemy(10, 15, 100)
	r.Run(1)
	if r.yaw() != 0 || r.client.Pressed(fireAction) {
		t.Errorf("it turned to %.1f°, or fired beside the enemy", r.yaw())
	}
	r.enemy(0, 150, 100)
	r.Run(0)
	if !r.client.Pressed(fireAction) {
		t.Error("it does not fire at an enemy in the middle of the view")
	}
}
