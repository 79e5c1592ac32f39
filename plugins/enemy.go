package plugins

import (
	"github.com/flinch-game/flinch/ai/fuzzy"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// EnemyKind describes an enemy that winds up and fires bolts or attacks. Units are metres
// and seconds. docs/enemies.md says more of each field.
type EnemyKind struct {
	Name  string
	Rules *fuzzy.System // choose between exploring, attacking and retreating; with none, it never retreats
	Build string        // such as "light", "plain" or "heavy": how it looks without a Model; optional

	Model    *model.Model // of any size, facing +Z; optional, like the three below
	Turn     float32      // radians to the left, for a model that faces another way
	Clips    EnemyClips
	Warnings []error // from loading its model; the player is shown them

	Health  float32
	Speed   float32 // 0 for one that never moves
	Stature float32 // its size, where a person is 1; optional
	Sight   float32 // how far it notices a player; optional
	Hearing float32 // how far it hears a shot
	Voice   float32 // how far its call for help carries

	Range     float32 // within which it stands and fights
	WindUp    float32
	Rest      float32 // between a shot and its next wind-up; optional
	BoltSpeed float32
	Damage    float32
	Volley    float32 // the width of its row of bolts; 0 for a single one

	// Attacks names the [Attack] patterns that it uses in turn, 16 at most; optional. Where the player could not read
	// or dodge one, it fires a bolt instead.
	Attacks []string

	Shield    float32 // for how long its shield opens after a dodge; 0 for no shield
	FirstWave int     // in which it joins endless waves; with 0, its health decides
}

// EnemyClips names a model's clips. One that is left empty is guessed from the names that the model has.
type EnemyClips struct{ Idle, Walk, WindUp, Shoot, Hit, Death string }

// Orders override an enemy's AI until it is given others. With the zero value, the AI decides for itself. Giving
// the same orders again changes nothing, so a plugin may give them in every tick.
type Orders struct {
	Target    sim.Entity // a player whom it fights, and can always find
	Stay      bool       // whether it holds its position, whatever happens
	Ceasefire bool       // whether it starts no new wind-up
	Haste     float32    // scales the speed of its wind-ups, bolts, rests and turns to fire, by 0.1 to 10; 0 means 1
	Attacks   uint16     // bit i lets it use [EnemyKind.Attacks][i]; 0 lets it use all

	// Go makes it find a path to the ground at To, walk there and hold that place. It fights on the way, unless
	// Ceasefire is set. Go overrides Stay, and any To but the origin implies it. [EnemyAI.Status] tells how it ends.
	Go bool
	To geom.Vec3
}

// EnemyStatus is what an enemy knows and is doing. A server's clients and replays get only Kind and WindingUp.
type EnemyStatus struct {
	Kind      string     // its [EnemyKind.Name]
	Target    sim.Entity // the player whom it fights or hunts, or 0
	Sees      bool       // whether it has that player in sight
	WindingUp bool
	Attacking bool   // whether it is winding up, or has steps of an attack left to launch; it then stands still
	Ordered   string // the attack of [EnemyAI.OrderAttack] that it has not yet begun

	// These are about [Orders.To], and are false again once it is sent elsewhere.
	Arrived bool // whether it is there, or beside whoever stands there
	NoPath  bool // whether it has come as near as it can, or is blocked; it keeps trying, in case a way opens
}
