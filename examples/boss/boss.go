// Package boss is an example: a stock robot with a mind of its own, attacks in Go, and a health bar.
// Fight it with `go run ./examples courtyard`.
package boss

import (
	"embed"
	"errors"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

//go:embed enemies maps
var files embed.FS

const secondsAtPost = 4

// posts are where the boss stands in turn, relative to its spawn point.
var posts = [...]geom.Vec3{{X: -7, Z: 2}, {}, {X: 7, Z: 2}, {}}

// phases are its orders for each third of its health. The bits choose among the attacks in enemies/overseer.toml.
var phases = [...]plugins.Orders{{Attacks: 0b0011}, {Attacks: 0b0101, Haste: 1.15}, {Attacks: 0b1101, Haste: 1.3}}

// mind is the component that holds what a boss remembers.
type mind struct {
	Phase  int
	Home   geom.Vec3 `net:"-"`
	Post   int       `net:"-"`
	Waited sim.Tick  `net:"-"` // at that post
}

type overseer struct {
	enemies plugins.Enemies
	ai      plugins.EnemyAI
	attacks plugins.Attacks
	minds   sim.Component[mind]
	texts   scene.TextCache
}

// Plugin adds the overseer, which walks between posts and summons help as each phase begins, and a map for it.
func Plugin() plugins.Plugin {
	o := &overseer{}
	return plugins.Plugin{
		Name: "overseer", New: Plugin, About: "a large robot that fights in three phases", Files: files,
		Uses:     []plugins.Need{plugins.Use(&o.enemies), plugins.Use(&o.ai), plugins.Use(&o.attacks)},
		Simulate: o.simulate,
		Widgets:  []plugins.Widget{{Corner: plugins.TopRight, W: 300, H: 30, Visible: o.isAlive, Draw: o.drawHealth}},
	}
}

func (o *overseer) simulate(r *sim.Rules) error {
	o.minds = sim.Register[mind](r, "overseer.mind")
	r.AddSystem(func(w *sim.World) {
		for e := range sim.Enemies.All(w) {
			if status := o.ai.Status(w, e); status.Kind == "overseer" {
				o.think(w, e, status)
			}
		}
	})
	return errors.Join(
		o.attacks.AddAttack(plugins.Attack{Name: "pincer", Steps: []plugins.AttackStep{{Launch: pincer}}}),
		o.attacks.AddAttack(plugins.Attack{Name: "summon", Steps: []plugins.AttackStep{{Launch: o.summon}}}),
	)
}

func (o *overseer) think(w *sim.World, boss sim.Entity, status plugins.EnemyStatus) {
	m := o.minds.Get(w, boss)
	if m == nil {
		m = o.minds.Set(w, boss, mind{Home: sim.Places.Get(w, boss).At})
	}
	health := sim.Healths.Get(w, boss)
	if phase := min(int((1-health.Now/health.Max)*float32(len(phases))), len(phases)-1); phase > m.Phase {
		m.Phase = phase
		if err := o.ai.OrderAttack(w, boss, "summon"); err != nil {
			panic(err) // The game shows the mistake, and disables this plugin.
		}
	}
	if status.Arrived {
		m.Waited++
	}
	if status.NoPath || m.Waited > sim.Ticks(secondsAtPost) {
		m.Post = (m.Post + 1) % len(posts)
		m.Waited = 0
	}
	orders := phases[m.Phase]
	orders.Go = true
	orders.To = m.Home.Add(posts[m.Post])
	o.enemies.Order(w, boss, orders)
}

// pincer fires a bolt from each side of the boss. They meet at the player's head.
func pincer(w *sim.World, aim sim.Aim) {
	aim.Damage /= 2
	for _, side := range [...]float32{-1.3, 1.3} {
		aim.From = beside(w, aim.Shooter, geom.V(side, 3, -0.5))
		w.Launch(aim)
	}
}

// summon spawns a minion on each side of the boss, short of any wall, and sends it after the player.
func (o *overseer) summon(w *sim.World, aim sim.Aim) {
	boss := *sim.Places.Get(w, aim.Shooter)
	for _, side := range [...]float32{-2, 2} {
		body := geom.Sweep{From: boss.At.Raised(1), To: beside(w, aim.Shooter, geom.V(side, 1, -1)), Half: geom.V(0.5, 0.9, 0.5)}
		middle := w.Collision().SweepAs(aim.Shooter, body, sim.Movement).At
		minion := o.enemies.SpawnEnemy(w, "rusher", sim.Place{At: middle.Raised(-0.9), Yaw: boss.Yaw})
		o.enemies.Order(w, minion, plugins.Orders{Target: aim.Target})
		w.Emit(plugins.Blast{By: aim.Shooter, At: middle, Radius: 3}) // The event alone hurts nobody.
	}
}

// beside returns the point at an offset from an entity: to its right, above its feet and behind it.
func beside(w *sim.World, e sim.Entity, offset geom.Vec3) geom.Vec3 {
	place := sim.Places.Get(w, e)
	return geom.Pose{At: place.At}.Turned(place.Yaw, 0, 0).Apply(offset)
}

func (o *overseer) isAlive(f *plugins.Frame) bool { return o.minds.Count(f.Now) > 0 }

func (o *overseer) drawHealth(f *plugins.Frame, in scene.Rect) {
	for boss, m := range o.minds.All(f.Now) {
		health := sim.Healths.Get(f.Now, boss)
		track := f.Scene.Canvas.Readout(in, scene.Readout{Figure: "OVERSEER", Caption: o.texts.Number("PHASE %d", m.Phase+1)})
		f.Scene.Canvas.Gauge(track, health.Now/health.Max, colour.Danger)
		break // The widget has room for one.
	}
}
