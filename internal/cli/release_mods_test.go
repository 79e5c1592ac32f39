package cli_test

import (
	"testing"

	"github.com/flinch-game/flinch/stock"
)

const plainRobot = "health = 9\nrange = 9\nwind_up = 1\nbolt_speed = 9\ndamage = 1\n"

func TestAModsRobotsMayHaveNamesThatTheGameTookUpLater(t *testing.T) {
	robots := map[string]string{}
	for _, name := range []string{"boss", "attacker", "ride", "rail", "warden", "fencer"} {
		robots["mine/enemies/"+name+".toml"] = plainRobot
	}
	enterFolderOf(t, robots)
	for _, name := range []string{"plaza", "first-ride", "rooftop"} {
		expectOutput(t, "sim "+name+" --mod mine --ticks 2", 0, "after 2 ticks", stock.Plugins()...)
	}
}

func TestAMapIsWarnedOfAnAttackThatItsRobotLacks(t *testing.T) {
	enterFolderOf(t, map[string]string{"mine/maps/yard.toml": `box = [{ at = [0, -1, 0], size = [40, 1, 40] }]
entity = [
  { class = "player", at = [0, 0, 0] },
  { class = "fencer", at = [0, 0, -9], attacks = "blade zigzog" },
]`})
	expectOutput(t, "inspect mine/maps/yard.toml", 0, `yard.toml:4: for a fencer: unknown attack "zigzog" (did you mean "zigzag"?)`, stock.Plugins()...)
}

func TestABuiltInRideKeepsItsBaseWhenAModReplacesThatMap(t *testing.T) {
	enterFolderOf(t, map[string]string{"mine/maps/pier.map": "This is not even a map.", "mine/maps/mine.toml": "base = 'pier'"})
	expectOutput(t, "sim first-ride --mod mine --ticks 2", 0, "after 2 ticks", stock.Plugins()...)
	expectOutput(t, "sim mine --mod mine --ticks 2", 1, "mine.toml:1: the base must be a TOML map", stock.Plugins()...)
}
