package sim

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/raw"
)

// Event is something that happened in a match. A plugin's own events are plain structs: emit them with
// [World.Emit], listen with [On], and have them sent to players with [Declare]. The event log writes each one's
// name and its exported fields, as JSON.
type Event interface{ EventName() string }

// Declare has events of type E sent to remote players and kept in replays; without it, they reach only those who
// play alone. E is a struct of strings and of whatever a component may hold. Declaring it twice does no harm.
func Declare[E Event](r *Rules) {
	t := reflect.TypeFor[E]()
	if t.Kind() != reflect.Struct {
		r.fail(fmt.Errorf("event %s must be a struct", t))
		return
	}
	if t == reflect.TypeFor[AnyEvent]() {
		r.fail(errors.New("an AnyEvent is declared with Rules.DeclareAny, and not with Declare"))
		return
	}
	var event E
	r.declare(raw.Kind{Name: event.EventName(), Type: t})
}

func (r *Rules) declare(event raw.Kind) {
	switch i := r.eventIndex(event.Name); {
	case i < 0:
		r.events = append(r.events, event)
	case r.events[i].Type != event.Type || r.events[i].Dynamic != event.Dynamic:
		r.fail(fmt.Errorf("two events are named %q", event.Name))
	}
}

// eventIndex returns the index of a declared event, or -1.
func (r *Rules) eventIndex(name string) int {
	return slices.IndexFunc(r.events, func(k raw.Kind) bool { return k.Name == name })
}

func declareEvents(r *Rules) {
	for _, declare := range []func(*Rules){
		Declare[Join], Declare[Fire], Declare[WindUp], Declare[Launch], Declare[Impact], Declare[Hit], Declare[Kill], Declare[Death], Declare[Dodge],
		Declare[StrikeLaunch], Declare[Announcement],
	} {
		declare(r)
	}
}

// On adds a listener for events of type E. It is called from within [World.Emit], and only where the match really
// runs: never on a client of a server, or in a replay. On[Event] hears every event.
func On[E Event](r *Rules, listen func(*World, E)) {
	f := r.panicGuard
	r.listeners = append(r.listeners, func(w *World, event Event) {
		if e, ok := event.(E); ok {
			f.Run(func() { listen(w, e) })
		}
	})
}

// Emit calls the event's listeners at once. The player's side gets it with its next frame.
func (w *World) Emit(event Event) {
	if dynamic, ok := event.(AnyEvent); ok {
		w.rules.mustMatchDeclaration(dynamic)
	}
	w.events, w.authors = append(w.events, event), append(w.authors, w.acting)
	if w.predicting {
		return
	}
	w.enterNested()
	defer w.leaveNested()
	defer w.swapContext(w.useMatchContext())
	for _, listen := range w.rules.listeners {
		listen(w, event)
	}
}

// Join is a player entering the match, or coming back after death. Plugins equip them on hearing it.
type Join struct {
	Player Entity `json:"player"`
}

// Fire is a player's shot. Emit it before the damage that the shot does.
type Fire struct {
	Player Entity    `json:"player"`
	Weapon string    `json:"weapon"`
	From   geom.Vec3 `json:"from"`
}

// WindUp is an enemy's warning that it is about to fire.
type WindUp struct {
	Enemy Entity    `json:"enemy"`
	At    geom.Vec3 `json:"at"`
	Ticks Tick      `json:"ticks"` // until it fires
	Wide  bool      `json:"wide"`  // whether it will be a row, which must be ducked

	Attack string `json:"attack,omitempty"` // the name of the pattern that it will be, if it is one
	Target Entity `json:"target,omitempty"` // whom that pattern is for
}

// Launch is a bolt setting off.
type Launch struct {
	Bolt Entity    `json:"bolt"`
	From geom.Vec3 `json:"from"`
	Wide bool      `json:"wide"` // whether it is the middle of a row
}

// StrikeLaunch is a [Strike] setting off.
type StrikeLaunch struct {
	Strike  Entity    `json:"strike"`
	Target  Entity    `json:"target"`
	Shooter Entity    `json:"shooter"`
	From    geom.Vec3 `json:"from"`
	Ticks   Tick      `json:"ticks"` // until it arrives
	Outline
}

// Impact is a shot or a bolt ending on something.
type Impact struct {
	By     Entity    `json:"by"`
	At     geom.Vec3 `json:"at"`
	Normal geom.Vec3 `json:"normal"`
	On     Entity    `json:"on"`  // nobody, for the map
	Way    geom.Vec3 `json:"way"` // the unit vector that it came along
	Damage float32   `json:"damage"`
	Bolt   bool      `json:"bolt"`
}

// Hit is damage done. Give one to [World.Hurt], which emits it.
type Hit struct {
	Target Entity    `json:"target"`
	By     Entity    `json:"by"` // nobody for the map, as for lava; it may have died since it fired
	Damage float32   `json:"damage"`
	Head   bool      `json:"head"`
	Splash bool      `json:"splash,omitempty"` // whether it is from an explosion
	At     geom.Vec3 `json:"at"`
	From   geom.Vec3 `json:"from"`      // where the attack came from
	Player bool      `json:"on_player"` // whether the target is a player; Hurt sets it
}

// Kill is the end of anything but a player. Once the listeners have heard it, the target is despawned.
type Kill struct {
	Target Entity    `json:"target"`
	By     Entity    `json:"by"`
	At     geom.Vec3 `json:"at"`
	From   geom.Vec3 `json:"from"`
}

// Death is a player's health running out. Their entity stays.
type Death struct {
	Player Entity `json:"player"`
	By     Entity `json:"by"`
}

// Dodge is a miss that would have hit, had the player's lean and duck stayed as
// they were when the bolt was aimed. A [Strike] is also dodged if it would have hit them upright.
type Dodge struct {
	Player  Entity    `json:"player"`
	At      geom.Vec3 `json:"at"` // where the attack went by
	Shooter Entity    `json:"shooter"`
	Margin  float32   `json:"margin"` // the metres by which it missed; 0 in a replay that is too old to know
}

// GrazeMargin is the widest margin of a graze, in metres. It may be tuned.
const GrazeMargin = 0.1

// Grazed reports whether the dodge was a close one.
func (d Dodge) Grazed() bool { return d.Margin > 0 && d.Margin <= GrazeMargin }

// Reshape says that colliders which stand still have been added or removed within a box, so that paths through it
// may be stale. Only listeners hear it.
type Reshape struct {
	Within geom.Box `json:"-"`
}

// EventName returns "join".
func (Join) EventName() string { return "join" }

// EventName returns "fire".
func (Fire) EventName() string { return "fire" }

// EventName returns "windup".
func (WindUp) EventName() string { return "windup" }

// EventName returns "launch".
func (Launch) EventName() string { return "launch" }

// EventName returns "strike".
func (StrikeLaunch) EventName() string { return "strike" }

// EventName returns "impact".
func (Impact) EventName() string { return "impact" }

// EventName returns "hit".
func (Hit) EventName() string { return "hit" }

// EventName returns "kill".
func (Kill) EventName() string { return "kill" }

// EventName returns "death".
func (Death) EventName() string { return "death" }

// EventName returns "dodge".
func (Dodge) EventName() string { return "dodge" }

// EventName returns "reshape".
func (Reshape) EventName() string { return "reshape" }
