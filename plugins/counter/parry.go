package counter

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// These time a parry, in seconds.
const (
	earlyWindow = 0.4 // before the bolt arrives
	lateWindow  = 0.3 // after it, because a camera and the nod detector report a nod about 0.2 s after its lowest point
	mashLockout = 0.5 // for which a press that returns nothing makes the next one void
	dodgeEcho   = 0.4 // after a dodge, in which a press may be the end of a quick duck, and is not held against anyone
)

// In metres.
const (
	parryReach = 1.2 // ahead of the eye, where a bolt turns round
	parryWidth = 1.5 // from the eye to the bolt's path; no lean or duck goes that far
)

// parry is a player's component for returning marked bolts. Timing goes by where a bolt is, and the world holds a bolt
// back by its target's lag, so a remote player has the same window as on their screen.
type parry struct {
	Armed   sim.Entity `net:"own"` // the bolt that will be returned when it comes within reach
	Spoiled sim.Entity `net:"own"` // the bolt for which they pressed too early

	Pressed     bool     `net:"-"` // since the last tick
	LockedUntil sim.Tick `net:"-"`
	EchoUntil   sim.Tick `net:"-"`
	Arrived     arrival  `net:"-"`
}

// arrival is a marked bolt that has reached a player. It can still be returned after it has hit them or gone by.
type arrival struct {
	Bolt, Shooter sim.Entity
	Origin        geom.Vec3
	Until         sim.Tick
	Dodged        bool
	Hit           sim.Hit // which lands unless the bolt is returned; zero if it has not touched them
}

// approach is how a bolt stands to a player's eye.
type approach struct {
	bolt    sim.Entity
	ahead   float32 // metres that it has left to fly
	seconds float32 // likewise
}

// nextMarkedBolt returns the marked bolt that will reach a player first. Its entity is 0 if there is none.
func nextMarkedBolt(s sim.State, player sim.Entity) (next approach) {
	figure := sim.Figures.Get(s, player)
	if figure == nil {
		return next
	}
	for e, bolt := range sim.Bolts.All(s) {
		place := sim.Places.Get(s, e)
		if !bolt.Marked || bolt.Target != player || place == nil {
			continue
		}
		velocity := bolt.Velocity
		if body := sim.Bodies.Get(s, player); body != nil {
			velocity = velocity.Sub(body.Velocity.Flat())
		}
		toEye := figure.Eye().Sub(place.At)
		ahead := toEye.Dot(velocity.Unit())
		seconds := ahead / max(velocity.Len(), 1)
		goesWide := ahead <= parryReach && toEye.Cross(velocity.Unit()).Len() > parryWidth
		if ahead >= 0 && !goesWide && (next.bolt == 0 || seconds < next.seconds) {
			next = approach{e, ahead, seconds}
		}
	}
	return next
}

// isWithinReach reports whether the bolt is near enough to turn round. A fast one must not cross the reach in one tick.
func (a approach) isWithinReach() bool {
	return a.bolt != 0 && (a.ahead <= parryReach || a.seconds <= 2*sim.TickSeconds)
}

// notePress only records the press, because a controller runs on a remote player's clock, and again in prediction.
func (sys *system) notePress(w *sim.World, player sim.Entity, in sim.Input) {
	if p := sys.parries.Get(w, player); p != nil && in.Pressed&(sys.returnButton|sys.useButton) != 0 {
		p.Pressed = true
	}
}

// noteDodge forgives the presses around a dodge, since a quick duck looks like a nod.
func (sys *system) noteDodge(w *sim.World, e sim.Dodge) {
	p := sys.parries.Get(w, e.Player)
	if p == nil {
		return
	}
	if p.Arrived.Bolt != 0 && p.Arrived.Shooter == e.Shooter {
		p.Arrived.Dodged = true
		return
	}
	if bolt := sim.Bolts.Get(w, p.Spoiled); bolt == nil || bolt.Target == e.Player {
		p.Spoiled = 0
		p.LockedUntil = 0
		p.EchoUntil = w.Tick() + sim.Ticks(dodgeEcho)
	}
}

func (sys *system) judgeParries(w *sim.World) {
	for player, p := range sys.parries.All(w) {
		if !sim.Living(w, player) {
			*p = parry{}
			continue
		}
		next := nextMarkedBolt(w, player)
		if next.isWithinReach() && next.bolt != p.Spoiled {
			sys.arrive(w, p, next.bolt)
		}
		if p.Pressed {
			p.press(w.Tick(), next)
		}
		switch {
		case p.Arrived.Bolt == 0:
		case p.Arrived.Bolt == p.Armed:
			sys.returnBolt(w, player, p.Arrived)
			*p = parry{}
		case w.Tick() >= p.Arrived.Until:
			sys.closeWindow(w, p)
		}
	}
}

// press arms the parry if a bolt is in its window. Otherwise it costs the player their one try at the next bolt.
func (p *parry) press(now sim.Tick, next approach) {
	p.Pressed = false
	isFree := now >= p.LockedUntil
	switch {
	case p.Armed != 0 && p.Armed == next.bolt: // A second nod takes nothing back.
	case isFree && p.Arrived.Bolt != 0:
		p.Armed = p.Arrived.Bolt
	case isFree && next.bolt != 0 && next.bolt != p.Spoiled && next.seconds <= earlyWindow:
		p.Armed = next.bolt
	case now >= p.EchoUntil:
		p.Spoiled = next.bolt
		p.LockedUntil = now + sim.Ticks(mashLockout)
	}
}

// arrive opens the late window for a bolt, or keeps it open.
func (sys *system) arrive(w *sim.World, p *parry, e sim.Entity) {
	bolt := *sim.Bolts.Get(w, e)
	if p.Arrived.Bolt != e {
		sys.closeWindow(w, p)
		p.Arrived = arrival{Bolt: e, Shooter: bolt.Shooter, Origin: bolt.Origin}
	}
	p.Arrived.Until = w.Tick() + sim.Ticks(lateWindow)
}

// closeWindow gives up on the bolt that has arrived, whose hit then lands.
func (sys *system) closeWindow(w *sim.World, p *parry) {
	hit := p.Arrived.Hit
	p.Arrived = arrival{}
	if hit.Target != 0 {
		sys.hurt(w, hit)
	}
}

// deferMarkedHit is the damage filter that holds back a marked bolt's hit until the late window has closed.
func (sys *system) deferMarkedHit(w *sim.World, hit sim.Hit) (cancelled bool) {
	p := sys.parries.Get(w, hit.Target)
	if p == nil || sys.hurting {
		return false
	}
	for e, bolt := range sim.Bolts.All(w) {
		isCause := bolt.Shooter == hit.By && bolt.Origin == hit.From &&
			sim.Places.Get(w, e).At.Dist(hit.At) <= 2*sim.TickSeconds*bolt.Velocity.Len()
		if isCause && bolt.Marked && bolt.Target == hit.Target && e != p.Spoiled {
			sys.arrive(w, p, e)
			p.Arrived.Hit = hit
			return true
		}
	}
	return false
}
