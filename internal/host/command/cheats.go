package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	wallClearance   = 0.8 // between a spawned entity and the wall that was aimed at
	skyDistance     = 8   // at which an entity spawns when the crosshair is on nothing
	minFloorNormalY = 0.7
)

// OnOff names the state of a switch.
func OnOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func god() plugins.Command {
	return plugins.Command{
		Name: "god", About: "toggles invulnerability", Cheat: true,
		Run: func(call plugins.CommandCall) error {
			fmt.Fprintln(call.Out, "God mode is", OnOff(privileged.Of(call.World).ToggleGod(call.Player))+".")
			return nil
		},
	}
}

func noclip() plugins.Command {
	return plugins.Command{
		Name: "noclip", About: "toggles flying through walls", Cheat: true,
		Run: func(call plugins.CommandCall) error {
			if sim.Rides.Get(call.World, call.Player) != nil {
				return errors.New("leave the vehicle first")
			}
			fmt.Fprintln(call.Out, "Noclip is", OnOff(privileged.Of(call.World).ToggleNoclip(call.Player))+".")
			return nil
		},
	}
}

func spawn(rules *sim.Rules) plugins.Command {
	return plugins.Command{
		Name: "spawn", Args: "CLASS [KEY=VALUE...]", About: "adds an entity at the crosshair", Cheat: true,
		Complete: func(before []string) (choices []string) {
			if len(before) == 0 {
				return rules.Classes()
			}
			class, _ := rules.Class(strings.ToLower(before[0]))
			for _, key := range class.Keys {
				choices = append(choices, key+"=")
			}
			return append(choices, "yaw=")
		},
		Run: func(call plugins.CommandCall) error {
			e, err := entityFor(rules, call)
			if err == nil {
				err = privileged.Of(call.World).SpawnClass(e)
			}
			if err == nil {
				x, y, z := decimal(float64(e.At.X), 1), decimal(float64(e.At.Y), 1), decimal(float64(e.At.Z), 1)
				fmt.Fprintf(call.Out, "Spawned %s at [%s, %s, %s].\n", e.Class, x, y, z)
			}
			return err
		},
	}
}

// entityFor returns the entity that the arguments of spawn describe. Unless it is given a yaw, it faces the player.
func entityFor(rules *sim.Rules, call plugins.CommandCall) (maps.Entity, error) {
	e := maps.Entity{Class: strings.ToLower(call.Args[0]), Keys: map[string]string{}, Where: "the console"}
	for _, pair := range call.Args[1:] {
		key, value, found := strings.Cut(pair, "=")
		if !found {
			return e, fmt.Errorf("write %q as KEY=VALUE", pair)
		}
		e.Keys[strings.ToLower(key)] = value
	}
	if _, given := e.Keys["at"]; given {
		return e, errors.New(`it takes no "at": aim at the place`)
	}
	class, _ := rules.Class(e.Class)
	eye := sim.Figures.Get(call.World, call.Player).Eye()
	e.At = spawnPoint(call.World.Collision(), eye, call.Aim, class.Floats)
	facing, _ := eye.Sub(e.At).Angles()
	degrees, err := e.Number("yaw", facing/geom.Degree, -360, 360)
	e.Yaw = degrees * geom.Degree
	delete(e.Keys, "yaw")
	return e, err
}

// spawnPoint returns the place under the crosshair. Unless the entity floats, that is on the ground.
func spawnPoint(solid *sim.Collision, eye geom.Vec3, aim sim.Contact, floats bool) geom.Vec3 {
	if aim.Hit && aim.Normal.Y >= minFloorNormalY {
		return aim.At
	}
	at := aim.At.Along(aim.Normal, wallClearance)
	if !aim.Hit {
		at = eye.Along(aim.At.Sub(eye).Unit(), skyDistance)
	}
	if ground := solid.Sweep(geom.Sweep{From: at, To: at.Raised(-aimRange)}, sim.Movement); ground.Hit && !floats {
		return ground.At
	}
	return at
}
