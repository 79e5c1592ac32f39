package counter

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	flight      = 1 // second
	boltDamage  = 20
	dummyHealth = 1000
)

// duel is a match in which a dummy stands ten metres ahead of the player.
type duel struct {
	*plugintest.Match
	dummy sim.Entity
}

func newDuel(t *testing.T, more ...plugins.Plugin) duel {
	return duelIn(plugintest.New(t, "", append(more, Plugin())...))
}

func duelIn(m *plugintest.Match) duel {
	d := duel{m, m.Dummy(geom.V(0, 0, -10), dummyHealth)}
	d.Run(0.1)
	return d
}

func (d duel) shootAt(player sim.Entity, marked bool) {
	d.Launch(sim.Aim{Shooter: d.dummy, Target: player, From: geom.V(0, 1.6, -9.5), Flight: sim.Ticks(flight), Damage: boltDamage, Marked: marked})
}

func (d duel) shoot(marked bool) { d.shootAt(d.Player, marked) }

// graze has the player lean just out of a bolt's way.
func (d duel) graze(side float32) {
	d.shoot(false)
	d.Input.Lean = sim.AxisOf(0.55 * side)
	d.Run(flight + 0.1)
	d.Input.Lean = 0
}

func (d duel) lost(e sim.Entity) float32 {
	health := sim.Healths.Get(d, e)
	return health.Max - health.Now
}

func (d duel) score() sim.Score { return sim.Players.Get(d, d.Player).Score }

func (d duel) returns() int { return len(plugintest.Events[Return](d.Match)) }

// pressAt presses an action at some times from now, and then lets everything land.
func (d duel) pressAt(action string, times ...float32) {
	began := d.Tick()
	for _, seconds := range times {
		for d.Tick() < began+sim.Ticks(seconds) {
			d.Run(0)
		}
		d.Hold(action, 0)
	}
	d.Run(flight + 0.5)
}

func TestAPressInTheWindowReturnsAMarkedBolt(t *testing.T) {
	for _, action := range []string{returnAction, useAction} {
		for seconds, works := range map[float32]bool{0.3: false, 0.55: false, 0.63: true, 0.9: true, 1: true, 1.22: true, 1.35: false} {
			d := newDuel(t)
			d.shoot(true)
			d.pressAt(action, seconds)
			want := [...]float32{0, boltDamage, 0}
			if works {
				want = [...]float32{returnDamage, 0, 1}
			}
			if got := [...]float32{d.lost(d.dummy), d.lost(d.Player), float32(d.returns())}; got != want {
				t.Errorf("%s at %v s: the shooter's damage, the player's and the returns are %v, want %v", action, seconds, got, want)
			}
		}
	}
}

func TestAnUnmarkedBoltCannotBeReturned(t *testing.T) {
	d := newDuel(t)
	d.shoot(false)
	d.pressAt(returnAction, 0.8)
	if d.returns() != 0 || d.lost(d.Player) != boltDamage {
		t.Errorf("it was returned %d times, and did %v damage", d.returns(), d.lost(d.Player))
	}
}

func TestMashingOrHoldingReturnsNothing(t *testing.T) {
	for _, period := range []float32{0.05, 0.15, 0.3, 0.45, 0.55} {
		for _, phase := range []float32{0, 0.3, 0.6, 0.9} {
			var times []float32
			for at := phase * period; at < 1.5; at += period {
				times = append(times, at)
			}
			d := newDuel(t)
			d.shoot(true)
			d.pressAt(returnAction, times...)
			if d.returns() != 0 || d.lost(d.Player) != boltDamage {
				t.Errorf("presses at %v returned %d bolts", times, d.returns())
			}
		}
	}
	d := newDuel(t)
	d.shoot(true)
	d.Hold(returnAction, 2)
	if d.returns() != 0 {
		t.Error("a held button returned a bolt")
	}
}

func TestANodThatTakesTheHeadOutOfTheWayStillReturnsTheBoltAndIsOneDodge(t *testing.T) {
	for _, seconds := range []float32{0.8, 1.2} {
		d := newDuel(t)
		d.shoot(true)
		d.Input.Duck = sim.AxisOf(1)
		d.pressAt(returnAction, seconds)
		if s := d.score(); d.lost(d.dummy) != returnDamage || s.Dodges != 1 || s.Points != 25+returnPoints {
			t.Errorf("at %v s the shooter lost %v, and the score is %+v", seconds, d.lost(d.dummy), s)
		}
	}
}

func TestAQuickDuckUnderOneBoltDoesNotSpoilTheReturnOfTheNext(t *testing.T) {
	for _, duckSeen := range []float32{0.2, 0.42} { // before and after the dodge
		d := newDuel(t)
		d.shoot(false)
		d.Run(0.65)
		d.shoot(true)
		d.Input.Duck = sim.AxisOf(1)
		d.pressAt(returnAction, duckSeen, 0.9)
		if d.returns() != 1 {
			t.Errorf("after a duck that was taken for a nod at %v s, %d bolts were returned", duckSeen, d.returns())
		}
	}
}

func TestTwoMarkedBoltsOnTheBeatAreBothReturned(t *testing.T) {
	d := newDuel(t)
	d.shoot(true)
	d.Run(plugins.MinBeat)
	d.shoot(true)
	d.pressAt(returnAction, 0.5, 0.9)
	if d.lost(d.dummy) != 2*returnDamage || d.lost(d.Player) != 0 {
		t.Errorf("the shooter lost %v, and the player %v", d.lost(d.dummy), d.lost(d.Player))
	}
}

func TestABoltGoesBackToAShooterThatIsOnlyAFigureWithHealth(t *testing.T) {
	d := newDuel(t)
	figure := *sim.Figures.Get(d, d.dummy)
	d.Despawn(d.dummy)
	d.dummy = d.Spawn()
	sim.Figures.Set(d.World, d.dummy, figure)
	sim.Healths.Set(d.World, d.dummy, sim.Health{Now: dummyHealth, Max: dummyHealth})
	d.shoot(true)
	d.pressAt(returnAction, 0.8)
	if got := d.lost(d.dummy); got != returnDamage {
		t.Errorf("it lost %v", got)
	}
}

func TestTheBoltOfADeadShooterGoesToTheNearestEnemyOrElseToNobody(t *testing.T) {
	d := newDuel(t)
	far, near := d.Dummy(geom.V(-9, 0, -10), dummyHealth), d.Dummy(geom.V(4, 0, -10), dummyHealth)
	sim.Enemies.Set(d.World, far, sim.Enemy{})
	sim.Enemies.Set(d.World, near, sim.Enemy{})
	d.shoot(true)
	d.Despawn(d.dummy)
	d.pressAt(returnAction, 0.8)
	if d.lost(near) != returnDamage || d.lost(far) != 0 {
		t.Errorf("the near one lost %v, and the far one %v", d.lost(near), d.lost(far))
	}

	d = newDuel(t)
	d.shoot(true)
	d.Despawn(d.dummy)
	d.pressAt(returnAction, 0.8)
	if d.returns() != 1 || d.lost(d.Player) != 0 || d.score().Points >= returnPoints {
		t.Errorf("with nobody left there were %d returns, and the score is %+v", d.returns(), d.score())
	}
}

func TestAReturnEarnsPointsOnArmourButNotOnWhatCancelsTheHit(t *testing.T) {
	for lands, want := range map[bool]int32{true: 25 + returnPoints, false: 25} {
		d := newDuel(t, plugins.Plugin{Name: "armour", Simulate: func(r *sim.Rules) error {
			r.AddDamageFilter(sim.DamageFilter{
				Name:   "armour",
				Cancel: func(*sim.World, sim.Hit) bool { return !lands },
				Absorb: func(_ *sim.World, hit sim.Hit) float32 { return hit.Damage },
			})
			return nil
		}})
		d.shoot(true)
		d.pressAt(returnAction, 0.8)
		if got := d.score().Points; got != want {
			t.Errorf("if the hit lands is %v, it earns %d points", lands, got)
		}
	}
}

func TestARemotePlayerReturnsABoltByWhatTheySee(t *testing.T) {
	d := newDuel(t)
	d.SetMode(sim.Coop, 0)
	guest := d.Connect()
	screen := guest.Show()
	d.shootAt(guest.Player, true)
	for ticks := 0; ; ticks++ {
		if next := nextMarkedBolt(guest, guest.Player); next.bolt != 0 && next.seconds < earlyWindow-0.05 {
			break
		}
		if ticks > int(sim.Ticks(flight)) {
			t.Fatal("the guest never saw the bolt")
		}
		guest.Run(0)
	}
	expectText(t, screen, "return_bolt to return")
	guest.Hold(returnAction, 0)
	guest.Run(0.6)
	expectText(t, screen, "RETURNED")
	guest.Run(0.3)
	if len(plugintest.Events[Return](guest)) != 1 || d.lost(d.dummy) != returnDamage {
		t.Errorf("the guest heard %v, and the shooter lost %v", plugintest.Events[Return](guest), d.lost(d.dummy))
	}
}

// fire has the player fire a shot, which lands after some seconds as several hits.
func (d duel) fire(delay float32, hits int, on sim.Entity) (damage float32) {
	before := d.lost(on)
	d.Emit(sim.Fire{Player: d.Player})
	if delay > 0 {
		d.Run(delay)
	}
	for range hits {
		d.Hurt(sim.Hit{Target: on, By: d.Player, Damage: 10})
	}
	d.Run(0)
	return d.lost(on) - before
}

func TestAGrazeChargesOneShotOfAnyKind(t *testing.T) {
	for name, shot := range map[string]struct {
		delay float32
		hits  int
	}{"a bullet": {0, 1}, "pellets": {0, 6}, "a grenade": {2, 1}} {
		d := newDuel(t)
		plain := d.fire(shot.delay, shot.hits, d.dummy)
		d.graze(1)
		d.fire(0, 0, d.dummy) // A miss keeps the charge.
		charged := d.fire(shot.delay, shot.hits, d.dummy)
		if next := d.fire(shot.delay, shot.hits, d.dummy); charged != chargeFactor*plain+chargeBonus || next != plain {
			t.Errorf("%s did %v, then %v, then %v", name, plain, charged, next)
		}
		if got := len(plugintest.Events[chargedHit](d.Match)); got != 1 {
			t.Errorf("%s made %d charged hits", name, got)
		}
	}
}

func TestOnlyAShotThatLandsOnSomeoneElseUsesTheCharge(t *testing.T) {
	shielded := true
	d := newDuel(t, plugins.Plugin{Name: "shield", Simulate: func(r *sim.Rules) error {
		r.AddDamageFilter(sim.DamageFilter{Name: "shield", Cancel: func(_ *sim.World, hit sim.Hit) bool { return !hit.Player && shielded }})
		return nil
	}})
	d.graze(1)
	blocked := d.fire(0, 1, d.dummy)
	own := d.fire(0, 1, d.Player)
	shielded = false
	d.shoot(true)
	d.pressAt(returnAction, 0.8)
	returned := d.lost(d.dummy)
	if shot := d.fire(0, 1, d.dummy); blocked != 0 || own != 10 || returned != returnDamage || shot != 70 {
		t.Errorf("a blocked shot did %v, one at oneself %v, a returned bolt %v, and the next shot %v", blocked, own, returned, shot)
	}
}

func TestAWideDodgeChargesNothing(t *testing.T) {
	d := newDuel(t)
	d.shoot(false)
	d.Input.Lean = sim.AxisOf(1)
	d.Run(flight + 0.1)
	if got := d.fire(0, 1, d.dummy); d.score().Dodges != 1 || got != 10 {
		t.Errorf("after %d dodges a shot did %v", d.score().Dodges, got)
	}
}

func expectText(t *testing.T, screen *plugintest.Screen, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !slices.Contains(screen.Texts(), text) {
			t.Errorf("%q is not among %q", text, screen.Texts())
		}
	}
}

// recorder is an audio facade that keeps the pitches at which the graze is played.
type recorder struct {
	plugins.Audio
	pitches []float32
}

func (*recorder) AddSound(plugins.Sound) error { return nil }

func (r *recorder) Play(v plugins.Voice) {
	if v.Sound == "graze" {
		r.pitches = append(r.pitches, v.Pitch)
	}
}

func TestAGrazeShowsItsMarginOnItsSideWithARisingNote(t *testing.T) {
	heard := &recorder{}
	d := newDuel(t, plugins.Plugin{Name: "ears", Provides: []plugins.Offer{plugins.Provide[plugins.Audio](heard)}})
	screen := d.Show()
	for _, side := range []float32{1, -1, 1, -1} {
		d.graze(side)
		dodges := plugintest.Events[sim.Dodge](d.Match)
		margin := int(100*dodges[len(dodges)-1].Margin + 0.5)
		label := slices.IndexFunc(screen.Scene.Canvas.Marks, func(m scene.Mark) bool { return m.Text == fmt.Sprint(margin, " cm") })
		if label < 0 || side*screen.Scene.Canvas.Marks[label].Corners[0].X > -100 {
			t.Errorf("after a lean of %v, %d cm is not shown on the other side: %q", side, margin, screen.Texts())
		}
		d.Run(0.3)
	}
	expectText(t, screen, "1,400", "×5", "GRAZE ×5", "CHARGED")
	if strings.Contains(strings.Join(screen.Texts(), " "), "DODGE") {
		t.Errorf("two messages are shown: %q", screen.Texts())
	}
	if len(slices.Compact(heard.pitches)) != 4 || !slices.IsSorted(heard.pitches) {
		t.Errorf("the pitches are %v", heard.pitches)
	}
}

func TestTheMarginOfAStrikeIsShownTowardItsEdge(t *testing.T) {
	d := newDuel(t)
	screen := d.Show()
	beam := sim.Outline{Form: sim.Beam, A: sim.Offset{Right: -1}, B: sim.Offset{Right: 1}}
	d.Strike(sim.Strike{Outline: beam, Shooter: d.dummy, Target: d.Player, Origin: geom.V(0, 1.6, -9), Damage: boltDamage}, 0)
	d.Input.Lean = sim.AxisOf(1) // which is along the beam, and so must not move the label
	d.Input.Duck = sim.AxisOf(0.35)
	d.Run(sim.MinStrikeFlight + sim.BeamSweep + 0.1)
	marks := screen.Scene.Canvas.Marks
	label := slices.IndexFunc(marks, func(m scene.Mark) bool { return strings.HasSuffix(m.Text, " cm") })
	if label < 0 || marks[label].Corners[0].Y > -grazeRadius || geom.Abs(marks[label].Corners[0].X) > 100 {
		t.Errorf("the margin of %+v is not shown overhead: %q", plugintest.Events[sim.Dodge](d.Match), screen.Texts())
	}
}

func TestAnEarlyPressIsSaidToBeSoAndEndsThePrompt(t *testing.T) {
	d := newDuel(t)
	screen := d.Show()
	d.shoot(true)
	d.Run(0.2)
	expectText(t, screen, "return_bolt to return")
	d.Hold(returnAction, 0)
	expectText(t, screen, "TOO EARLY")
	if slices.Contains(screen.Texts(), "return_bolt to return") {
		t.Error("the prompt is still shown")
	}
}

func TestDrawingAFrameAllocatesNothing(t *testing.T) {
	p := Plugin()
	var frame plugins.Frame
	d := duelIn(plugintest.New(t, "", p, plugins.Plugin{Name: "witness", Draw: func(f *plugins.Frame) { frame = *f }}))
	screen := d.Show()
	d.graze(1)
	d.shoot(true)
	d.Emit(sim.Fire{Player: d.Player})
	d.Run(0.1)
	expectText(t, screen, "GRAZE ×2", "CHARGED", "return_bolt to return")
	allocations := testing.AllocsPerRun(5, func() {
		frame.Scene.Begin(960, 600)
		p.Draw(&frame)
		for _, widget := range p.Widgets {
			widget.Draw(&frame, scene.Rect{W: widget.W, H: widget.H})
		}
	})
	if allocations > 0 {
		t.Errorf("a frame made %v allocations", allocations)
	}
}

func TestItIsDeterministicAndSurvivesASnapshot(t *testing.T) {
	plugintest.Check(t, "", func() []plugins.Plugin { return []plugins.Plugin{Plugin()} }, func(m *plugintest.Match) {
		d := duelIn(m)
		d.graze(1)
		d.fire(0.5, 2, d.dummy)
		for _, seconds := range []float32{0.2, 0.8, 1.2, 1.4} {
			d.shoot(true)
			d.pressAt(returnAction, seconds)
		}
	})
}
