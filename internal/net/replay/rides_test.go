package replay

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/rides"
	"github.com/flinch-game/flinch/sim"
)

func TestARideThroughAModsMapPlaysWithoutTheMod(t *testing.T) {
	now := newRig(t, rides.Plugin())
	then := newRig(t)
	then.write("maps/rink.toml", yard)
	then.write("maps/lap.toml", "kind = 'ride'\nbase = 'rink'\nentity = [{ class = 'ride_start', at = [0, 0, 0] }, { class = 'ride_point', beat = 2, at = [3, 1, -4] }]")
	var err error
	then.Host, err = host.Load([]plugins.Plugin{rides.Plugin()}, nil, then.folder)
	must(t, err)
	r, name := then.create()
	path := then.recordPlayer(r, "lap", 30)
	r.Close()

	p := now.play(name)
	for p.Now.Tick() < 30 {
		p.Step()
		expectOn(t, p, path)
	}
	namesTheMod := len(now.warnings) == 1 && strings.Contains(now.warnings[0].Error(), "recorded with --mod "+filepath.Base(then.folder))
	if !namesTheMod || len(p.Map.Brushes) == 0 || sim.Rails.Count(p.Now) != 1 || path[30].At.Y == 0 {
		t.Errorf("its map has %d brushes, and the warnings are %v", len(p.Map.Brushes), now.warnings)
	}
}
