package plugins

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

type (
	egg any
	hen any
)

func provides[F any](name string, uses ...Need) Plugin {
	var implementation any = nothing{}
	return Plugin{Name: name, Provides: []Offer{Provide(implementation.(F))}, Uses: uses}
}

func needs[F any]() Need { return Use(new(F)) }

func TestPluginsRunAsListedButAfterTheirProviders(t *testing.T) {
	order, err := Resolve([]Plugin{
		{Name: "first"}, {Name: "cook", Uses: []Need{needs[egg](), needs[hen]()}}, {Name: "last"},
		provides[egg]("nest", needs[hen]()), provides[hen]("coop", needs[Audio]()), provides[Audio]("radio"),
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
	for want, list := range map[string][]Plugin{
		"in a cycle: nest → coop → nest": {
			{Name: "cook", Uses: []Need{needs[egg]()}}, provides[egg]("nest", needs[hen]()), provides[hen]("coop", needs[egg]()),
		},
		"in a cycle: nest → nest":                           {provides[egg]("nest", needs[egg]())},
		`two plugins are named "nest"`:                      {{Name: "nest"}, {Name: "nest"}},
		`"radio" and "choir" both provide plugins.Audio`:    {provides[Audio]("radio"), provides[Audio]("choir")},
		`"coop" uses plugins.egg, which no plugin provides`: {provides[hen]("coop", needs[egg]())},
		`"My Mod" needs a name of lower-case letters`:       {{Name: "My Mod"}},
		// Without its type argument, Provide would leave the stand-in in place.
		`"radio" provides plugins.nothing, which is not an interface`: {{Name: "radio", Provides: []Offer{Provide(nothing{})}}},
	} {
		if _, err := Resolve(list); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEveryBuiltInFacadeHasAStandInThatDoesNothing(t *testing.T) {
	var (
		weapons       Weapons
		enemies       Enemies
		destructibles Destructibles
		materials     Materials
		audio         Audio
		head          HeadTracking
	)
	uses := []Need{Use(&weapons), Use(&enemies), Use(&destructibles), Use(&materials), Use(&audio), Use(&head)}
	if _, err := Resolve([]Plugin{{Name: "user", Uses: uses}}); err != nil {
		t.Fatal(err)
	}
	audio.Play(Voice{Sound: "shot"})
	_, _ = destructibles.SpawnPane(nil, Pane{})
	plain := scene.Plain()
	if head.Head().Tracked || materials.Finish("gun", plain) != plain ||
		weapons.AddWeapon(Weapon{}) != nil || weapons.Supply(nil, 1, 1) ||
		enemies.AddEnemy(EnemyKind{}) != nil || enemies.SpawnEnemy(nil, "rifleman", sim.Place{}) != 0 {
		t.Error("a stand-in did something")
	}
}
