package weapons

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var pistol = plugins.Weapon{Name: "pistol", Slot: 9, Damage: 10, Interval: 0.5, Reload: 1, Magazine: 3, Reserve: 4}

// gallery is a match in which the player holds a weapon that a test chose.
type gallery struct {
	*plugintest.Match
	plugin plugins.Plugin
	facade plugins.Weapons
}

func newGallery(t *testing.T, toml string, weapon plugins.Weapon) *gallery {
	t.Helper()
	g := &gallery{plugin: Plugin()}
	g.Match = plugintest.New(t, toml, g.plugin,
		plugins.Plugin{
			Name: "smith", Uses: []plugins.Need{plugins.Use(&g.facade)},
			Simulate: func(*sim.Rules) error { return g.facade.AddWeapon(weapon) },
		})
	g.Hold("weapon_9", drawSeconds)
	return g
}

func (g *gallery) tap(action string, thenWait float32) {
	g.Hold(action, 0)
	g.Run(thenWait)
}

func (g *gallery) want(t *testing.T, when string, shots, loaded, spare int) {
	t.Helper()
	ammo := g.facade.(*system).inventories.Get(g, g.Player).Ammo[2]
	if got, want := [3]int{len(plugintest.Events[sim.Fire](g.Match)), ammo.Loaded, ammo.Spare}, [3]int{shots, loaded, spare}; got != want {
		t.Errorf("%s: shots, loaded and spare are %v, want %v", when, got, want)
	}
}

func TestAHeldTriggerFiresAtTheIntervalAndReloadsUntilNothingIsLeft(t *testing.T) {
	g := newGallery(t, "", pistol)
	g.Hold("fire", 1.1)
	g.want(t, "after 1.1 s", 3, 0, 4)
	g.Hold("fire", 1.3)
	g.want(t, "while reloading", 3, 0, 4)
	g.Run(0.1)
	g.want(t, "reloaded", 3, 3, 1)
	g.Hold("fire", 9)
	g.want(t, "at the end", 7, 0, 0)
}

func TestReloadingTopsUpOnlyAMagazineThatNeedsIt(t *testing.T) {
	g := newGallery(t, "", pistol)
	g.tap("reload", 0)
	g.tap("fire", 0.5)
	g.want(t, "after reloading a full magazine", 1, 2, 4)
	g.tap("reload", 1)
	g.want(t, "after reloading", 1, 3, 3)
}

func TestAPullJustTooEarlyIsRememberedAndAnEarlierOneIsNot(t *testing.T) {
	for wait, shots := range map[float32]int{0.1: 1, 0.4: 2} {
		g := newGallery(t, "", pistol)
		g.tap("fire", wait)
		g.tap("fire", 1)
		g.want(t, fmt.Sprint("after ", wait, " s"), shots, 3-shots, 4)
	}
}

func TestSwitchingTakesAMomentAndAbandonsAReload(t *testing.T) {
	g := newGallery(t, "", pistol)
	g.tap("fire", 0)
	g.tap("reload", 0.5)
	g.tap("next_weapon", 0)
	g.tap("fire", 2)
	g.want(t, "just after the switch", 1, 2, 4)
	g.tap("weapon_8", 0) // there is none
	g.tap("fire", 0)
	if shots := plugintest.Events[sim.Fire](g.Match); shots[len(shots)-1].Weapon != "carbine" {
		t.Errorf("got %+v", shots)
	}
}

func TestNeitherSwitchingNorReloadingHurriesASlowGun(t *testing.T) {
	slow := pistol
	slow.Interval = 3
	for _, trick := range [][]string{{"weapon_1", "weapon_9"}, {"reload"}} {
		g := newGallery(t, "", slow)
		g.tap("fire", 0)
		for _, action := range trick {
			g.tap(action, 0)
		}
		for i, seconds := range []float32{2.5, 0.6} {
			g.Hold("fire", seconds)
			if len(plugintest.Events[sim.Fire](g.Match)) != i+1 {
				t.Errorf("%v: got %v, want %d shots", trick, plugintest.Events[sim.Fire](g.Match), i+1)
			}
		}
	}
}

func TestAHeadShotDoesMoreDamage(t *testing.T) {
	for height, want := range map[float32]float32{0.5: 10, 1.2: 10, sim.EyeHeight: 10 * headFactor, 1.9: 0} {
		g := newGallery(t, "", pistol)
		dummy := g.Dummy(geom.V(3, 0, -20), 100)
		g.LookAt(geom.V(3, height, -20))
		g.tap("fire", 0)
		if got := 100 - sim.Healths.Get(g, dummy).Now; geom.Abs(got-want) > 0.01 {
			t.Errorf("at a height of %g: %g damage, want %g", height, got, want)
		}
	}
}

func TestShotsLandUnderTheCrosshairInAnyStance(t *testing.T) {
	mark := geom.V(2, 2.5, -9.5)
	for _, stance := range []sim.Command{{}, {Lean: 127}, {Lean: -127, Duck: 127}} {
		g := newGallery(t, "[[box]]\nat = [0, 0, -10]\nsize = [9, 9, 1]", pistol)
		g.Input = stance
		g.Run(0.2)
		g.LookAt(mark)
		g.tap("fire", 0)
		if got := plugintest.Events[sim.Impact](g.Match); len(got) != 1 || got[0].At.Dist(mark) > 0.01 {
			t.Errorf("%+v: got %+v", stance, got)
		}
	}
}

func TestALeanShootsPastCover(t *testing.T) {
	for lean, hits := range map[sim.Axis]int{0: 0, 127: 1} {
		g := newGallery(t, "[[box]]\nat = [0, 0, -1]\nsize = [0.6, 3, 0.5]", pistol)
		g.Dummy(geom.V(0, 0, -10), 100)
		g.Input.Lean = lean
		g.Run(0.2)
		g.LookAt(geom.V(0, 1.2, -10))
		g.tap("fire", 0)
		if len(plugintest.Events[sim.Hit](g.Match)) != hits {
			t.Errorf("with a lean of %d, want %d hits", lean, hits)
		}
	}
}

func TestPelletsFillTheirConeAndCanBeShotByAnotherPlugin(t *testing.T) {
	shotgun := pistol
	pellets := 0
	widest := float32(0)
	shotgun.Pellets, shotgun.Spread = 50, 0.1
	shotgun.Shoot = func(_ *sim.World, _ sim.Entity, _, direction geom.Vec3) {
		pellets, widest = pellets+1, max(widest, direction.Dist(geom.V(0, 0, -1)))
	}
	g := newGallery(t, "", shotgun)
	g.tap("fire", 0)
	g.want(t, "after one shot", 1, 2, 4)
	if pellets != 50 || widest < 0.08 || widest > 0.1 {
		t.Errorf("%d pellets strayed up to %g", pellets, widest)
	}
}

func TestSuppliesAreTakenOnlyWhileThereIsRoom(t *testing.T) {
	g := newGallery(t, "", pistol)
	g.Hold("fire", 9)
	for i, want := range []bool{true, true, false} {
		if g.facade.Supply(g.World, g.Player, 1) != want {
			t.Errorf("magazine %d: want room = %v", i+1, want)
		}
	}
	g.want(t, "supplied", 7, 0, 4)
	if g.facade.Supply(g.World, g.Spawn(), 1) {
		t.Error("something that is no player had room")
	}
}

func TestAWeaponThatCannotWorkIsRefused(t *testing.T) {
	facade := newGallery(t, "", pistol).facade
	for i := 3; i < maxWeapons; i++ {
		if err := facade.AddWeapon(plugins.Weapon{Name: fmt.Sprint("gun", i), Magazine: 1, Interval: 1}); err != nil {
			t.Fatal(err)
		}
	}
	for want, weapon := range map[string]plugins.Weapon{
		"needs a name":                     {Magazine: 1, Interval: 1},
		`"stick" needs a magazine`:         {Name: "stick", Interval: 1},
		"an interval above zero":           {Name: "hose", Magazine: 1},
		`"salve" has a damage`:             {Name: "salve", Magazine: 1, Interval: 1, Damage: -1},
		`"pistol" is added twice`:          pistol,
		`"tenth": a player can carry only`: {Name: "tenth", Magazine: 1, Interval: 1},
	} {
		if err := facade.AddWeapon(weapon); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

type shell struct {
	plugins.Shell
	lift float32
}

func (s *shell) Kick(_, pitch float32) { s.lift += pitch }
func (*shell) Prompt(string) string    { return "R" }

func TestAShotKicksAndFlashesAndTheHUDAsksForAReload(t *testing.T) {
	rifle := pistol
	rifle.Magazine, rifle.Recoil = 1, 0.02
	g, host := newGallery(t, "", rifle), &shell{}
	s := &scene.Scene{Camera: scene.Camera{FOV: 1}}
	client := &plugins.Client{Scene: s, Shell: host}
	if err := g.plugin.Present(client); err != nil {
		t.Fatal(err)
	}
	g.tap("fire", 0)
	f := &plugins.Frame{
		Client: client, Before: &g.Snapshot, Now: &g.Snapshot, Events: plugintest.Events[sim.Event](g.Match), Fresh: true, Player: g.Player,
		Comfort: plugins.Comfort{Flashes: true},
	}
	s.Begin(960, 600)
	g.plugin.Draw(f)
	if len(s.Objects) != 3 || !s.Objects[0].Held || !s.Objects[1].Held || !s.Objects[2].Held || len(s.Lights) == 0 || host.lift != rifle.Recoil {
		t.Errorf("drew %+v with %d lights, and lifted the aim by %g", s.Objects, len(s.Lights), host.lift)
	}
	hud := ""
	for _, widget := range g.plugin.Widgets {
		widget.Draw(f, scene.Rect{W: widget.W, H: widget.H})
	}
	for _, mark := range s.Canvas.Marks {
		hud += mark.Text
	}
	if !strings.Contains(hud, "R: RELOAD") {
		t.Errorf("the HUD says %q", hud)
	}
}

func TestADeathmatchGunComesFirstThereSharesItsDigitAndIsNowhereElse(t *testing.T) {
	for mode, want := range map[sim.Mode]string{sim.Coop: "carbine carbine carbine ", sim.Deathmatch: "pulser carbine pulser "} {
		m := plugintest.New(t, "", Plugin())
		m.SetMode(mode, 0)
		m.Respawn(m.Player)
		for range 3 {
			m.Hold("fire", 0)
			m.Hold("weapon_1", 1)
		}
		var fired string
		for _, shot := range plugintest.Events[sim.Fire](m) {
			fired += shot.Weapon + " "
		}
		if fired != want {
			t.Errorf("in mode %d, they fired %s", mode, fired)
		}
	}
}
