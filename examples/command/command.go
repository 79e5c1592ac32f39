// Package command is an example: two console commands, of which one is a cheat, and a screen that takes text.
package command

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const maxNameLength = 20

// bookmarks holds the places that the player has named. They are no part of the match, so they need no component.
type bookmarks struct {
	shell  plugins.Shell
	places map[string]geom.Vec3
}

// Plugin adds "bookmark", which names the player's place, and the cheat "bookmark_go", which returns there.
func Plugin() plugins.Plugin {
	b := &bookmarks{places: map[string]geom.Vec3{}}
	return plugins.Plugin{
		Name: "bookmark", New: Plugin, About: "remembers places, for the console",
		Present: func(c *plugins.Client) error {
			b.shell = c.Shell
			return nil
		},
		Commands: []plugins.Command{
			{Name: "bookmark", Args: "[NAME]", About: "remembers where you stand", Run: b.add},
			{
				Name: "bookmark_go", Args: "NAME", About: "returns to a bookmark", Cheat: true, Run: b.visit,
				Complete: func([]string) []string { return slices.Collect(maps.Keys(b.places)) },
			},
		},
	}
}

func (b *bookmarks) add(call plugins.CommandCall) error {
	place := sim.Places.Get(call.Now, call.Player)
	switch {
	case place == nil:
		return errors.New("you are in no match")
	case len(call.Args) == 0:
		b.shell.Push(&naming{bookmarks: b, at: place.At})
	default:
		b.places[call.Args[0]] = place.At
		fmt.Fprintf(call.Out, "%s is at %.1f.\n", call.Args[0], place.At)
	}
	return nil
}

func (b *bookmarks) visit(call plugins.CommandCall) error {
	at, known := b.places[call.Args[0]]
	if !known {
		return fmt.Errorf("there is no bookmark %q", call.Args[0])
	}
	sim.Places.Get(call.World, call.Player).At = at
	return nil
}

// naming is the state that asks for a bookmark's name.
type naming struct {
	*bookmarks
	at   geom.Vec3
	name string
}

func (*naming) Name() string { return "bookmark" }

func (n *naming) Update(float32) {
	var entered bool
	n.name, entered = n.shell.EditText(n.name, maxNameLength)
	if entered && n.name != "" {
		n.places[n.name] = n.at
	}
	if entered || n.shell.Navigation().Back {
		n.shell.Dismiss(n.Name())
	}
}

func (n *naming) Draw(c *scene.Canvas) {
	style := scene.Style{Font: assets.Mono, Size: 24, Colour: colour.White, Align: scene.Centre}
	c.Tag("Name this place: "+n.name+"_", c.W/2, c.H/2, style, colour.Panel)
}
