package host_test

import (
	"sync"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

// hashAfterASecond plays a map with a player who runs and fires.
func hashAfterASecond(list []plugins.Plugin, name string) (uint64, error) {
	h, err := host.Load(list, nil)
	if err != nil {
		return 0, err
	}
	m, err := h.LoadMap(name, func(error) {})
	if err != nil {
		return 0, err
	}
	w, err := sim.NewWorld(h.Rules, m, 1)
	if err != nil {
		return 0, err
	}
	player := w.Join()
	for tick := range uint32(sim.TicksPerSecond) {
		w.Command(player, sim.Command{Sequence: tick + 1, Forward: 1, Buttons: h.Rules.Button("fire")})
		w.Step()
	}
	return w.Hash(), nil
}

// Under the race detector, this also shows that the instances share nothing that changes.
func TestFreshInstancesPlayTheSameMatchSideBySide(t *testing.T) {
	for _, name := range maps.Names() {
		first := stock.Plugins()
		second, ok := host.Fresh(first)
		if !ok {
			t.Fatal("a built-in plugin has no constructor")
		}
		var hashes [2]uint64
		var playing sync.WaitGroup
		for i, list := range [][]plugins.Plugin{first, second} {
			playing.Go(func() {
				var err error
				hashes[i], err = hashAfterASecond(list, name)
				if err != nil {
					t.Error(err)
				}
			})
		}
		playing.Wait()
		if hashes[0] != hashes[1] {
			t.Errorf("%s played to the hashes %x", name, hashes)
		}
	}
}

func TestAPluginThatTheProgramHasChangedGetsNoFreshInstance(t *testing.T) {
	changed := weapons.Plugin()
	changed.Simulate = func(*sim.Rules) error { return nil }
	cosmetic := weapons.Plugin()
	cosmetic.ContentKinds[0].AffectsRules = false
	for _, p := range []plugins.Plugin{changed, cosmetic, {Name: "bare"}} {
		_, guarded := host.NewGuard([]plugins.Plugin{p}, func(err error) { t.Error(err) })
		if _, ok := host.Fresh(guarded); ok {
			t.Errorf("%s got a fresh instance", p.Name)
		}
	}
}
