package plugins

import (
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// The built-in facades, or service interfaces. If no plugin provides one, its users get a stub that does nothing. They
// never gain methods; they grow by optional interfaces.
type (
	// Weapons manages the players' guns and ammunition.
	Weapons interface {
		// AddWeapon adds a weapon that every player carries. Call it from Simulate.
		AddWeapon(Weapon) error
		// Supply gives a player magazines for each weapon, and reports whether they had room.
		Supply(w *sim.World, player sim.Entity, magazines int) bool
	}

	// Loadouts chooses which guns a player carries.
	Loadouts interface {
		// Arm leaves a player only the named weapons, full of ammunition and with the first in hand, until they next
		// spawn. The error is for no name, a weapon that the match lacks, or an entity that is no player.
		Arm(w *sim.World, player sim.Entity, weapons ...string) error
	}

	// Grenades simulates projectiles that bounce and explode.
	Grenades interface {
		// Launcher returns a function that fires such grenades, for any gun or enemy to call. It returns nil if no
		// plugin provides this facade.
		Launcher(Grenade) Shoot
	}

	// Enemies runs the opponents.
	Enemies interface {
		// AddEnemy adds a kind of enemy, which is also an entity class. Call it from Simulate.
		AddEnemy(EnemyKind) error
		// SpawnEnemy returns a new enemy, or 0 if the kind is unknown.
		SpawnEnemy(w *sim.World, kind string, at sim.Place) sim.Entity
		// EnemyKinds returns every kind, those of mods too. Call it during a match, when all have been added.
		EnemyKinds() []EnemyKind
		// Order replaces an enemy's orders.
		Order(w *sim.World, enemy sim.Entity, orders Orders)
	}

	// EnemyAI lets a plugin's own logic steer an enemy, together with [Enemies.Order].
	EnemyAI interface {
		// Status returns what an enemy knows and is doing. It is the zero value for any other entity.
		Status(s sim.State, enemy sim.Entity) EnemyStatus
		// OrderAttack has an enemy use any attack once, as soon as it has its turn and its target could read the attack.
		// The enemy skips its rest, and ignores its range and [Orders.Ceasefire]. A later call replaces an order that it
		// has not begun, and "" withdraws that. The error is for an unknown attack, or an entity that is no enemy.
		OrderAttack(w *sim.World, enemy sim.Entity, attack string) error
	}

	// Attacks launches patterns that a player reads and dodges.
	Attacks interface {
		// AddAttack adds an attack, which any kind of enemy can then name. Call it from Simulate.
		AddAttack(Attack) error
		// Attacks returns every attack, those of mods too. Each keeps its index. Do not change them.
		Attacks() []Attack
		// StartAttack begins an attack. It reports false, and does nothing, if the name is unknown or the target is no
		// living player.
		StartAttack(*sim.World, AttackOrder) bool
	}

	// Destructibles manages breakable objects. They break on a [sim.Impact] or a [Blast], whoever emits it.
	Destructibles interface {
		// SpawnPane returns a new pane. It fails if its size or its material will not do.
		SpawnPane(*sim.World, Pane) (sim.Entity, error)
	}

	// Materials decides how surfaces look.
	Materials interface {
		// Finish returns a material's finish with whatever the provider adds, such as reflections. The host calls
		// it for every named material; a plugin calls it for a finish that it puts on the shelf itself.
		Finish(name string, plain scene.Finish) scene.Finish
		// Mirror says that a pane is an unbroken mirror, so that it may reflect what moves. Call it from Draw, in
		// each frame.
		Mirror(*Frame, Pane)
	}

	// Audio plays sounds.
	Audio interface {
		// AddSound adds a sound, or replaces the one of its name; a mod's file replaces both. Call it from Present.
		AddSound(Sound) error
		// Play plays a sound once. An unknown name is reported, once.
		Play(Voice)
		// Loop repeats a sound for as long as it is called from each Draw. Its place, volume and pitch may change meanwhile.
		Loop(Voice)
	}

	// HeadTracking follows the player's real head.
	HeadTracking interface {
		// Head returns the current pose of the head. It never blocks.
		Head() Head
		// OfferCalibration pushes a state that learns how the player moves, if their head is tracked and they
		// have neither done that nor declined to. The state ends by itself. The menus call it as they start a map.
		OfferCalibration()
		// AddGesture adds a head movement that triggers an action. Call it from Simulate, like the two below.
		AddGesture(Gesture) error
		// AddPoseSource offers the player another way to be tracked, beside the webcam.
		AddPoseSource(name string, open func() (facetrack.PoseSource, error)) error
		// SetDetector replaces the Haar cascade that finds faces in the webcam's picture.
		// The detector runs on a goroutine of its own.
		SetDetector(facetrack.Detector) error
	}
)

// Magazines is an optional interface of a [Weapons] facade.
type Magazines interface {
	// Magazine returns the rounds that are loaded in the gun in a player's hand, and how many it holds. A gun that is
	// being reloaded counts as full. Both are 0 for a player without one.
	Magazine(s sim.State, player sim.Entity) (loaded, capacity int)
}

// HeadPrompts is an optional interface of a [HeadTracking] facade. With it, [Shell.Prompt] names movements of the head.
type HeadPrompts interface {
	// Prompt names the movement that triggers an action, such as "Head left". It is "" if none does, or if the head is not in use.
	Prompt(action string) string
}

// HeadMenus is an optional interface of a [HeadTracking] facade. With it, the head works every screen through
// [Shell.Navigation].
type HeadMenus interface {
	// Navigate returns what the head has done since the last call. The host calls it at the start of each frame.
	Navigate(MenuContext) Navigation
}

// MenuContext is what [HeadMenus] needs to know of the screen and the player.
type MenuContext struct {
	Open        bool // whether a menu is shown, and the player is not at the controls
	Changed     bool // whether the screen has changed since the last frame, so that a movement under way must not count
	Destructive bool // whether Confirm would lose something for good
	Hands       bool // whether keys, mouse or pad are being used in this frame
	Moves       sim.Moves
}

// Pane describes a sheet of something brittle.
type Pane struct {
	Pose          geom.Pose // of the middle of its lower edge; unturned, it stands across the Z axis
	Width, Height float32   // from 0.1 to 20 m
	Material      string    // "window", "tempered", "mirror" or "tile"
}

// Head is the player's real head.
type Head struct {
	sim.Stance
	Tracked    bool
	Yaw, Pitch float32 // of free look, in radians to the left and upward
	Right, Up  float32 // in face widths from the centre, with no dead zone and no limit
}

// Gesture is a head movement that triggers an action.
type Gesture struct {
	Name     string // as `flinch track` and the event log call it
	Analyser facetrack.Analyser
	Action   string // held for as long as the gesture is made
	On       *bool  // the value of the plugin's Switch for it; optional
	Prompt   string // what [Shell.Prompt] calls it while the head is in use, such as "Nod"; optional
}
