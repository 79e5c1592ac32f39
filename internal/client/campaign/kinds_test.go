package campaign

import (
	"slices"
	"testing"
	"testing/fstest"
	"time"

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

func TestTheDailyRideFollowsTheDateInUTCAndIgnoresMods(t *testing.T) {
	ride := &fstest.MapFile{Data: []byte("kind = 'ride'\n")}
	own := fstest.MapFS{"maps/one.toml": ride, "maps/two.toml": ride}
	modded := fstest.MapFS{"maps/a-mod.toml": ride, "maps/one.toml": ride, "maps/two.toml": ride}
	present := []plugins.Plugin{{Name: "rails", Files: own, MapKinds: []maps.Kind{maps.Ride}}}
	midnight := time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC)

	today, _ := DailyAt(midnight, own, present)
	elsewhere, _ := DailyAt(midnight.Add(24*time.Hour-time.Second).In(time.FixedZone("", 13*3600)), modded, present)
	tomorrow, _ := DailyAt(midnight.Add(24*time.Hour), own, present)
	if today != elsewhere || tomorrow.Ride == today.Ride || tomorrow.Seed == today.Seed {
		t.Errorf("got %v, %v elsewhere, and %v tomorrow", today, elsewhere, tomorrow)
	}
	if today.Ride.Name != "one" || today.Seed != 8831564477691662060 { // Every version of the game must agree.
		t.Errorf("the day's ride has changed to %s with seed %d", today.Ride.Name, today.Seed)
	}
	if _, found := DailyAt(midnight, own, nil); found {
		t.Error("there is a daily ride without a plugin that plays it")
	}
}
