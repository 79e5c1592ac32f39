package client

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// SetMaterials replaces the map's materials during a match.
func (c *Client) SetMaterials(materials map[string]assets.Material) {
	c.Map.Materials = materials
	c.view.SetMaterials(materials)
}

// Restart starts the match again, on a new version of its map. A living player stays where they are, if there is still room.
func (c *Client) Restart(m *maps.Map) error {
	c.Map = m
	return c.RestartFrom(c)
}

// RestartFrom is [Client.Restart] on the client's own map, for the player of another client's match.
func (c *Client) RestartFrom(old *Client) error {
	switch {
	case old.pilot == nil:
		return c.Watch()
	case !sim.Living(old.Match.Now, old.Match.Player):
		return c.Play()
	}
	place := *sim.Places.Get(old.Match.Now, old.Match.Player)
	cheated := old.cheats.used
	if err := c.Play(); err != nil || !hasRoom(c.Match.Collision(), place.At) {
		return err
	}
	c.cheats.used = cheated // A cheat may have brought them there.
	c.Match.Move(place)
	c.pilot.Face(place.Yaw, place.Pitch)
	return nil
}

// hasRoom reports whether someone with their feet at a place is clear of the walls, and has ground below.
func hasRoom(solid *sim.Collision, feet geom.Vec3) bool {
	const maxFall = 20 // metres
	middle := feet.Raised(sim.EyeHeight/2 + 0.1)
	body := geom.Sweep{From: middle, To: middle, Half: geom.V(0.25, sim.EyeHeight/2, 0.25)}
	if inside := solid.Sweep(body, sim.Movement); inside.Hit && inside.Entity == 0 {
		return false
	}
	return solid.Sweep(geom.Sweep{From: middle, To: middle.Raised(-maxFall)}, sim.Movement).Hit
}
