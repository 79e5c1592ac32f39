package host

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

type (
	egg any
	hen any
)

func provides[F any](name string, uses ...plugins.Need) plugins.Plugin {
	var implementation any = noop{}
	return plugins.Plugin{Name: name, Provides: []plugins.Offer{plugins.Provide(implementation.(F))}, Uses: uses}
}

func needs[F any]() plugins.Need { return plugins.Use(new(F)) }

func TestPluginsRunAsListedButAfterTheirProviders(t *testing.T) {
	order, err := Resolve([]plugins.Plugin{
		{Name: "first"}, {Name: "cook", Uses: []plugins.Need{needs[egg](), needs[hen]()}}, {Name: "last"},
		provides[egg]("nest", needs[hen]()), provides[hen]("coop", needs[plugins.Audio]()), provides[plugins.Audio]("radio"),
	})
	var names []string
	for _, p := range order {
		names = append(names, p.Name)
	}
	if got := strings.Join(names, " "); got != "first radio coop nest cook last" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAListThatCannotWorkIsAnErrorThatNamesThePlugins(t *testing.T) {
	for want, list := range map[string][]plugins.Plugin{
		"in a cycle: nest → coop → nest": {
			{Name: "cook", Uses: []plugins.Need{needs[egg]()}}, provides[egg]("nest", needs[hen]()), provides[hen]("coop", needs[egg]()),
		},
		"in a cycle: nest → nest":                        {provides[egg]("nest", needs[egg]())},
		`two plugins are named "nest"`:                   {{Name: "nest"}, {Name: "nest"}},
		`"radio" and "choir" both provide plugins.Audio`: {provides[plugins.Audio]("radio"), provides[plugins.Audio]("choir")},
		`"coop" uses host.egg, which no plugin provides`: {provides[hen]("coop", needs[egg]())},
		`"My Mod" needs a name of lower-case letters`:    {{Name: "My Mod"}},
		// Without its type argument, Provide would leave the stand-in in place.
		`"radio" provides host.noop, which is not an interface`: {{Name: "radio", Provides: []plugins.Offer{plugins.Provide(noop{})}}},
	} {
		if _, err := Resolve(list); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEveryBuiltInFacadeHasAStandInThatDoesNothing(t *testing.T) {
	var (
		weapons       plugins.Weapons
		enemies       plugins.Enemies
		destructibles plugins.Destructibles
		materials     plugins.Materials
		audio         plugins.Audio
		head          plugins.HeadTracking
	)
	uses := []plugins.Need{plugins.Use(&weapons), plugins.Use(&enemies), plugins.Use(&destructibles), plugins.Use(&materials), plugins.Use(&audio), plugins.Use(&head)}
	if _, err := Resolve([]plugins.Plugin{{Name: "user", Uses: uses}}); err != nil {
		t.Fatal(err)
	}
	audio.Play(plugins.Voice{Sound: "shot"})
	_, _ = destructibles.SpawnPane(nil, plugins.Pane{})
	plain := scene.Plain()
	if head.Head().Tracked || materials.Finish("gun", plain) != plain ||
		weapons.AddWeapon(plugins.Weapon{}) != nil || weapons.Supply(nil, 1, 1) ||
		enemies.AddEnemy(plugins.EnemyKind{}) != nil || enemies.SpawnEnemy(nil, "rifleman", sim.Place{}) != 0 {
		t.Error("a stand-in did something")
	}
}
