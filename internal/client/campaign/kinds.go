package campaign

import (
	"cmp"
	"io/fs"
	"math"
	"slices"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

// KindOf returns how a map is played: "ride" if the map says so, and otherwise "lesson", "chapter", "endless" or
// "free", by its place in the campaign.
func (c Campaign) KindOf(m maps.Summary) string {
	chapter := c.Index(m.Name)
	switch {
	case m.Kind != "":
		return string(m.Kind)
	case chapter >= 0 && c.Chapters[chapter].Lesson:
		return "lesson"
	case chapter >= 0:
		return "chapter"
	case m.Name == c.Endless.Map:
		return "endless"
	}
	return "free"
}

// Playable reports whether some plugins can play a kind of map.
func Playable(kind maps.Kind, present []plugins.Plugin) bool {
	return kind == "" || slices.ContainsFunc(present, func(p plugins.Plugin) bool { return slices.Contains(p.MapKinds, kind) })
}

// Rides returns the rides among some maps, or none if no plugin plays rides. The built-in ones come first, and then
// those of mods. Each group is sorted by the maps' order, and then by name.
func Rides(all []maps.Summary, present []plugins.Plugin) []maps.Summary {
	if !Playable(maps.Ride, present) {
		return nil
	}
	rides := slices.DeleteFunc(slices.Clone(all), func(m maps.Summary) bool { return m.Kind != maps.Ride })
	builtIn := builtInNames(present)
	group := func(m maps.Summary) int {
		if slices.Contains(builtIn, m.Name) {
			return 0
		}
		return 1
	}
	slices.SortFunc(rides, func(a, b maps.Summary) int {
		return cmp.Or(
			cmp.Compare(group(a), group(b)),
			cmp.Compare(cmp.Or(a.Order, math.MaxInt), cmp.Or(b.Order, math.MaxInt)),
			cmp.Compare(a.Name, b.Name),
		)
	})
	return rides
}

// builtInNames returns the maps that come with the game, or with a plugin that plays rides.
func builtInNames(present []plugins.Plugin) []string {
	names := maps.Names()
	for _, p := range present {
		if p.Files != nil && slices.Contains(p.MapKinds, maps.Ride) {
			names = append(names, maps.NamesIn(p.Files)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// FirstRide returns the first of the content's [Rides]. It reads the maps of mods only if no built-in map is a ride.
func FirstRide(content fs.FS, present []plugins.Plugin) (first maps.Summary, found bool) {
	rides := mainRides(content, present)
	if len(rides) == 0 {
		return maps.Summary{}, false
	}
	return rides[0], true
}

// mainRides returns the built-in rides or, if there are none, those of mods.
func mainRides(content fs.FS, present []plugins.Plugin) []maps.Summary {
	if !Playable(maps.Ride, present) {
		return nil
	}
	var builtIn []maps.Summary
	for _, name := range builtInNames(present) {
		builtIn = append(builtIn, maps.SummaryOf(content, name))
	}
	if rides := Rides(builtIn, present); len(rides) > 0 {
		return rides
	}
	return Rides(maps.List(content), present)
}
