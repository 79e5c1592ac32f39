package view

import (
	"flag"
	"math"
	"math/rand/v2"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

var noiseSeeds = flag.Uint64("noise", 1, "how many seeds of nonsense to draw")

// stages holds a small map for each of two plugins, by its name.
var stages = map[string]string{
	"boss": `entity = [{ class = "boss_spawn", at = [0, 0, -11], yaw = 180 }, { class = "guardian", at = [3, 0, -9], yaw = 180 }]`,
	"rides": `entity = [
			{ class = "ride_start", at = [0, 0, 0] },
			{ class = "ride_point", beat = 8, at = [0, 0, -5], hold = 20, cover = true },
			{ class = "ride_attacker", beat = 6, at = [0, 0, -20], attacks = "marked gauntlet . . . . laser row", teach = "nod" }]`,
}

// noise is a plugin that shows the others what a broken server or replay might send: components and events whose
// fields have extreme values, and entities that lack a component.
type noise struct {
	rng    *rand.Rand
	rules  *sim.Rules
	client *sim.World
}

// isScrambled reports whether a component belongs to attacks, rides, shields, the boss or the score.
func isScrambled(kind raw.Kind) bool {
	prefixes := []string{"strike", "rail", "bolt", "player", "match", "boss.", "rides.", "counter.", "enemies.shield"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(kind.Name, prefix) })
}

func (n *noise) draw(f *plugins.Frame) {
	if n.client == nil {
		n.client, _ = sim.NewWorld(n.rules, f.Map, 1) // The match has made one already.
	}
	components, events := privileged.Of(n.rules).Kinds()
	tables := privileged.Of(f.Now)
	for slot := range tables.Slots() {
		if tables.Generation(slot)%2 == 0 {
			continue
		}
		has := func(name string) bool {
			return tables.Get(slices.IndexFunc(components, func(kind raw.Kind) bool { return kind.Name == name }), slot) != nil
		}
		mayLoseParts := slices.ContainsFunc([]string{"strike", "bolt", "boss.boss", "boss.weak_point"}, has) && !has("player") && !has("body")
		for i, kind := range components {
			isCore := slices.Contains([]string{"player", "match"}, kind.Name)
			switch component := tables.Get(i, slot); {
			case component != nil && isScrambled(kind):
				n.scramble(f, reflect.NewAt(kind.Type, component).Elem(), 12)
			case component == nil && isScrambled(kind) && !isCore && n.rng.IntN(200) == 0:
				n.scramble(f, reflect.NewAt(kind.Type, tables.Need(i, slot)).Elem(), 2)
			case component != nil && mayLoseParts && n.rng.IntN(200) == 0:
				tables.Remove(i, slot)
			}
		}
	}
	n.client.Restore(f.Now)
	privileged.Of(n.client).Predict(f.Player, sim.Command{Lean: 127})
	n.client.Save(f.Now)

	events = slices.DeleteFunc(slices.Clone(events), func(kind raw.Kind) bool {
		return !slices.Contains([]string{"sim", "boss", "counter", "enemies"}, path.Base(kind.Type.PkgPath()))
	})
	event := reflect.New(events[n.rng.IntN(len(events))].Type).Elem()
	n.scramble(f, event, 1)
	f.Events = append(slices.Clip(f.Events), event.Interface().(sim.Event))
}

// scramble gives an extreme value to one in so many of the numbers in a value. None is infinite, as on the wire.
func (n *noise) scramble(f *plugins.Frame, v reflect.Value, odds int) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem() // This makes an unexported field settable.
	whole := []int64{0, 1, -1, 7, 255, 1 << 20, math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64}[n.rng.IntN(10)]
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			n.scramble(f, v.Field(i), odds)
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			n.scramble(f, v.Index(i), odds)
		}
	case n.rng.IntN(odds) != 0:
	case v.Type() == reflect.TypeFor[sim.Entity]() && whole%2 != 0:
		v.Set(reflect.ValueOf(f.Player))
	case v.CanInt():
		v.SetInt(whole)
	case v.CanUint():
		v.SetUint(uint64(whole))
	case v.CanFloat():
		v.SetFloat([]float64{0, 0.03, -1, 1e-30, 1e6, -1e6, 1e30, -1e30}[n.rng.IntN(8)])
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	}
}

// No guard is on the plugins here, so a panic in one of them fails the test too.
func TestAttacksRidesAndBossesFullOfNoiseAreDrawnWithoutAPanic(t *testing.T) {
	const maxItems = 50_000 // in a frame
	for name, toml := range stages {
		t.Run(name, func(t *testing.T) {
			for seed := range *noiseSeeds {
				n := &noise{rng: rand.New(rand.NewPCG(seed, 1))}
				source := plugins.Plugin{Name: "noise", Draw: n.draw, Simulate: func(r *sim.Rules) error { n.rules = r; return nil }}
				var b bolts
				var hud feedback
				view := plugins.Plugin{
					Name:    "view",
					Present: func(c *plugins.Client) error { b = newBolts(c.Scene); return nil },
					Draw:    func(f *plugins.Frame) { hud.update(f); b.draw(f) },
					Widgets: []plugins.Widget{{Draw: hud.drawVignettes}, {Draw: hud.drawDamage}, {Draw: hud.drawBearings}},
				}
				m := plugintest.New(t, toml, append([]plugins.Plugin{source}, stock.Plugins(view)...)...)
				m.Protect(m.Player, math.MaxInt32)
				s := m.Show().Scene
				for m.Tick() < sim.Ticks(14) {
					m.Run(0)
					if items := len(s.Objects) + len(s.Particles) + len(s.Glows) + len(s.Canvas.Marks); items > maxItems {
						t.Fatalf("seed %d: tick %d draws %d items", seed, m.Tick(), items)
					}
				}
				if len(plugintest.Events[sim.StrikeLaunch](m)) == 0 {
					t.Error("nothing attacked")
				}
			}
		})
	}
}
