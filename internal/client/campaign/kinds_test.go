package campaign

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

func TestAMapsKindIsItsOwnOrFollowsFromTheCampaign(t *testing.T) {
	c := Campaign{Chapters: []Chapter{{Map: "a", Lesson: true}, {Map: "b"}, {Map: "c"}}, Endless: Chapter{Map: "d"}}
	for want, m := range map[string]maps.Summary{
		"lesson": {Name: "a"}, "chapter": {Name: "b"}, "ride": {Name: "c", Kind: maps.Ride}, "endless": {Name: "d"}, "free": {Name: "e"},
	} {
		if got := c.KindOf(m); got != want {
			t.Errorf("%s is %s, not %s", m.Name, got, want)
		}
	}
}

func TestRidesOfModsFollowTheBuiltInOnesAndAllNeedAPlugin(t *testing.T) {
	all := []maps.Summary{
		{Name: "a-mod", Kind: maps.Ride}, {Name: "arena"}, {Name: "b-mod", Kind: maps.Ride, Order: 1},
		{Name: "pier", Kind: maps.Ride, Order: 3}, {Name: "plaza", Kind: maps.Ride, Order: 2},
	}
	var names []string
	for _, ride := range Rides(all, []plugins.Plugin{{Name: "rails", MapKinds: []maps.Kind{maps.Ride}}}) {
		names = append(names, ride.Name)
	}
	if want := []string{"plaza", "pier", "b-mod", "a-mod"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
	if rides := Rides(all, []plugins.Plugin{{Name: "glass"}}); len(rides) > 0 {
		t.Errorf("%v are offered without a plugin that plays them", rides)
	}
}
