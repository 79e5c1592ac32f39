package stock_test

import (
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/stock"
)

func TestAPluginKeepsItsNameWhenABuiltInOneHasItToo(t *testing.T) {
	h, err := host.Load(stock.Plugins(plugins.Plugin{Name: "boss", About: "mine"}), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range h.Plugins {
		if p.Name == "boss" && p.About != "mine" {
			t.Errorf("the name went to the plugin that is about %q", p.About)
		}
	}
	if _, err := h.LoadMap("rooftop", func(err error) { t.Error(err) }); err != nil {
		t.Errorf("the built-in boss has gone: %v", err)
	}
}
