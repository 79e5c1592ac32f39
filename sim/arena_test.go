package sim

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

const full = Axis(127)

// arena is a match on a wide floor, with a player at the origin who faces -Z.
type arena struct {
	*World
	*Place
	*Body
	player Entity
	events []Event
}

// newArena takes TOML that adds to the map.
func newArena(t *testing.T, toml string) *arena {
	t.Helper()
	return arenaWith(t, NewRules(), toml)
}

func arenaWith(t *testing.T, r *Rules, toml string) *arena {
	t.Helper()
	toml += box(0, -1, 0, 400, 1, 400) + "[[entity]]\nclass = 'player'\nat = [0, 0, 0]"
	m, err := maps.Parse("arena", []byte(toml))
	if err != nil {
		t.Fatal(err)
	}
	w, err := NewWorld(r, m, 1)
	if err != nil {
		t.Fatal(err)
	}
	e := w.Join()
	a := &arena{World: w, Place: Places.Get(w, e), Body: Bodies.Get(w, e), player: e}
	a.tick(Command{}) // to land
	return a
}

// box returns TOML for a box, by the centre of its underside and its size. More keys may follow.
func box(x, y, z, width, height, depth float32) string {
	return fmt.Sprintf("[[box]]\nat = [%g, %g, %g]\nsize = [%g, %g, %g]\n", x, y, z, width, height, depth)
}

// ramp is like box, for a ramp that rises toward -Z.
func ramp(x, y, z, width, height, depth float32) string {
	return fmt.Sprintf("[[ramp]]\nat = [%g, %g, %g]\nsize = [%g, %g, %g]\n", x, y, z, width, height, depth)
}

func (a *arena) tick(c Command) {
	a.Command(a.player, c)
	a.events = append(a.events, a.Step()...)
}

func (a *arena) run(seconds float32, c Command) {
	for range Ticks(seconds) {
		a.tick(c)
	}
}

func (a *arena) eye() geom.Vec3 { return Figures.Get(a, a.player).Eye() }

func (a *arena) health() *Health { return Healths.Get(a, a.player) }

func (a *arena) score() Score { return Players.Get(a, a.player).Score }

func (a *arena) enemy(at geom.Vec3) Entity {
	e := a.SpawnBody(Place{At: at}, Body{Stature: 1}, 10)
	Enemies.Set(a.World, e, Enemy{})
	return e
}

func count[E Event](a *arena) (n int) {
	for _, event := range a.events {
		if _, ok := event.(E); ok {
			n++
		}
	}
	return n
}

func randomCommand(rng *rand.Rand) Command {
	axis := func() Axis { return AxisOf(4*rng.Float32() - 2) }
	return Command{
		Yaw: 7 * rng.Float32(), Pitch: 4*rng.Float32() - 2,
		Forward: axis(), Right: axis(), Lean: axis(), Duck: axis(), Buttons: Buttons(rng.Uint64()),
	}
}

func wantAbout(t *testing.T, what string, got, want, within float32) {
	t.Helper()
	if !(geom.Abs(got-want) <= within) {
		t.Errorf("%s = %g, want %g ± %g", what, got, want, within)
	}
}
