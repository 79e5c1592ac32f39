package weapons

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	drawSeconds = 0.3  // to bring up another weapon
	shotRange   = 500  // metres
	shotRadius  = 0.03 // metres by which a shot may miss a figure and still count
	lockRadius  = 0.25 // likewise for a bolt, which is then aimed at it
	lockSeconds = 3    // of its flight, beyond which it is aimed at nobody
	boltDrop    = 0.12 // metres below the eye, from where one leaves
	headFactor  = 2.2
)

// inventory is the component that holds a player's ammunition and the state of the gun in hand.
type inventory struct {
	Ammo         [maxWeapons + maxDeathmatchWeapons]struct{ Loaded, Spare int } `net:"own"`
	Cycled       [maxWeapons + maxDeathmatchWeapons]sim.Tick                    `net:"own"` // when each one's interval ends, whatever is done meanwhile
	Lacks        [maxWeapons + maxDeathmatchWeapons]bool                        `net:"own"` // those that a loadout has left out
	InHand       int
	Doing        weaponState `net:"own"`
	Since, Until sim.Tick    `net:"own"`
	Wanted       bool        `net:"own"` // whether the trigger was pulled just too early; it fires when it can
}

// weaponState says what, if anything, keeps the gun from firing.
type weaponState uint8

const (
	ready weaponState = iota
	cycling
	reloading
	drawing
)

func (inv *inventory) begin(now sim.Tick, t weaponState, seconds float32) {
	inv.Doing = t
	inv.Since = now
	inv.Until = now + sim.Ticks(seconds)
	inv.Wanted = false
}

// pellet is the event of where one hitscan shot ended, for its tracer.
type pellet struct {
	Player sim.Entity `json:"player"`
	To     geom.Vec3  `json:"to"`
}

func (pellet) EventName() string { return "pellet" }

// reloadStart is the event of a magazine coming out.
type reloadStart struct {
	Player sim.Entity `json:"player"`
}

func (reloadStart) EventName() string { return "reload" }

func (sys *system) equip(w *sim.World, joined sim.Join) {
	inv := sys.inventories.Set(w, joined.Player, inventory{})
	for i, weapon := range slices.Backward(sys.carried(w.ModeRules().Versus)) {
		inv.Ammo[i].Loaded = weapon.Magazine
		inv.Ammo[i].Spare = weapon.Reserve
		if weapon.Deathmatch {
			inv.InHand = i
		}
	}
}

// control is the controller that switches, reloads and fires a player's guns.
func (sys *system) control(w *sim.World, player sim.Entity, in sim.Input) {
	inv := sys.inventories.Get(w, player)
	if inv == nil { // A server may leave it out.
		return
	}
	if slot := sys.selectedSlot(sys.carried(w.ModeRules().Versus), inv, in); slot != inv.InHand {
		inv.InHand = slot
		inv.begin(w.Tick(), drawing, drawSeconds)
	}
	weapon, ammo := &sys.weapons[inv.InHand], &inv.Ammo[inv.InHand]
	ammo.Loaded, ammo.Spare = min(ammo.Loaded, weapon.Magazine), min(ammo.Spare, weapon.Reserve) // its file may have changed
	if w.Tick() >= inv.Until {
		if inv.Doing == reloading {
			rounds := min(weapon.Magazine-ammo.Loaded, ammo.Spare)
			ammo.Loaded += rounds
			ammo.Spare -= rounds
		}
		inv.Doing = ready
	}
	const inputBuffer = 8 // ticks for which an early pull is remembered
	wait := max(inv.Until, inv.Cycled[inv.InHand]) - w.Tick()
	inv.Wanted = inv.Wanted || in.Pressed.Has(sys.fire) && wait <= inputBuffer
	canReload := inv.Doing <= cycling && ammo.Loaded < weapon.Magazine && ammo.Spare > 0
	onRail := sim.Rails.Get(w, player) != nil
	ranDry := ammo.Loaded == 0 && inv.Doing == ready && (!onRail || w.Tick() >= inv.Until+sim.Ticks(railDrySeconds))
	switch {
	case canReload && onRail && isReloadStance(in) && float32(ammo.Loaded) <= railReloadBelow*float32(weapon.Magazine):
		inv.begin(w.Tick(), reloading, min(weapon.Reload, railReloadSeconds))
		w.Emit(reloadStart{player})
	case canReload && (in.Pressed.Has(sys.reload) || ranDry):
		inv.begin(w.Tick(), reloading, weapon.Reload)
		w.Emit(reloadStart{player})
	case ammo.Loaded == 0 && inv.Doing == ready:
		inv.Wanted = false
	case wait <= 0 && (inv.Wanted || in.Buttons.Has(sys.fire)):
		ammo.Loaded--
		inv.begin(w.Tick(), cycling, weapon.Interval)
		inv.Cycled[inv.InHand] = inv.Until
		sys.shoot(w, player, weapon, geom.Heading(in.Yaw, in.Pitch))
	}
}

func (sys *system) selectedSlot(carried []plugins.Weapon, inv *inventory, in sim.Input) int {
	for after := range carried { // so that those of one slot take turns
		i := (inv.InHand + 1 + after) % len(carried)
		if !inv.Lacks[i] && in.Pressed.Has(sys.slots[carried[i].Slot-1]|sys.next) {
			return i
		}
	}
	return inv.InHand
}

// shoot fires from the eye and not from the muzzle, so that shots land under the crosshair.
func (sys *system) shoot(w *sim.World, player sim.Entity, weapon *plugins.Weapon, aim geom.Vec3) {
	eye := sim.Figures.Get(w, player).Eye()
	w.Emit(sim.Fire{Player: player, Weapon: weapon.Name, From: eye})
	for range weapon.Pellets {
		direction := spreadDirection(w, aim, weapon.Spread)
		if weapon.Shoot != nil {
			weapon.Shoot(w, player, eye, direction)
			continue
		}
		if weapon.BoltSpeed > 0 {
			launch(w, player, weapon, eye, direction)
			continue
		}
		contact := w.Collision().Shot(w, player, eye, eye.Along(direction, shotRange), shotRadius)
		w.Emit(pellet{player, contact.At})
		if contact.Hit {
			sys.applyHit(w, player, eye, contact, weapon.Damage)
		}
	}
}

// launch fires a bolt at whoever is under the crosshair, or else straight at what is. It looks past allies.
func launch(w *sim.World, player sim.Entity, weapon *plugins.Weapon, eye, direction geom.Vec3) {
	const maxAllies = 4 // in the line of fire
	end := eye.Along(direction, lockSeconds*weapon.BoltSpeed)
	seen := w.Collision().Shot(w, player, eye, end, lockRadius)
	for i := 0; i < maxAllies && sim.Allied(w, player, seen.Entity); i++ {
		seen = w.Collision().Shot(w, seen.Entity, eye.Along(direction, seen.At.Dist(eye)), end, lockRadius)
	}
	aim := sim.Aim{Shooter: player, From: eye.Raised(-boltDrop), Toward: seen.At, Speed: weapon.BoltSpeed, Damage: weapon.Damage}
	if sim.Living(w, seen.Entity) && seen.Entity != player {
		aim.Target = seen.Entity
	}
	w.Launch(aim)
}

func (sys *system) applyHit(w *sim.World, player sim.Entity, from geom.Vec3, c sim.Contact, damage float32) {
	if !sim.Living(w, c.Entity) {
		dir := c.At.Sub(from).Unit()
		w.Emit(sim.Impact{By: player, At: c.At, Normal: c.Normal, On: c.Entity, Way: dir, Damage: damage})
		return
	}
	if c.Head {
		damage *= headFactor
	}
	w.Hurt(sim.Hit{Target: c.Entity, By: player, Damage: damage, Head: c.Head, At: c.At, From: from})
}

// spreadDirection returns a uniformly random direction within a cone.
func spreadDirection(w *sim.World, aim geom.Vec3, spread float32) geom.Vec3 {
	if spread == 0 {
		return aim
	}
	u, v := aim.Tangents()
	off := spread * geom.Sqrt(w.Random().Float32())
	around := 2 * math.Pi * w.Random().Float32()
	return aim.Along(u, off*geom.Cos(around)).Along(v, off*geom.Sin(around)).Unit()
}
