package enemies_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func march() plugins.Plugin {
	var enemies plugins.Enemies
	var ai plugins.EnemyAI
	return plugins.Plugin{
		Name: "march", New: march,
		Uses: []plugins.Need{plugins.Use(&enemies), plugins.Use(&ai)},
		Simulate: func(r *sim.Rules) error {
			goals := sim.Register[geom.Vec3](r, "march.goal")
			r.AddSystem(func(w *sim.World) {
				for e := range sim.Enemies.All(w) {
					status := ai.Status(w, e)
					if status.Kind != "heavy" {
						continue
					}
					goal := goals.Get(w, e)
					if goal == nil {
						goal = goals.Set(w, e, geom.V(5, 0, -12))
					}
					if status.Arrived || status.NoPath {
						goal.X = -goal.X
						if err := ai.OrderAttack(w, e, "zigzag"); err != nil {
							panic(err) // The game shows it, and disables this plugin.
						}
					}
					enemies.Order(w, e, plugins.Orders{Go: true, To: *goal})
				}
			})
			return nil
		},
	}
}

// Another plugin sends a robot to and fro, and chooses some of its attacks.
func Example_orders() {
	m := plugintest.New(&testing.T{}, `entity = [{class = "heavy", at = [0, 0, -12], yaw = 180}]`, attacks.Plugin(), enemies.Plugin(), march())
	m.Run(10)
	for _, windUp := range plugintest.Events[sim.WindUp](m) {
		if windUp.Attack != "" {
			fmt.Println(windUp.Attack)
		}
	}
	// Output: zigzag
}
