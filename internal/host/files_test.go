package host_test

import (
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
)

func TestAPluginBringsAMapAndItsMaterialUnlessItIsLeftOut(t *testing.T) {
	list := []plugins.Plugin{{Name: "jetty", Files: fstest.MapFS{
		"materials/tar.toml": {Data: []byte("colour = '#111'")},
		"maps/jetty.toml":    {Data: []byte("box = [{at = [0, -1, 0], size = [9, 1, 9], material = 'tar'}]\nentity = [{class = 'player', at = [0, 0, 0]}]")},
	}}}
	for _, without := range [][]string{nil, {"jetty"}} {
		h, err := host.Load(list, without)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := h.LoadMap("jetty", func(warning error) { t.Error(warning) }); (err == nil) != (without == nil) {
			t.Errorf("without %v: got %v", without, err)
		}
	}
}
