package audio

import "github.com/flinch-game/flinch/plugins"

// sounds are those of the engine's own events and menus, and the music. Other plugins bring their own.
var sounds = []plugins.Sound{
	{Name: "step", Generate: stepSound, Takes: 6, Vary: 0.1, Cue: "steps"},
	{Name: "land", Generate: landSound, Takes: 2, Vary: 0.08},
	{Name: "swish", Generate: swishSound, Takes: 2, Vary: 0.1},
	{Name: "hurt", Generate: hurtSound, Takes: 2, Vary: 0.08, Priority: plugins.UrgentPriority},
	{Name: "whoosh", Generate: whooshSound, Takes: 3, Vary: 0.08, Priority: plugins.UrgentPriority},
	{Name: "death", Generate: deathSound, Priority: plugins.UrgentPriority},

	{Name: "launch", Generate: launchSound, Takes: 3, Reach: 12, Vary: 0.06, Priority: plugins.UrgentPriority, Cue: "firing"},
	{Name: "launch_ally", Generate: launchSound, Reach: 5, Vary: 0.06},
	{Name: "bolt", Generate: boltSound, Reach: 1.5, Vary: 0.08, Priority: plugins.UrgentPriority},
	{Name: "bolt_marked", Generate: markedBoltSound, Reach: 9, Priority: plugins.UrgentPriority, Cue: "marked bolt"},
	{Name: "fizzle", Generate: fizzleSound, Takes: 2, Vary: 0.12},
	{Name: "clang", Generate: clangSound, Takes: 4, Reach: 12, Vary: 0.08, Priority: 2},
	{Name: "headshot", Generate: headshotSound, Takes: 2, Reach: 16, Vary: 0.04, Priority: 2},
	{Name: "impact", Generate: impactSound, Takes: 4, Reach: 5, Vary: 0.15},
	{Name: "blast", Generate: blastSound, Reach: 16, Vary: 0.12, Priority: 4, Cue: "blast"},
	{Name: "wind", Generate: windSound, Priority: plugins.UrgentPriority},
	{Name: "room", Generate: roomSound, Priority: plugins.UrgentPriority},

	// Several plugins play each of these, so none of them can be the one to bring it.
	{Name: "windup", Generate: windUpSound, Reach: 12, Vary: 0.03, Priority: plugins.UrgentPriority, Cue: "taking aim"},
	{Name: "pickup", Generate: pickupSound, Vary: 0.02, Priority: 3},
	{Name: "teleport", Generate: teleportSound, Vary: 0.04, Priority: 3},
	{Name: "arrival", Generate: teleportSound, Takes: 2, Reach: 16, Vary: 0.04, Priority: plugins.UrgentPriority},
	{Name: "chime", Generate: chimeSound, Kind: plugins.MenuSound, Priority: plugins.UrgentPriority},

	{Name: "menu_move", Generate: menuMoveSound, Takes: 2, Kind: plugins.MenuSound, Vary: 0.03, Priority: plugins.UrgentPriority},
	{Name: "menu_choose", Generate: menuChooseSound, Kind: plugins.MenuSound, Vary: 0.01, Priority: plugins.UrgentPriority},
	{Name: "menu_back", Generate: menuBackSound, Kind: plugins.MenuSound, Vary: 0.01, Priority: plugins.UrgentPriority},
	{Name: "music_calm", Generate: calmMusic, Kind: plugins.Music},
	{Name: "music_tense", Generate: tenseMusic, Kind: plugins.Music},
	{Name: "music_fight", Generate: fightMusic, Kind: plugins.Music},
	{Name: "music_won", Generate: victoryMusic, Kind: plugins.Music},
	{Name: "music_over", Generate: roundOverMusic, Kind: plugins.Music},
}
