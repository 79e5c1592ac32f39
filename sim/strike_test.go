package sim

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

var (
	northward = geom.V(0, EyeHeight, -15)

	halfLeanGap = Outline{Form: Wall, A: Offset{-0.04, -1}, B: Offset{0.54, 1}}
	leftBlade   = Outline{Form: Blade, A: Offset{0.05, -1}, B: Offset{0.05, 1}}
	levelBeam   = Outline{Form: Beam, A: Offset{-1.3, 0}, B: Offset{1.3, 0}, Radius: 0.14}
	eyeLaser    = Outline{Form: Laser, Radius: 0.08}
)

func stanceCommand(s Stance) Command { return Command{Lean: AxisOf(s.Lean), Duck: AxisOf(s.Duck)} }

func (a *arena) strike(o Outline, shooter Entity) Entity {
	return a.Strike(Strike{Outline: o, Shooter: shooter, Target: a.player, Origin: northward, Damage: 10}, TicksPerSecond)
}

// outcome plays until a strike is decided or gone.
func (a *arena) outcome(e Entity, c Command) StrikeOutcome {
	for a.Exists(e) && Strikes.Get(a, e).Outcome == StrikePending {
		a.tick(c)
	}
	if !a.Exists(e) {
		return StrikePending
	}
	return Strikes.Get(a, e).Outcome
}

func (a *arena) lastDodge() (last Dodge) {
	for _, event := range a.events {
		if dodge, ok := event.(Dodge); ok {
			last = dodge
		}
	}
	return last
}

func TestAStrikeHitsOrIsDodgedByItsMargin(t *testing.T) {
	for _, c := range []struct {
		outline Outline
		stance  Stance
		margin  float32 // 0 for a hit
	}{
		{halfLeanGap, Stance{}, 0}, {halfLeanGap, Stance{Lean: 0.5}, 0.14}, {halfLeanGap, Stance{Lean: 0.7}, 0.04}, {halfLeanGap, Stance{Lean: 1}, 0},
		{leftBlade, Stance{Lean: -1}, 0}, {leftBlade, Stance{Duck: 1}, 0}, {leftBlade, Stance{Lean: 0.5}, 0.05}, {leftBlade, Stance{Lean: 1}, 0.3},
		{levelBeam, Stance{Lean: 1}, 0}, {levelBeam, Stance{Duck: 0.4}, 0}, {levelBeam, Stance{Duck: 1}, 0.31},
		{eyeLaser, Stance{Lean: 0.4}, 0}, {eyeLaser, Stance{Lean: -0.6}, 0.07}, {eyeLaser, Stance{Duck: 1}, 0.37},
	} {
		for _, mirrored := range []bool{false, true} {
			if mirrored {
				c.outline = c.outline.Mirrored()
				c.stance.Lean = -c.stance.Lean
			}
			a := newArena(t, "")
			a.strike(c.outline, 0)
			a.run(2, stanceCommand(c.stance))
			dodge := a.lastDodge()
			if count[Hit](a)+count[Dodge](a) != 1 || geom.Abs(dodge.Margin-c.margin) > 0.005 || dodge.Grazed() != (c.margin > 0 && c.margin < 0.1) {
				t.Errorf("%+v in %+v: %d hits, and %+v", c.outline, c.stance, count[Hit](a), dodge)
			}
			if Strikes.Count(a) > 0 {
				t.Errorf("the %v is still there", c.outline.Form)
			}
		}
	}
}

func TestAStrikeFollowsTheFeetAndSparesBystanders(t *testing.T) {
	a := newArena(t, "")
	bystander := a.Join()
	Places.Get(a, bystander).At = geom.V(0, 0, -5)
	if got := a.outcome(a.strike(eyeLaser, 0), Command{Right: full}); got != StrikeHit || a.At.X < 3 {
		t.Errorf("after a run of %g m, the outcome is %d", a.At.X, got)
	}
	if h := Healths.Get(a, bystander); h.Now != h.Max || a.health().Now != a.health().Max-10 {
		t.Errorf("the bystander has %+v, and the target %+v", h, a.health())
	}
}

func TestAStrikeNeedsALivingPlayerAndGivesThemTime(t *testing.T) {
	a := newArena(t, "")
	if a.Strike(Strike{Target: a.enemy(geom.V(5, 0, 0))}, 60) != 0 {
		t.Error("one was launched at a robot")
	}
	s := Strikes.Get(a, a.Strike(Strike{Target: a.player, Origin: northward}, 1))
	wantAbout(t, "the flight", (s.Arrives - s.Launched).Seconds(), MinStrikeFlight, 0.01)
	a.Hurt(Hit{Target: a.player, Damage: 1000})
	a.tick(Command{})
	if Strikes.Count(a) > 0 || a.strike(leftBlade, 0) != 0 {
		t.Error("a dead player is struck")
	}
}

func TestAMissThatNeverThreatenedIsNoDodge(t *testing.T) {
	a := newArena(t, "")
	wide := Outline{Form: Wall, A: Offset{-1, -1}, B: Offset{1, 1}}
	if got := a.outcome(a.strike(wide, 0), Command{Lean: full}); got != StrikeMissed || count[Dodge](a) > 0 {
		t.Errorf("the outcome is %d, with %d dodges", got, count[Dodge](a))
	}
}

func TestCoverBlocksAStrikeOnlyWhileItHidesTheEye(t *testing.T) {
	for duck, want := range map[Axis]StrikeOutcome{full: StrikeBlocked, 0: StrikeHit} {
		a := newArena(t, box(0, 0, -1, 4, 1.3, 0.3))
		if got := a.outcome(a.strike(leftBlade, 0), Command{Duck: duck}); got != want || count[Dodge](a) > 0 || count[Hit](a) > 0 != (want == StrikeHit) {
			t.Errorf("with a duck of %d, the outcome is %d, with %d hits and %d dodges", duck, got, count[Hit](a), count[Dodge](a))
		}
	}
}

func TestARayEndsWithItsShooterButWhatWasThrownFliesOn(t *testing.T) {
	for outline, want := range map[Outline]StrikeOutcome{halfLeanGap: StrikeHit, leftBlade: StrikeHit, levelBeam: StrikePending, eyeLaser: StrikePending} {
		a := newArena(t, "")
		shooter := a.enemy(northward.Flat())
		e := a.strike(outline, shooter)
		a.run(0.5, Command{})
		a.Hurt(Hit{Target: shooter, Damage: 1000})
		if got := a.outcome(e, Command{}); got != want {
			t.Errorf("the %v has the outcome %d", outline.Form, got)
		}
	}
}

func TestALeanCountsForLessWhenFacingAside(t *testing.T) {
	for yaw, margin := range map[float32]float32{0: 0.3, math.Pi / 3: 0.05, -math.Pi / 3: 0.05, math.Pi / 2: 0, math.Pi: 0} {
		a := newArena(t, "")
		a.outcome(a.strike(leftBlade, 0), Command{Lean: full, Yaw: yaw})
		wantAbout(t, "the margin", a.lastDodge().Margin, margin, 0.005)
		if count[Hit](a) > 0 != (margin == 0) {
			t.Errorf("at a yaw of %g, there are %d hits", yaw, count[Hit](a))
		}
	}
}

func TestABeamHitsOnlyWhereItIsInItsSweep(t *testing.T) {
	for upAfter, want := range map[float32]StrikeOutcome{0.05: StrikeHit, 0.3: StrikeMissed} {
		a := newArena(t, "")
		e := a.strike(levelBeam, 0)
		a.run(1+upAfter, Command{Duck: full})
		if got := a.outcome(e, Command{}); got != want {
			t.Errorf("standing up %g s into the sweep, the outcome is %d", upAfter, got)
		}
	}
}

func TestAStrikeIsJudgedAsALatePlayerSawIt(t *testing.T) {
	const late = 18
	for _, c := range []struct {
		from, until Tick // of the lean, from the arrival on their screen
		dodges      int
	}{{-6, 2, 1}, {2, 60, 0}, {-30, -8, 0}} {
		a := newArena(t, "")
		for range late + 1 {
			a.play(Command{Viewed: a.Tick() - late})
		}
		arrives := Strikes.Get(a, a.strike(leftBlade, 0)).Arrives
		for range 120 {
			command := Command{Viewed: a.Tick() - late}
			if command.Viewed >= arrives+c.from && command.Viewed < arrives+c.until {
				command.Lean = full
			}
			a.play(command)
		}
		if count[Dodge](a) != c.dodges || count[Hit](a) != 1-c.dodges {
			t.Errorf("%+v: %d dodges and %d hits", c, count[Dodge](a), count[Hit](a))
		}
	}
}

func TestABoltsDodgeHasItsMargin(t *testing.T) {
	for lean, margin := range map[float32]float32{0.6: 0.06, 1: 0.26} {
		a := newArena(t, "")
		a.Launch(Aim{Target: a.player, From: northward, Speed: 15, Damage: 10})
		a.run(1.5, stanceCommand(Stance{Lean: lean}))
		wantAbout(t, "the margin", a.lastDodge().Margin, margin, 0.01)
	}
}
