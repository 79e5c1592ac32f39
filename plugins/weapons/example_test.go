package weapons_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

// Another plugin adds a gun through the facade.
func Example() {
	var arsenal plugins.Weapons
	pistol := plugins.Plugin{
		Name: "pistol",
		Uses: []plugins.Need{plugins.Use(&arsenal)},
		Simulate: func(*sim.Rules) error {
			return arsenal.AddWeapon(plugins.Weapon{Name: "pistol", Slot: 4, Damage: 30, Interval: 0.4, Magazine: 6})
		},
	}

	m := plugintest.New(&testing.T{}, "", weapons.Plugin(), pistol)
	m.Hold("weapon_4", 0.5)
	m.Hold("fire", 0.1)
	fmt.Println(plugintest.Events[sim.Fire](m)[0].Weapon)
	// Output: pistol
}
