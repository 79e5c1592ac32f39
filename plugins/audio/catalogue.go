package audio

import (
	"hash/crc32"
	"math/rand/v2"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio/internal/mixer"
	"github.com/flinch-game/flinch/plugins/audio/internal/synth"
)

// builtIn is a synthesised sound, which has one or more random variants.
type builtIn struct {
	generate synth.Generator
	variants int
	plugins.Sound
}

// urgentPriority is the priority of sounds that warn of danger, or that must not be cut off.
const urgentPriority = 8

var catalogue = []builtIn{
	{synth.Shot, 4, plugins.Sound{Name: "shot", Reach: 8, Vary: 0.04, Priority: 3, Cue: "shots"}},
	{synth.Shotgun, 3, plugins.Sound{Name: "shotgun", Reach: 10, Vary: 0.04, Priority: 3, Cue: "shots"}},
	{synth.Lob, 2, plugins.Sound{Name: "lob", Reach: 8, Vary: 0.05, Priority: 3, Cue: "shots"}},
	{synth.Bounce, 3, plugins.Sound{Name: "bounce", Reach: 6, Vary: 0.1, Priority: 2, Cue: "grenade"}},
	{synth.Reload, 2, plugins.Sound{Name: "reload", Priority: 3}},
	{synth.Draw, 2, plugins.Sound{Name: "draw", Vary: 0.05}},
	{synth.Step, 6, plugins.Sound{Name: "step", Vary: 0.1, Cue: "steps"}},
	{synth.Land, 2, plugins.Sound{Name: "land", Vary: 0.08}},
	{synth.Swish, 2, plugins.Sound{Name: "swish", Vary: 0.1}},
	{synth.Hurt, 2, plugins.Sound{Name: "hurt", Vary: 0.08, Priority: urgentPriority}},
	{synth.Whoosh, 3, plugins.Sound{Name: "whoosh", Vary: 0.08, Priority: urgentPriority}},
	{synth.Death, 1, plugins.Sound{Name: "death", Priority: urgentPriority}},
	{synth.Pickup, 1, plugins.Sound{Name: "pickup", Vary: 0.02, Priority: 3}},

	{synth.Alert, 2, plugins.Sound{Name: "alert", Reach: 12, Vary: 0.05, Priority: urgentPriority}},
	{synth.WindUp, 1, plugins.Sound{Name: "windup", Reach: 12, Vary: 0.03, Priority: urgentPriority, Cue: "taking aim"}},
	{synth.WindUpWide, 1, plugins.Sound{Name: "windup_wide", Reach: 14, Vary: 0.03, Priority: urgentPriority, Cue: "volley"}},
	{synth.Launch, 3, plugins.Sound{Name: "launch", Reach: 12, Vary: 0.06, Priority: urgentPriority, Cue: "firing"}},
	{synth.Bolt, 1, plugins.Sound{Name: "bolt", Reach: 1.5, Vary: 0.08, Priority: urgentPriority}},
	{synth.Fizzle, 2, plugins.Sound{Name: "fizzle", Vary: 0.12}},
	{synth.Clang, 4, plugins.Sound{Name: "clang", Reach: 12, Vary: 0.08, Priority: 2}},
	{synth.Headshot, 2, plugins.Sound{Name: "headshot", Reach: 16, Vary: 0.04, Priority: 2}},
	{synth.Stomp, 4, plugins.Sound{Name: "stomp", Reach: 4, Vary: 0.08, Priority: 2, Cue: "steps"}},
	{synth.Hum, 1, plugins.Sound{Name: "hum", Reach: 4.5, Vary: 0.12, Cue: "robot"}},
	{synth.Call, 2, plugins.Sound{Name: "call", Reach: 14, Vary: 0.06, Priority: 4, Cue: "call for help"}},
	{synth.Wreck, 2, plugins.Sound{Name: "wreck", Reach: 12, Vary: 0.1, Priority: 3}},

	{synth.Impact, 4, plugins.Sound{Name: "impact", Reach: 5, Vary: 0.15}},
	{synth.Blast, 1, plugins.Sound{Name: "blast", Reach: 16, Vary: 0.12, Priority: 4, Cue: "blast"}},
	{synth.Window, 3, plugins.Sound{Name: "break_window", Reach: 9, Vary: 0.1, Priority: 2, Cue: "glass"}},
	{synth.Tempered, 2, plugins.Sound{Name: "break_tempered", Reach: 9, Vary: 0.1, Priority: 2, Cue: "glass"}},
	{synth.Mirror, 2, plugins.Sound{Name: "break_mirror", Reach: 9, Vary: 0.1, Priority: 2, Cue: "glass"}},
	{synth.Tile, 2, plugins.Sound{Name: "break_tile", Reach: 7, Vary: 0.1, Priority: 2, Cue: "tiles"}},
	{synth.Shard, 8, plugins.Sound{Name: "shard", Reach: 4, Vary: 0.2, Priority: 0.5}},
	{synth.Motor, 1, plugins.Sound{Name: "motor", Reach: 5, Vary: 0.06, Cue: "motor"}},
	{synth.Teleport, 1, plugins.Sound{Name: "teleport", Vary: 0.04, Priority: 3}},
	{synth.Teleport, 2, plugins.Sound{Name: "arrival", Reach: 16, Vary: 0.04, Priority: urgentPriority}},
	{synth.Siren, 1, plugins.Sound{Name: "siren", Reach: 16, Priority: urgentPriority, Cue: "arriving"}},
	{synth.Chime, 1, plugins.Sound{Name: "chime", Kind: plugins.MenuSound, Priority: urgentPriority}},
	{synth.Wind, 1, plugins.Sound{Name: "wind", Priority: urgentPriority}},
	{synth.Room, 1, plugins.Sound{Name: "room", Priority: urgentPriority}},

	{synth.MenuMove, 2, plugins.Sound{Name: "menu_move", Kind: plugins.MenuSound, Vary: 0.03, Priority: urgentPriority}},
	{synth.MenuChoose, 1, plugins.Sound{Name: "menu_choose", Kind: plugins.MenuSound, Vary: 0.01, Priority: urgentPriority}},
	{synth.MenuBack, 1, plugins.Sound{Name: "menu_back", Kind: plugins.MenuSound, Vary: 0.01, Priority: urgentPriority}},
	{synth.Calm, 1, plugins.Sound{Name: "music_calm", Kind: plugins.Music}},
	{synth.Tense, 1, plugins.Sound{Name: "music_tense", Kind: plugins.Music}},
	{synth.Fight, 1, plugins.Sound{Name: "music_fight", Kind: plugins.Music}},
	{synth.Victory, 1, plugins.Sound{Name: "music_won", Kind: plugins.Music}},
}

// variant synthesises one variant of the sound. The result depends only on the sound's name and the number.
func (b *builtIn) variant(number int) mixer.Clip {
	left, right := b.generate(synth.RNG{Rand: rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(b.Name))), uint64(number)))})
	return mixer.Clip{Left: left, Right: right, Rate: synth.Rate}
}
