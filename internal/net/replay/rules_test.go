package replay

import (
	"flag"
	"io/fs"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/vehicles"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

// These are two versions of a plugin's component and event.
type (
	oldLamp struct {
		Watts  int16
		Flames uint8
		Heat   float32
	}
	newLamp struct {
		Colour uint32
		Heat   int32
		Watts  float64
	}
	oldChime struct {
		Note  int32
		Words string
		Gone  bool
	}
	newChime struct {
		Words int8
		Added string
		Note  float32
	}
)

func (oldChime) EventName() string { return "chime" }
func (newChime) EventName() string { return "chime" }

// pluginWithClass returns a plugin whose class gives each entity a place and a component.
func pluginWithClass[T any](class string, kind *sim.Component[T], value T, more ...func(*sim.Rules)) plugins.Plugin {
	return plugins.Plugin{Name: class, Simulate: func(r *sim.Rules) error {
		*kind = sim.Register[T](r, class)
		r.AddClass(sim.Class{Name: class, Spawn: func(w *sim.World, from maps.Entity) error {
			e := w.Spawn()
			kind.Set(w, e, value)
			sim.Places.Set(w, e, sim.Place{At: from.At})
			return nil
		}})
		for _, add := range more {
			add(r)
		}
		return nil
	}}
}

func TestAReplayPlaysAfterPluginsAndFieldsHaveComeGoneAndChanged(t *testing.T) {
	var (
		urns, bells sim.Component[int32]
		oldLamps    sim.Component[oldLamp]
		newLamps    sim.Component[newLamp]
	)
	chiming := func(r *sim.Rules) {
		r.AddSystem(func(w *sim.World) { w.Emit(oldChime{Note: 5, Words: "ding", Gone: true}) })
	}
	then := newRig(t, pluginWithClass("urn", &urns, 3), weapons.Plugin(), pluginWithClass("lamp", &oldLamps, oldLamp{60, 2, 41}, sim.Declare[oldChime], chiming))
	r, name := then.create()
	file := then.write("yard.toml", yard+"[[entity]]\nclass = 'urn'\nat = [3, 0, 0]\n[[entity]]\nclass = 'lamp'\nat = [5, 0, 0]\n")
	path := then.recordPlayer(r, file, 30)
	r.Close()

	now := newRig(t, pluginWithClass("bell", &bells, 1), pluginWithClass("lamp", &newLamps, newLamp{}, sim.Declare[newChime]), enemies.Plugin())
	p := now.play(name)
	chimes := 0
	for !p.Over() {
		for _, event := range p.Step() {
			if event == (newChime{Note: 5}) {
				chimes++
			}
		}
		expectOn(t, p, path)
	}
	for e, lamp := range newLamps.All(p.Now) {
		if at := sim.Places.Get(p.Now, e).At; *lamp != (newLamp{Heat: 41, Watts: 60}) || at.X != 5 {
			t.Errorf("a lamp %+v stands at %v", *lamp, at)
		}
	}
	if newLamps.Count(p.Now) != 1 || bells.Count(p.Now) != 0 || chimes != 30 || len(now.warnings) > 0 {
		t.Errorf("there are %d lamps, %d bells and %d chimes: %v", newLamps.Count(p.Now), bells.Count(p.Now), chimes, now.warnings)
	}
}

func TestAModsMapAndVehiclePlayWithoutTheMod(t *testing.T) {
	now, then := newRig(t, vehicles.Plugin()), newRig(t)
	tank, err := fs.ReadFile(now.Content, "vehicles/tank.toml")
	must(t, err)
	then.write("vehicles/zamboni.toml", string(tank))
	then.write("maps/rink.toml", yard+"[[entity]]\nclass = 'zamboni'\nat = [20, 0, 0]\n")
	then.Host, err = host.Load([]plugins.Plugin{vehicles.Plugin()}, nil, then.folder)
	must(t, err)
	r, name := then.create()
	path := then.recordPlayer(r, "rink", 9)
	r.Close()
	p := now.play(name)
	expectOn(t, p, path)
	if p.Map.Name != "rink" || sim.Healths.Count(p.Now) != 2 {
		t.Errorf("%d things that can be hurt are on %s", sim.Healths.Count(p.Now), p.Map.Name)
	}
}

var remake = flag.Bool("remake", false, "record the sample again; only for a version that has not been released")

// The sample is never made again: whatever changes, what players have recorded must still play.
func TestAReplayOfVersion1StillPlays(t *testing.T) {
	const sample = "../../../testdata/version1/range.replay"
	s := newRig(t, weapons.Plugin(), enemies.Plugin(), glass.Plugin())
	if *remake {
		r, err := Create(sample, s.Host, s.warn)
		must(t, err)
		s.write("range.toml", yard+"[[entity]]\nclass = 'rifleman'\nat = [6, 0, -16]\nyaw = 180\n"+
			"[[entity]]\nclass = 'pane'\nat = [-3, 0, -14]\nwidth = 12\nheight = 3\nmaterial = 'window'\n")
		t.Chdir(s.folder)
		s.recordPlayer(r, "range.toml", 660)
		r.Close()
		return
	}
	p := s.play(sample)
	fired := 0
	shattered := 0
	launched := 0
	for !p.Over() {
		events := p.Step()
		fired += count[sim.Fire](events)
		shattered += count[plugins.Shatter](events)
		launched += count[sim.Launch](events)
	}
	place := sim.Places.Get(p.Now, p.Viewer.Player)
	if fired != 54 || shattered != 11 || launched != 3 || place.At.Dist(geom.V(-0.33, 0, -2.74)) > 0.01 || p.Ticks() != 660 || len(s.warnings) > 0 {
		t.Errorf("after %d ticks, %d shots, %d panes and %d bolts, the player is at %v: %v", p.Ticks(), fired, shattered, launched, place.At, s.warnings)
	}
}

func TestAReplayKeepsItsKindsWhenAnotherIsAddedBeforeThem(t *testing.T) {
	type basket struct {
		Best  int
		Count [3]int
	}
	var baskets sim.Component[basket]
	grocer := func(start basket, fruit ...string) *rig {
		return newRig(t, pluginWithClass("basket", &baskets, start, func(r *sim.Rules) {
			baskets.Enumerate(r, func() []string { return fruit }, "Best", "Count")
		}))
	}
	then := grocer(basket{1, [3]int{5, 7}}, "fig", "pear")
	r, name := then.create()
	then.recordPlayer(r, then.write("shop.toml", yard+"[[entity]]\nclass = 'basket'\nat = [3, 0, 0]\n"), 6)
	r.Close()

	var got basket
	p := grocer(basket{}, "apple", "fig", "pear").play(name)
	for _, b := range baskets.All(p.Now) {
		got = *b
	}
	if want := (basket{2, [3]int{0, 5, 7}}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMapsCopyHasTheModsFilesOfTheKindsThatItUses(t *testing.T) {
	s := newRig(t)
	s.write("maps/rink.toml", yard)
	s.write("rooms/hall.room", "wide")
	s.write("rooms/notes.txt", "mine")
	s.write("caves/pit.cave", "deep")
	kinds := []plugins.ContentKind{
		{Name: "room", Folder: "rooms", Extensions: []string{".room"}, UsedBy: func(*maps.Map) bool { return true }},
		{Name: "cave", Folder: "caves", UsedBy: func(*maps.Map) bool { return false }},
	}
	h, err := host.Load([]plugins.Plugin{{Name: "dungeon", ContentKinds: kinds}}, nil, s.folder)
	must(t, err)
	m, err := h.LoadMap("rink", s.warn)
	must(t, err)
	archive, ok := openCopy(copyMap(h, m, Setting{}))
	if !ok {
		t.Fatal("the map was not copied")
	}
	for name, want := range map[string]bool{"rooms/hall.room": true, "rooms/notes.txt": false, "caves/pit.cave": false} {
		if _, err := fs.Stat(archive, name); (err == nil) != want {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
