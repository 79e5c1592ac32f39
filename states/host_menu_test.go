package states

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flinch-game/flinch/internal/base/option"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/hill"
	"github.com/flinch-game/flinch/sim"
)

// hostRig is a player on the Host page, whose server never starts.
type hostRig struct {
	*rig
	online *onlineRig
	offer  HostOptions
}

func newHostRig(t *testing.T) *hostRig {
	weather := plugins.Plugin{Name: "weather", MapKinds: []maps.Kind{maps.Ride}, Simulate: func(r *sim.Rules) error {
		sim.AddOption(r, sim.Option[string]{Name: "weather.sky", Label: "Sky", About: "what falls from it", Default: "clear", Choices: []string{"clear", "rain"}})
		return nil
	}}
	h := &hostRig{online: newOnlineRig(t, server.Config{})}
	ride := "version = 1\ntitle = 'Zip line'\nkind = 'ride'\n" + smallGround
	h.online.must(os.WriteFile(filepath.Join(h.online.mod, "maps", "zip.toml"), []byte(ride), 0o666))
	h.rig = newModdedRig(t, smallGround, []string{h.online.mod}, hill.Plugin(), weather)
	h.online.rigs = []*rig{h.rig}
	h.MapName = "yard"
	h.game.Network.Host = func(_ context.Context, offer HostOptions) (*HostedServer, error) {
		h.offer = offer
		return nil, errors.New("not today")
	}
	h.tap("Escape")
	h.click("Start screen", "More", "Multiplayer", "Host")
	return h
}

// start returns what the player has asked for, and goes back to the Host page.
func (h *hostRig) start() HostOptions {
	h.click("Start")
	h.online.awaitText(h.rig, "Not today")
	h.click("OK")
	return h.offer
}

func TestThePadAloneSetsUpAModeWithItsGoalBotsAndOptions(t *testing.T) {
	h := newHostRig(t)
	h.tap("PadDown", "PadLeft")
	h.expectText("King of the hill", "alone on the hill")
	h.tap("PadDown", "PadDown", "PadLeft", "PadDown", "PadRight", "PadRight", "PadDown", "PadA")
	h.expectText("The radius of the hill, in metres.")
	h.tap("PadRight", "PadDown", "PadDown")
	h.expectText("What falls from it.")
	h.tap("PadA", "PadB")
	h.expectText("Hill radius: 4.5, Minutes: 8, Sky: rain")
	want := HostOptions{Map: "yard", Mode: "hill", Goal: 50, Bots: 7, Options: match.Options{"hill.radius": "4.5", "weather.sky": "rain"}, Difficulty: "normal"}
	if got := h.start(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}

	h.click("Mode")
	want.Mode = "coop"
	want.Goal = 0
	delete(want.Options, "hill.radius")
	if got := h.start(); !reflect.DeepEqual(got, want) {
		t.Errorf("in another mode, got %+v, want %+v", got, want)
	}
}

func TestClicksInOnePlaceGoThroughTheModesWhichEachGiveOnePersonAMatch(t *testing.T) {
	h := newHostRig(t)
	for clicks, want := range []HostOptions{{Mode: "coop"}, {Mode: "hill", Goal: 60, Bots: 5}, {Mode: "deathmatch", Goal: 20, Bots: 3}} {
		h.pointAt("Mode")
		h.tap(slices.Repeat([]string{"MouseLeft"}, 2*min(clicks, 1))...)
		if got := h.start(); got.Mode != want.Mode || got.Goal != want.Goal || got.Bots != want.Bots {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestARideIsOfferedOnlyWhereThereAreEnemies(t *testing.T) {
	h := newHostRig(t)
	h.click("Map")
	h.tap("Down")
	h.click("Zip line")
	if got := h.start(); got.Map != "zip" {
		t.Fatalf("in co-op, the map is %s", got.Map)
	}
	h.click("Mode")
	for range 14 {
		if m := maps.SummaryOf(h.Host.Content, h.start().Map); m.Kind == maps.Ride {
			t.Fatalf("a deathmatch would be on %s", m.Name)
		}
		h.pointAt("Map")
		h.tap("Right")
	}
	h.click("Map")
	if _, listed := h.find("Zip line"); listed {
		t.Error("it is listed for a deathmatch")
	}
}

func TestASliderOfMinutesStopsAtTheUsualLengthsOfARound(t *testing.T) {
	stops := stopsOf(option.Spec{Kind: option.Whole, Default: 8, Max: 60})
	for _, minutes := range []float64{1, 3, 5, 10, 15, 20, 45} {
		if !slices.Contains(stops, minutes) {
			t.Errorf("%v is not among %v", minutes, stops)
		}
	}
}

func TestASliderReachesTheLimitsAndTheDefaultOfAnyNumberInAFewSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spec := option.Spec{Kind: rapid.SampledFrom([]option.Kind{option.Whole, option.Real}).Draw(t, "kind")}
		unit := float32(1)
		if spec.Kind == option.Real {
			unit = rapid.SampledFrom([]float32{0.001, 0.3, 1e6}).Draw(t, "unit")
		}
		var numbers []float64
		for _, n := range rapid.SliceOfNDistinct(rapid.IntRange(-1e5, 1e5), 3, 3, rapid.ID).Draw(t, "numbers") {
			numbers = append(numbers, float64(float32(n)*unit))
		}
		slices.Sort(numbers)
		spec.Min, spec.Default, spec.Max = numbers[0], numbers[1], numbers[2]
		stops := stopsOf(spec)
		if len(stops) > 44 || stops[0] != spec.Min || stops[len(stops)-1] != spec.Max || !slices.Contains(stops, spec.Default) {
			t.Fatalf("the stops of %+v are %v", spec, stops)
		}
		for _, stop := range stops {
			if again, err := spec.Parse(spec.Format(stop)); again != stop {
				t.Fatalf("%v comes back as %v: %v", stop, again, err)
			}
		}
	})
}
