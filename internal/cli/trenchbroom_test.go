package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/tools/scaffold"
	"github.com/flinch-game/flinch/stock"
)

func TestTrenchBroomGetsTheRegisteredClasses(t *testing.T) {
	h, err := host.Load(stock.Plugins(), nil)
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "my game")
	if err := scaffold.TrenchBroom(dir, h.Rules); err != nil {
		t.Fatal(err)
	}
	fgd, _ := os.ReadFile(filepath.Join(dir, "Flinch.fgd"))
	for _, want := range []string{"= rifleman :", "patrol(string)", `@SolidClass = door : "Opens`} {
		if !strings.Contains(string(fgd), want) {
			t.Errorf("the FGD lacks %q", want)
		}
	}
	if config, _ := os.ReadFile(filepath.Join(dir, "GameConfig.cfg")); !json.Valid(config) {
		t.Error("the configuration is not JSON")
	}
	if _, err := os.Stat(filepath.Join(dir, "textures", "flinch", "concrete.png")); err != nil {
		t.Error(err)
	}
}
