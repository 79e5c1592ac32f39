package plugintest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

// hosting starts a match of the stock plugins, with some entities.
func hosting(t *testing.T, mode sim.Mode, entities string) *plugintest.Match {
	t.Helper()
	m := plugintest.New(t, "entity = ["+entities+"]", stock.Plugins()...)
	m.SetMode(mode, 0)
	return m
}

// wantSameSolids fails unless shots from a point, at a wall of 4 by 3 m around another, end alike for a host and a client.
func wantSameSolids(t *testing.T, m, guest *plugintest.Match, from, at geom.Vec3) (stopped int) {
	t.Helper()
	differing := 0
	for i := range 40 * 30 {
		to := at.Add(geom.V(float32(i%40)/10-1.95, float32(i/40)/10+0.03, 0))
		ray := geom.Sweep{From: from, To: from.Lerp(to, 1.5)}
		theirs, ours := m.Collision().Sweep(ray, sim.Shots), guest.Collision().Sweep(ray, sim.Shots)
		if theirs.Entity != ours.Entity {
			differing++
		}
		if ours.Entity != 0 {
			stopped++
		}
	}
	if differing > stopped/100 {
		t.Errorf("of %d shots that are stopped, %d end differently", stopped, differing)
	}
	return stopped
}

func TestALateClientHasTheSameBrokenGlassAndNoShower(t *testing.T) {
	m := hosting(t, sim.Coop, `{class = "pane", at = [0, 0, -5], width = 4, height = 3}`)
	early := m.Connect()
	eye := geom.V(0, 1.6, -1)
	pane := geom.V(0, 0, -5)
	whole := wantSameSolids(t, m, early, eye, pane)
	for _, x := range []float32{-1, 1} {
		m.LookAt(geom.V(x, 1.5, -5))
		m.Hold("fire", 0.1)
		m.Run(0.3)
	}
	late := m.Connect()
	for _, guest := range []*plugintest.Match{early, late} {
		if left := wantSameSolids(t, m, guest, eye, pane); left == 0 || left == whole {
			t.Errorf("the pane stops %d of %d shots", left, whole)
		}
	}
	if heard, missed := plugintest.Events[plugins.Shatter](early), plugintest.Events[plugins.Shatter](late); len(heard) != 2 || len(missed) != 0 {
		t.Errorf("the early guest heard %v, and the late one %v", heard, missed)
	}
}

func TestPanesThatABlastBreaksAreGoneForAClientAtOnce(t *testing.T) {
	m := hosting(t, sim.Coop, `{class = "pane", at = [0, 0, -5], count = 3, material = "tempered"}`)
	guest := m.Connect()
	plugins.Explode(m.World, plugins.Blast{At: geom.V(0, 1, -7), Radius: 5, Damage: 200})
	guest.Run(0.3)
	if left := wantSameSolids(t, m, guest, geom.V(0, 1.6, -1), geom.V(0, 0, -5)); left > 600 {
		t.Errorf("the panes stop %d shots", left)
	}
}

func TestACrateThatIsShotIsWhereAClientMeetsIt(t *testing.T) {
	m := hosting(t, sim.Coop, `{class = "crate", at = [0, 0, -4]}`)
	guest := m.Connect()
	m.LookAt(geom.V(0, 0.5, -4))
	m.Hold("fire", 0.5)
	m.Run(2.5)
	ray := geom.Sweep{From: geom.V(0, 0.3, 0), To: geom.V(0, 0.3, -20), Half: geom.V(1, 0.1, 0)}
	if theirs, ours := m.Collision().Sweep(ray, sim.Shots).At, guest.Collision().Sweep(ray, sim.Shots).At; theirs.Z > -3.8 || theirs.Dist(ours) > 0.01 {
		t.Errorf("the host meets it at %v, and the guest at %v", theirs, ours)
	}
}

func TestAClientSeesARobotMoveAndKillsItWhereTheySeeIt(t *testing.T) {
	m := hosting(t, sim.Coop, `{class = "rusher", at = [3, 0, -25], yaw = 180}, {class = "ammo", at = [1.25, 0, 0.9]}`)
	guest := m.Connect()
	screen := guest.Show()
	guest.Run(1.5)
	for robot := range sim.Enemies.All(m) {
		if theirs, ours := sim.Places.Get(m, robot).At, sim.Places.Get(guest, robot).At; ours.Z < -24 || theirs.Dist(ours) > 0.6 {
			t.Errorf("it is at %v, and seen at %v", theirs, ours)
		}
		for range 120 {
			if figure := sim.Figures.Get(guest, robot); figure != nil {
				guest.LookAt(figure.Heart())
			}
			guest.Hold("fire", 0)
		}
	}
	score := sim.Players.Get(guest, guest.Player).Score
	if guest.Match().Outcome != sim.Won || score.Kills != 1 || score.Landed < score.Shots-1 || len(plugintest.Events[sim.Kill](guest)) != 1 {
		t.Errorf("outcome %d, with %+v", guest.Match().Outcome, score)
	}
	if !slices.Equal(screen.Notices, []string{guest.ModeRules().About, "Ammunition"}) {
		t.Errorf("they were told %q", screen.Notices)
	}
}

func TestInADuelTheFirstGunsBoltHitsAStillHeadAndALeanDodgesIt(t *testing.T) {
	for _, lean := range []float32{0, 1} {
		m := hosting(t, sim.Deathmatch, "")
		one, other := m.Connect(), m.Connect()
		m.Despawn(m.Player)
		m.Run(1.6)
		other.LookAt(sim.Figures.Get(other, one.Player).Eye())
		one.LookAt(sim.Figures.Get(one, other.Player).Eye())
		one.Hold("fire", 0)
		m.Run(0.3)
		if sim.Bolts.Count(other) != 1 {
			t.Fatalf("the target sees %d bolts", sim.Bolts.Count(other))
		}
		other.Input.Lean = sim.AxisOf(lean)
		m.Run(3)
		if dodges, hits := plugintest.Events[sim.Dodge](one), plugintest.Events[sim.Hit](other); len(dodges) != int(lean) || len(hits) != 1-int(lean) {
			t.Errorf("leaning by %g: %v, %v", lean, dodges, hits)
		}
	}
}

// aboard returns a host, and a client who is in a vehicle.
func aboard(t *testing.T, mode sim.Mode, kind string) (m, guest *plugintest.Match, vehicle sim.Entity) {
	t.Helper()
	m = hosting(t, mode, fmt.Sprintf(`{class = %q, at = [30, 0, 90]}`, kind))
	guest = m.Connect()
	for z := float32(100); vehicle == 0 && z > 90; z-- {
		sim.Places.Get(m, guest.Player).At = geom.V(30, 0, z)
		guest.Hold("use", 0)
		vehicle = sim.VehicleOf(m, guest.Player)
	}
	m.Run(0.2)
	if vehicle == 0 {
		t.Fatalf("they could not get into a %s", kind)
	}
	return m, guest, vehicle
}

func TestAClientPredictsEachVehicleExactlyAndOthersSeeItGo(t *testing.T) {
	for _, kind := range []string{"saloon", "coupe", "truck", "tank", "fighter"} {
		m, guest, vehicle := aboard(t, sim.Coop, kind)
		onlooker, dice := m.Connect(), rand.New(rand.NewPCG(5, 6))
		for range 8 {
			for privileged.Of(sim.Players.Get(guest, guest.Player)).Sequence() != guest.Input.Sequence {
				m.Run(0)
			}
			guest.Input.Forward, guest.Input.Right, guest.Input.Yaw, guest.Input.Pitch = sim.AxisOf(1), sim.AxisOf(dice.Float32()-0.5), dice.Float32(), 0.2
			for c := guest.Input; c.Sequence < guest.Input.Sequence+18; {
				c.Sequence++
				privileged.Of(guest.World).Predict(guest.Player, c)
			}
			seat, hull := *sim.Places.Get(guest, guest.Player), *sim.Places.Get(guest, vehicle)
			m.Run(0.3)
			if seat != *sim.Places.Get(m, guest.Player) || hull != *sim.Places.Get(m, vehicle) {
				t.Fatalf("a %s is at %v, and was foreseen at %v", kind, *sim.Places.Get(m, vehicle), hull)
			}
		}
		was := *sim.Figures.Get(m, vehicle)
		m.Run(0.05)
		above := geom.Sweep{From: was.Heart().Raised(9), To: was.Heart().Raised(-2)}
		if seen := sim.Figures.Get(onlooker, vehicle).Heart(); was.Heart().Z > 85 || seen.Dist(was.Heart()) > 0.15 || onlooker.Collision().Sweep(above, sim.Shots).Entity != vehicle {
			t.Errorf("a %s was at %v, and is seen at %v", kind, was.Heart(), seen)
		}
	}
}

func TestAVehicleIsFreeOnceItsRiderLeavesOrRespawns(t *testing.T) {
	for _, goes := range []func(*sim.World, sim.Entity){(*sim.World).Despawn, (*sim.World).Respawn} {
		m, guest, vehicle := aboard(t, sim.Coop, "saloon")
		goes(m.World, guest.Player)
		sim.Places.Get(m, m.Player).At = geom.V(32, 0, 90)
		m.Run(0.1)
		m.Hold("use", 0)
		if sim.VehicleOf(m, m.Player) != vehicle || sim.VehicleOf(m, guest.Player) != 0 {
			t.Error("it is not free")
		}
	}
}

func TestADeathmatchHasNoHostileVehicleAndReplacesAWreck(t *testing.T) {
	m := hosting(t, sim.Deathmatch, `{class = "tank", at = [0, 0, -60], crew = "hostile"}, {class = "saloon", at = [0, 0, -30]}`)
	guest, ray := m.Connect(), geom.Sweep{From: geom.V(0, 0.7, -10), To: geom.V(0, 0.7, -99)}
	sim.Places.Get(m, guest.Player).At = geom.V(9, 0, 0)
	m.Hurt(sim.Hit{Target: m.Collision().Sweep(ray, sim.Shots).Entity, Damage: 1e6})
	m.Run(0.3)
	if guest.Collision().Sweep(ray, sim.Shots).Hit {
		t.Error("something is left")
	}
	m.Run(20)
	if !guest.Collision().Sweep(ray, sim.Shots).Hit {
		t.Error("nothing came back")
	}
}

type secret struct{}

func (secret) EventName() string { return "secret" }

func TestCheckNamesAnUndeclaredEventAndABadTag(t *testing.T) {
	type dial struct {
		Turn float32 `net:"round"`
	}
	for want, simulate := range map[string]func(*sim.Rules){
		"sim.Declare[secret]":             func(r *sim.Rules) { r.AddSystem(func(w *sim.World) { w.Emit(secret{}) }) },
		`"rumour" needs Rules.DeclareAny`: func(r *sim.Rules) { r.AddSystem(func(w *sim.World) { w.Emit(sim.AnyEvent{Name: "rumour"}) }) },
		`net:"round"`:                     func(r *sim.Rules) { sim.Register[dial](r, "dial") },
	} {
		v, p := &verdict{TB: t}, plugins.Plugin{Name: "p", Simulate: func(r *sim.Rules) error { simulate(r); return nil }}
		plugintest.Check(v, "", func() []plugins.Plugin { return []plugins.Plugin{p} }, func(m *plugintest.Match) { m.Run(0.1) })
		if !strings.Contains(v.errors, want) {
			t.Errorf("want %q, got %q", want, v.errors)
		}
	}
}

func TestRunningEitherMatchDrawsTheOneThatIsShown(t *testing.T) {
	for _, showsClient := range []bool{false, true} {
		frames, hits := 0, 0
		m := plugintest.New(t, "", plugins.Plugin{Name: "witness", Draw: func(f *plugins.Frame) {
			frames++
			for _, event := range f.Events {
				if _, ok := event.(sim.Hit); ok {
					hits++
				}
			}
		}})
		m.SetMode(sim.Coop, 0)
		shown, other := m, m.Connect()
		if showsClient {
			shown, other = other, shown
		}
		shown.Show()
		m.Hurt(sim.Hit{Target: shown.Player, Damage: 1})
		other.Run(0.5)
		if frames != 30 || hits != 1 {
			t.Errorf("showing the client %t, %d frames saw %d hits", showsClient, frames, hits)
		}
	}
}
