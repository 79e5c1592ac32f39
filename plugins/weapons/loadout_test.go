package weapons

import (
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestALoadoutLeavesOnlyItsWeaponsUntilTheNextSpawn(t *testing.T) {
	g := newGallery(t, "", pistol)
	if err := g.facade.(plugins.Loadouts).Arm(g.World, g.Player, "pistol", "shotgun"); err != nil {
		t.Fatal(err)
	}
	if g.facade.Supply(g.World, g.Player, 1) {
		t.Error("a weapon that the player lacks took ammunition")
	}
	shootAfter := func(action string) {
		g.tap(action, 1)
		g.tap("fire", 1)
	}
	shootAfter("weapon_1")
	shootAfter("next_weapon")
	shootAfter("next_weapon")
	g.Respawn(g.Player)
	shootAfter("weapon_1")
	var fired []string
	for _, shot := range plugintest.Events[sim.Fire](g.Match) {
		fired = append(fired, shot.Weapon)
	}
	if want := []string{"pistol", "shotgun", "pistol", "carbine"}; !slices.Equal(fired, want) {
		t.Errorf("the player fired %q, want %q", fired, want)
	}
}

func TestABadLoadoutIsRefusedAndChangesNothing(t *testing.T) {
	g := newGallery(t, "", pistol)
	arm := g.facade.(plugins.Loadouts).Arm
	before := g.Hash()
	for want, err := range map[string]error{
		`did you mean "shotgun"`:  arm(g.World, g.Player, "pistol", "shotgum"),
		`unknown weapon "pulser"`: arm(g.World, g.Player, "pulser"),
		"at least one weapon":     arm(g.World, g.Player),
		"needs a player":          arm(g.World, 0, "pistol"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
	if g.Hash() != before {
		t.Error("the match has changed")
	}
}
