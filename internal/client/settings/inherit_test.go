package settings

import (
	"testing"

	"github.com/flinch-game/flinch/plugins"
)

func TestSettingsAreInheritedWhetherOrNotTheyWereSaved(t *testing.T) {
	for _, saved := range []bool{true, false} {
		old := fresh(t)
		must(t, old.Load(fileWith(t, "version = 1\n[bindings]\nwave = ['L']\n")))
		old.GameSpeed = 0.5
		if saved {
			must(t, old.Save())
		}
		s := fresh(t, plugins.Plugin{Name: "new", Actions: []plugins.Action{{Name: "wave"}}})
		s.Inherit(old)
		if keys := s.Binding("wave").Keys; s.GameSpeed != 0.5 || len(keys) != 1 {
			t.Errorf("with saved %v, the speed is %v, and the keys are %v", saved, s.GameSpeed, keys)
		}
	}
}
