package scripts

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/avatars"
	"github.com/flinch-game/flinch/plugins/effects"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

// scramble sets a random field of each body to an extreme value, several times a second.
const scramble = `
EXTREMES = [0, 1, -1, 0.000001, 1000000, -1000000]

def extreme():
    return EXTREMES[random_int(len(EXTREMES))]

def scramble():
    for e in entities("body"):
        choice = random_int(9)
        if choice == 0: e.body.velocity = vec(extreme(), extreme(), extreme())
        elif choice == 1: e.body.speed = extreme()
        elif choice == 2: e.body.stature = extreme()
        elif choice == 3: e.body.stance = {"lean": extreme(), "duck": extreme()}
        elif choice == 4: e.place.at = vec(extreme(), abs(extreme()), extreme())
        elif choice == 5: e.place.pitch = extreme()
        elif choice == 6: e.health.max = extreme()
        elif choice == 7: e.health.now = 1000000
        else: e.place.at = vec(random(-9, 9), 0, random(-9, 9))

every(0.1, scramble)
`

func TestNoValueThatAScriptCanStoreBreaksTheGame(t *testing.T) {
	robots := "entity = [{class = 'rifleman', at = [0, 0, -9]}, {class = 'heavy', at = [4, 0, -9]}, {class = 'rusher', at = [-4, 0, -9]}]"
	r := newRig(t, scramble, robots, weapons.Plugin(), attacks.Plugin(), enemies.Plugin(), avatars.Plugin(), effects.Plugin())
	r.SetMode(sim.Coop, 0)
	r.Connect()
	r.Show()
	r.Input = sim.Command{Forward: sim.AxisOf(1), Buttons: r.Button("fire")}
	for range 20 {
		r.Run(0.5)
		r.Respawn(r.Player)
		for e, place := range sim.Places.All(r) {
			if sum := float64(place.At.Dot(geom.V(1, 1, 1))); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("at tick %d, entity %d is at %v", r.Tick(), e, place.At)
			}
		}
	}
	r.wantPrinted()
}
