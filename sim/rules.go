package sim

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/option"
	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/maps"
)

// The components that every world has.
const (
	Matches Component[Match]  = 0
	Places  Component[Place]  = 1
	Bodies  Component[Body]   = 2
	Figures Component[Figure] = 3
	Healths Component[Health] = 4
	Players Component[Player] = 5
	Enemies Component[Enemy]  = 6
	Bolts   Component[Bolt]   = 7
	Starts  Component[Start]  = 8
	Rides   Component[Ride]   = 9
	Strikes Component[Strike] = 10
	Rails   Component[Rail]   = 11
)

// Rules are the kinds of state that a world holds, and the code that changes
// it. Add to them only before the first world is made.
//
// A step runs each player's controllers, then the systems, each in the order in
// which they were added, and then the mode's Tick. Then bolts fly, strikes arrive, and the match is judged.
type Rules struct {
	rulesAccess
	// Content is the built-in files, with the player's mods laid over them. Read it with assets.Read.
	Content fs.FS
	// StageName is what the screens call a [Match.Stage], in lower case. The plugin that counts the stages sets it.
	StageName string

	kinds           []kind
	events          []raw.Kind
	buttons         []string
	classes         []Class
	controllers     []Controller
	rideControllers []Controller // for players in vehicles
	carriers        []Carrier
	systems         []func(*World)
	restorers       []func(*World)
	checks          []func() error
	hazards         []func(*World, geom.Vec3) bool
	listeners       []func(*World, Event)
	damageFilters   []guardedFilter // sorted by name
	modifiers       []namedModifier // likewise
	shields         []func(*Snapshot, Entity) bool
	judges          []Judge
	anatomies       []Anatomy
	tacticFactories []func(*World, Entity, uint64) Tactic
	modes           []ModeRules
	options         []option.Spec
	optionValues    []Component[optionValue] // of each option
	noclips         Component[noclip]
	caches          int
	mapData         []any             // the fallback of each MapData
	panicGuard      *panicguard.Guard // of the plugin that is adding to the rules
	lastStamps      atomic.Value      // a weak pointer to the placedStamps of the latest world
	err             error
}

type kind struct {
	raw.Kind
	newTable func() anyTable
}

// A Controller applies a living player's input to their entity, once a tick.
//
// A server's client runs its own player's controllers too, to predict them, and may run the same tick many times.
// So a controller reads only the input, the collision world, and components that reach the player. While
// predicting, nobody is hurt, no listener runs, and what is spawned does not last.
type Controller func(w *World, player Entity, in Input)

// Class is a kind of entity that a map can place, by giving its name as an entity's class.
type Class struct {
	Name  string   // in lower case
	About string   // optional: a line that a level editor shows
	Keys  []string // the keys that a map may give it, beside class, at and yaw
	Where string   // optional: the file that describes it, to name if another class has the same name
	// Spawn runs for each such entity of the map, as each match begins. An error refuses the map, and names the
	// line.
	Spawn func(*World, maps.Entity) error
	// Count is optional, for a class whose Spawn makes many entities. It returns how many, so that a map with too
	// many is refused at once.
	Count func(maps.Entity) int
	// Lay is optional. It runs once for each such entity, when the map is loaded and before any match.
	// It may add brushes and entities to the map, and move those that are there.
	Lay func(*maps.Map, maps.Entity) error
	// Check is optional. It is given a match that has just begun, and returns what is allowed but most likely a
	// mistake, each with its file and line. The host shows those as it loads or inspects a map that is not built in.
	Check func(*World, maps.Entity) []error

	Floats     bool // whether it may be in the air, so that the host does not check where it stands
	Scenery    bool // whether it is a part of the place, which a map inherits from its [maps.Map.Base]
	Brushes    bool // whether it is made of brushes, as a door is, and is not just a point
	Resupplies bool // whether walking to it gives a player more to fire; bots fetch it when they run out

	lays bool // whether it was given a Lay
}

// NewRules returns the rules of a world without plugins, in which players walk about.
func NewRules() *Rules {
	r := &Rules{
		Content:   assets.Files(),
		StageName: "stage",
		buttons:   []string{"jump", "sprint", "sidestep_left", "sidestep_right", "use", "leans_only", "ducks_only"},
	}
	// In the order of the constants above.
	Register[Match](r, "match")
	Register[Place](r, "place")
	Register[Body](r, "body")
	Register[Figure](r, "figure")
	Register[Health](r, "health")
	Register[Player](r, "player")
	Register[Enemy](r, "enemy")
	Register[Bolt](r, "bolt")
	Register[Start](r, "start")
	Register[Ride](r, "ride")
	Register[Strike](r, "strike")
	Register[Rail](r, "rail")
	r.noclips = Register[noclip](r, "noclip")

	r.AddClass(Class{Name: "player", Keys: []string{"team"}, Spawn: spawnStart})
	r.AddController((*World).walkOrFly)
	declareEvents(r)
	keepScore(r)
	addStandardModes(r)
	return r
}

// AddController adds a controller for players on foot.
func (r *Rules) AddController(c Controller) {
	r.controllers = append(r.controllers, r.guardedController(c))
}

// AddRideController adds a controller for players who have a [Ride].
func (r *Rules) AddRideController(c Controller) {
	r.rideControllers = append(r.rideControllers, r.guardedController(c))
}

func (r *Rules) guardedController(c Controller) Controller {
	f := r.panicGuard
	return func(w *World, player Entity, in Input) { f.Run(func() { c(w, player, in) }) }
}

// AddSystem adds a function that runs once a tick, after the players' controllers. It never runs on a server's
// clients.
func (r *Rules) AddSystem(system func(*World)) { r.systems = append(r.systems, r.guarded(system)) }

// OnRestore adds a function that runs when a snapshot has been restored, to bring colliders and caches back in
// line with the components. Clients and replays restore one in every tick, so it should be cheap.
func (r *Rules) OnRestore(restore func(*World)) {
	r.restorers = append(r.restorers, r.guarded(restore))
}

// AddClass lets maps place a kind of entity. Two classes of one name are an error, which the host reports at the
// start.
func (r *Rules) AddClass(c Class) {
	c.Name = strings.ToLower(c.Name)
	switch other := r.class(c.Name); {
	case other == nil:
	case c.Where == "" && other.Where == "":
		r.fail(fmt.Errorf("entity class %q is added twice", c.Name))
	default:
		r.fail(fmt.Errorf("%s: there is another entity class named %q: rename one of them", cmp.Or(c.Where, other.Where), c.Name))
	}
	c.Spawn = guardedStep(r.panicGuard, c.Spawn)
	c.lays = c.Lay != nil
	c.Lay = guardedStep(r.panicGuard, c.Lay)
	if count, guard := c.Count, r.panicGuard; count != nil {
		c.Count = func(e maps.Entity) (n int) {
			guard.Run(func() { n = count(e) })
			return n
		}
	}
	if check, guard := c.Check, r.panicGuard; check != nil {
		c.Check = func(w *World, e maps.Entity) (warnings []error) {
			guard.Run(func() { warnings = check(w, e) })
			return warnings
		}
	}
	r.classes = append(r.classes, c)
}

// guardedStep wraps one of a class's functions in a panic guard. If the function is nil, the result does nothing.
func guardedStep[On any](f *panicguard.Guard, own func(On, maps.Entity) error) func(On, maps.Entity) error {
	return func(on On, e maps.Entity) (err error) {
		if own != nil {
			f.Run(func() { err = own(on, e) })
		}
		return err
	}
}

// lay runs Class.Lay for each entity of a map. It does not run for the entities that those calls add. Of what
// the map inherits, and of what that adds, only scenery stays.
func (r *Rules) lay(m *maps.Map) error {
	for _, e := range slices.Clone(m.Entities) {
		class := r.class(e.Class)
		if class == nil || r.isLeftInBase(e) {
			continue
		}
		count := len(m.Entities)
		if err := class.Lay(m, e); err != nil {
			return fmt.Errorf("%s: %w", e.Where, err)
		}
		for i := count; i < len(m.Entities); i++ {
			m.Entities[i].Inherited = e.Inherited
		}
	}
	m.Entities = slices.DeleteFunc(m.Entities, r.isLeftInBase)
	return nil
}

// isLeftInBase reports whether an entity belongs to a map's base, and is not scenery.
func (r *Rules) isLeftInBase(e maps.Entity) bool {
	class := r.class(e.Class)
	return e.Inherited && (class == nil || !class.Scenery)
}

// Classes returns the names of the entity classes, in the order in which they were added.
func (r *Rules) Classes() []string {
	names := make([]string, len(r.classes))
	for i, c := range r.classes {
		names[i] = c.Name
	}
	return names
}

// Class returns the entity class of a name, if there is one.
func (r *Rules) Class(name string) (class Class, known bool) {
	if c := r.class(name); c != nil {
		return *c, true
	}
	return Class{}, false
}

func (r *Rules) class(name string) *Class {
	if i := slices.IndexFunc(r.classes, func(c Class) bool { return c.Name == name }); i >= 0 {
		return &r.classes[i]
	}
	return nil
}

// AddButton has an input action carried in each [Command], and returns its bit, for a controller to test with
// [Buttons.Has]. Plugins that name the same action share the bit. There is room for 64 in all.
func (r *Rules) AddButton(action string) Buttons {
	if r.Button(action) == 0 {
		r.buttons = append(r.buttons, action)
		if len(r.buttons) > maxButtons {
			r.fail(fmt.Errorf("action %q: a command has room for only %d buttons", action, maxButtons))
		}
	}
	return r.Button(action)
}

// Button returns the bit that carries an input action, or 0 if none does.
func (r *Rules) Button(action string) Buttons {
	if i := slices.Index(r.buttons, action); i >= 0 {
		return 1 << i
	}
	return 0
}

// Buttons returns the names of the actions that commands carry, in the order of their bits. Do not change them.
func (r *Rules) Buttons() []string { return r.buttons }

// Err returns the first mistake that has been made in adding to the rules, such as a name that is used twice. The host
// reports it after each Simulate, so a plugin needs it only to say which of its own files is at fault.
func (r *Rules) Err() error { return r.err }

func (r *Rules) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}
