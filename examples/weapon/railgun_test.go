package main

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

const wall = `
[[box]]
at = [0, 0, -20]
size = [10, 4, 1]
`

func TestOneShotGoesThroughARowOfTargetsButNotAWall(t *testing.T) {
	m := plugintest.New(t, wall, railgun(), weapons.Plugin())
	m.Dummy(geom.V(0, 0, -5), 100)
	m.Dummy(geom.V(0, 0, -10), 100)
	sheltered := m.Dummy(geom.V(0, 0, -25), 100)

	m.Hold("weapon_4", 0.5)
	m.Hold("fire", 0.1)

	if kills := plugintest.Events[sim.Kill](m); len(kills) != 2 {
		t.Errorf("the shot killed %d, want 2", len(kills))
	}
	if !sim.Living(m, sheltered) {
		t.Error("the shot went through the wall")
	}
}
