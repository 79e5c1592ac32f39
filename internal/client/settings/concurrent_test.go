package settings

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"github.com/flinch-game/flinch/plugins"
)

func TestGamesThatStartAndSaveAtOnceKeepEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "settings.toml")
	withSwitches := func(values []bool) *Settings {
		gadget := plugins.Plugin{Name: "gadget"}
		for i := range values {
			gadget.Settings = append(gadget.Settings, plugins.Switch{Key: fmt.Sprint("switch_", i), Value: &values[i]})
		}
		s := fresh(t, gadget)
		must(t, s.Load(path))
		return s
	}
	const count = 6
	var saves []func()
	for i := range count {
		values := make([]bool, count)
		s := withSwitches(values)
		values[i] = true
		saves = append(saves, func() {
			s.WriteTemplate()
			if err := s.Save(); err != nil {
				t.Error(err)
			}
		})
	}
	var games sync.WaitGroup
	for _, save := range saves {
		games.Go(save)
	}
	games.Wait()
	values := make([]bool, count)
	withSwitches(values)
	for i, on := range values {
		if !on {
			t.Errorf("the change of game %d is lost", i)
		}
	}
}
