package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

type leaner struct{ plugins.HeadTracking }

func (leaner) Head() plugins.Head { return plugins.Head{Tracked: true} }

var head = plugins.Plugin{Name: "head", Provides: []plugins.Offer{plugins.Provide[plugins.HeadTracking](leaner{})}}

func load(t *testing.T, list []plugins.Plugin, without ...string) *Host {
	t.Helper()
	h, err := Load(list, without)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestTheEngineGetsAPluginsFacadeOrAStandInWithoutIt(t *testing.T) {
	list := []plugins.Plugin{head, {Name: "other"}}
	without, with := load(t, list, "HEAD"), load(t, list)
	if without.HeadTracking.Head().Tracked || len(without.Plugins) != 1 {
		t.Errorf("without it: %+v, with %d plugins", without.HeadTracking.Head(), len(without.Plugins))
	}
	if !with.HeadTracking.Head().Tracked || len(with.Plugins) != 2 {
		t.Errorf("with it: %+v, with %d plugins", with.HeadTracking.Head(), len(with.Plugins))
	}
}

func TestLeavingOutAnUnknownPluginSuggestsAnother(t *testing.T) {
	_, err := Load([]plugins.Plugin{head}, []string{"hed"})
	if want := `--without: unknown plugin "hed" (did you mean "head"?)`; fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestAMistakeInTheRulesNamesItsPlugin(t *testing.T) {
	for want, returned := range map[string]error{
		`plugin "bad": no luck`:                               errors.New("no luck"),
		`plugin "bad": component "place" is registered twice`: nil,
	} {
		bad := plugins.Plugin{Name: "bad", Simulate: func(r *sim.Rules) error {
			sim.Register[int](r, "place")
			return returned
		}}
		if _, err := Load([]plugins.Plugin{head, bad}, nil); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnUnknownClassIsAnErrorUnlessPluginsWereLeftOut(t *testing.T) {
	path := filepath.Join(t.TempDir(), "m.toml")
	toml := "box = [{at = [0, 0, 0], size = [1, 1, 1]}]\nentity = [{class = 'player', at = [0, 1, 0]},\n{class = 'dragon', at = [0, 1, 0]}]"
	if err := os.WriteFile(path, []byte(toml), 0o600); err != nil {
		t.Fatal(err)
	}
	list := []plugins.Plugin{head}
	if _, err := load(t, list).LoadMap(path, func(error) {}); !strings.HasPrefix(fmt.Sprint(err), path+`:3: unknown entity class "dragon"`) {
		t.Errorf("with every plugin: %v", err)
	}
	if m, err := load(t, list, "head").LoadMap(path, func(error) {}); err != nil || len(m.Entities) != 1 {
		t.Errorf("without one: %+v, %v", m, err)
	}
}

func TestWhatWasPresentedIsClosedInReverseEvenAfterAFailure(t *testing.T) {
	for want, failure := range map[string]error{"+a +b +c -c -b -a <nil>": nil, "+a +b +c -b -a c: no luck": errors.New("no luck")} {
		log := ""
		plugin := func(name string, err error) plugins.Plugin {
			return plugins.Plugin{
				Name:    name,
				Present: func(*plugins.Client) error { log += "+" + name + " "; return err },
				Close:   func() { log += "-" + name + " " },
			}
		}
		closeAll, err := load(t, []plugins.Plugin{plugin("a", nil), head, plugin("b", nil), plugin("c", failure)}).Present(nil)
		if err == nil {
			closeAll()
		}
		if got := log + fmt.Sprint(err); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
