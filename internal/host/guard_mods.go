package host

import (
	"cmp"
	"fmt"

	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/plugins"
)

// guardFromMod returns a FromMod whose plugins each have a guard of their own. A panic in it is an error of that mod.
func (g *Guard) guardFromMod(maker guardedPlugin) func(plugins.Mod) (*plugins.Plugin, error) {
	if maker.FromMod == nil {
		return nil
	}
	return func(mod plugins.Mod) (made *plugins.Plugin, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("plugin %q panicked: %v", maker.Name, cause)
			}
		}()
		made, err = maker.FromMod(mod)
		if made == nil || err != nil {
			return nil, err
		}
		made.Name = cmp.Or(made.Name, mod.Name)
		guarded := g.add(*made, maker.guard)
		return &guarded, nil
	}
}

// disableMadeBy switches off the plugins that a disabled one has made of mods. They share its code, so a panic that
// none of their guards caught may have come from any of them.
func (g *Guard) disableMadeBy(maker *panicguard.Guard) {
	for _, w := range g.plugins {
		if w.maker == maker && w.guard.Disable() {
			g.disable(w.guard, fmt.Errorf("plugin %q is switched off too, as it needs %q", w.Name, maker.Name))
		}
	}
}
