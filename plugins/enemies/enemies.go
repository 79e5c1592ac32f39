// Package enemies is the plugin behind the enemies facade: robots that wake,
// close in, wind up and fire bolts. It brings one kind, the sentry.
package enemies

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const stature = 1.15 // of a robot, beside a person

type squad struct {
	rules *sim.Rules
	kinds []plugins.EnemyKind
	minds sim.Component[mind]
	turns sim.Component[turn]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	s := &squad{}
	p := &puppeteer{squad: s}
	return plugins.Plugin{
		Name:     "enemies",
		About:    "robots that wind up and fire bolts",
		Provides: []plugins.Offer{plugins.Provide[plugins.Enemies](s)},
		Uses:     []plugins.Need{plugins.Use(&p.materials), plugins.Use(&p.audio)},
		Simulate: s.simulate,
		Present:  p.present,
		Draw:     p.draw,
		Widgets: []plugins.Widget{{
			Corner: plugins.TopLeft, W: 150, H: 40, Draw: drawCount,
			Visible: func(f *plugins.Frame) bool { return sim.Enemies.Count(f.Now) > 0 },
		}},
	}
}

func (s *squad) simulate(r *sim.Rules) error {
	s.rules, s.kinds = r, nil
	s.minds = sim.Register[mind](r, "enemies.mind")
	s.turns = sim.Register[turn](r, "enemies.turn")
	sim.On(r, func(w *sim.World, e sim.Join) { s.turns.Set(w, e.Player, turn{WindUp: w.Tick() + sim.Ticks(grace)}) })
	sim.On(r, s.hear)
	sim.On(r, s.feel)
	r.AddSystem(s.think)
	return s.AddEnemy(plugins.EnemyKind{
		Name: "sentry", Health: 110, Speed: 3.2, Range: 20, WindUp: 0.7, Rest: 1.3, BoltSpeed: 17, Damage: 14,
	})
}

func (s *squad) AddEnemy(kind plugins.EnemyKind) error {
	switch {
	case kind.Name == "":
		return errors.New("an enemy kind needs a name")
	case kind.Health <= 0 || kind.BoltSpeed <= 0 || kind.Range <= 0 || kind.WindUp <= 0:
		return fmt.Errorf("enemy kind %q needs health, a range, a wind-up and a bolt speed above zero", kind.Name)
	}
	s.kinds = append(s.kinds, kind)
	s.rules.AddClass(sim.Class{Name: kind.Name, Keys: []string{"hold"}, Spawn: s.spawnFromMap})
	return s.rules.Err()
}

func (s *squad) SpawnEnemy(w *sim.World, name string, at sim.Place) sim.Entity {
	i := slices.IndexFunc(s.kinds, func(k plugins.EnemyKind) bool { return strings.EqualFold(k.Name, name) })
	if i < 0 {
		return 0
	}
	e := w.SpawnBody(at, sim.Body{Speed: s.kinds[i].Speed, Stature: stature}, s.kinds[i].Health)
	sim.Enemies.Set(w, e, sim.Enemy{})
	s.minds.Set(w, e, mind{Kind: i, Post: at.Yaw, Side: 1})
	broaden(sim.Figures.Get(w, e))
	return e
}

func (s *squad) spawnFromMap(w *sim.World, from maps.Entity) error {
	m := s.minds.Get(w, s.SpawnEnemy(w, from.Class, sim.Place{At: from.At, Yaw: from.Yaw}))
	if text, ok := from.Keys["hold"]; ok {
		var err error
		if m.Holds, err = strconv.ParseBool(text); err != nil {
			return errors.New(`"hold" must be true or false`)
		}
	}
	return nil
}

// broaden fits a person's figure to a robot's armour.
func broaden(f *sim.Figure) {
	f.Chest.A = f.Chest.A.Raised(-0.14)
	f.Head.Radius, f.Chest.Radius, f.Legs.Radius = 0.19, 0.36, 0.28
}

func drawCount(f *plugins.Frame, in scene.Rect) {
	c, left := &f.Scene.Canvas, sim.Enemies.Count(f.Now)
	count, big := strconv.Itoa(left), scene.Style{Font: assets.Display, Size: 24, Colour: colour.White}
	caption := "ROBOTS LEFT"
	if left == 1 {
		caption = "ROBOT LEFT"
	}
	c.Fill(in, colour.Ink.Fade(0.62))
	c.Fill(scene.Rect{X: in.X, Y: in.Y, W: 4, H: in.H}, colour.Danger)
	c.Text(count, in.X+15, in.Y+in.H/2, big)
	c.Text(caption, in.X+23+big.Width(count), in.Y+in.H/2+1, scene.Style{Font: assets.Bold, Size: 14, Colour: colour.Mist})
}
