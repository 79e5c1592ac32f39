package rides

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Players ride three abreast, the first in the middle. These are in metres.
const (
	seatSpacing = 1.4
	rowSpacing  = 1.5
	elbowRoom   = 0.7 // between a seat and a wall
	seatsInRow  = 3
)

// rider is the component of a player on a ride.
type rider struct{ Seat int32 }

// room is how far from the middle of the path the outer seats can be, in metres.
type room struct{ left, right float32 }

// board gives a player who enters the match the first free seat. The first player starts the ride.
func (s *system) board(w *sim.World, joined sim.Join) {
	if s.course.Of(w) == nil || w.ModeRules().Versus {
		return
	}
	for _, r := range s.runs.All(w) {
		if !r.Started {
			*r = run{Started: true, Start: w.Tick()}
		}
	}
	if s.riders.Get(w, joined.Player) == nil {
		s.riders.Set(w, joined.Player, rider{Seat: s.freeSeat(w)})
	}
	sim.Rails.Set(w, joined.Player, sim.Rail{})
	seat, _ := s.carry(w, joined.Player, w.Tick())
	facing := sim.Command{Yaw: seat.Yaw}
	w.Command(joined.Player, facing)
	w.Walk(joined.Player, sim.Input{Command: facing})
}

func (s *system) freeSeat(w *sim.World) (seat int32) {
	taken := map[int32]bool{}
	for _, r := range s.riders.All(w) {
		taken[r.Seat] = true
	}
	for taken[seat] {
		seat++
	}
	return seat
}

// carry is the ride's [sim.Carrier].
func (s *system) carry(w *sim.World, player sim.Entity, at sim.Tick) (sim.Place, bool) {
	c := s.course.Of(w)
	_, r := s.runOf(w)
	rider := s.riders.Get(w, player)
	if c == nil || r == nil || rider == nil {
		return sim.Place{}, false
	}
	return c.seatAt(rider.Seat, r.elapsed(w.Match(), at)), true
}

// seatAt returns where a seat is at a time of the ride.
func (c *course) seatAt(seat int32, t sim.Tick) sim.Place {
	place := c.placeAt(t)
	offset := geom.V(0, 0, rowSpacing*float32(seat/seatsInRow))
	switch seat % seatsInRow {
	case 1:
		offset.X = c.roomAt(t).right
	case 2:
		offset.X = -c.roomAt(t).left
	}
	place.At = poseOf(place).Apply(offset)
	return place
}

func poseOf(place sim.Place) geom.Pose { return geom.Pose{At: place.At}.Turned(place.Yaw, 0, 0) }

func (c *course) roomAt(t sim.Tick) room {
	t = max(0, min(t, c.ticks(c.beats())))
	from := c.room[t/c.beat]
	to := c.room[min(int(t/c.beat)+1, c.beats())]
	share := geom.Ease(0, 1, float32(t%c.beat)/float32(c.beat))
	return room{geom.Lerp(from.left, to.left, share), geom.Lerp(from.right, to.right, share)}
}

// survey measures what depends on the place: the room beside the path, and which robots have a roof over them.
func (c *course) survey(solid *sim.Collision) {
	c.room = make([]room, c.beats()+1)
	for beat := range c.room {
		c.room[beat] = c.measureRoom(solid, beat)
	}
	for i := range c.attackers {
		a := &c.attackers[i]
		a.rises = sweepWalls(solid, geom.Sweep{From: a.at.Raised(1), To: a.at.Raised(dropHeight), Half: geom.V(0.4, 0, 0.4)}, sim.Shots).Hit
	}
}

// measureRoom returns the least room within a beat of a beat, so that the outer seats close in before a narrow place.
func (c *course) measureRoom(solid *sim.Collision, beat int) room {
	const samples = 4 // in each direction
	least := room{seatSpacing, seatSpacing}
	for i := -samples; i <= samples; i++ {
		pose := poseOf(c.path.at(float32(beat) + float32(i)/samples))
		free := func(side float32) float32 {
			const reach = seatSpacing + elbowRoom
			ray := geom.Sweep{From: pose.At.Raised(sim.EyeHeight), To: pose.Apply(geom.V(side*reach, sim.EyeHeight, 0))}
			return max(0, reach*sweepWalls(solid, ray, sim.Shots).Fraction-elbowRoom)
		}
		least = room{min(least.left, free(-1)), min(least.right, free(1))}
	}
	return least
}

// sweepWalls is a sweep that goes through whatever belongs to an entity, such as a pane or a crate.
func sweepWalls(solid *sim.Collision, s geom.Sweep, mask sim.Mask) sim.Contact {
	const maxLayers = 8
	length := max(s.From.Dist(s.To), math.SmallestNonzeroFloat32)
	start := s.From
	var through sim.Entity
	for range maxLayers {
		contact := solid.SweepAs(through, s, mask)
		if contact.Entity == 0 {
			contact.Fraction = min(1, start.Dist(contact.At)/length)
			return contact
		}
		through = contact.Entity
		s.From = contact.At
	}
	return sim.Contact{Fraction: 1, At: s.To}
}

// supply keeps the riders' spare ammunition full, since they cannot walk to any.
func (s *system) supply(w *sim.World) {
	for player := range s.riders.All(w) {
		s.weapons.Supply(w, player, 1)
	}
}

// magazine returns what is in a player's gun. Both numbers are 0 if the weapons' plugin does not say.
func (s *system) magazine(state sim.State, player sim.Entity) (loaded, capacity int) {
	if guns, ok := s.weapons.(plugins.Magazines); ok {
		return guns.Magazine(state, player)
	}
	return 0, 0
}

// tactic has a bot duck to reload when its gun is nearly empty.
func (s *system) tactic(_ *sim.World, player sim.Entity, _ uint64) sim.Tactic {
	const nearlyEmpty = 4 // A gun is that with no more than 1/4 of its magazine.
	return func(now *sim.Snapshot, _ sim.Entity) (advice sim.Advice) {
		loaded, capacity := s.magazine(now, player)
		if s.riders.Get(now, player) != nil && loaded < capacity && loaded <= capacity/nearlyEmpty {
			advice.Rest.Duck = 1
		}
		return advice
	}
}
