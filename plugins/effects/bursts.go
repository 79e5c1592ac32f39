package effects

import "github.com/flinch-game/flinch/assets/colour"

// burst is the particle effect of one event: some emitters and a light.
type burst struct {
	emitters []emitter
	light    lightSpec
}

// emitter describes some particles of one kind. Units are metres and seconds.
type emitter struct {
	look                   look
	solid                  solid   // if it has one, it is a mesh and has no look
	count, lowCount        int     // lowCount is for the lowest quality
	life                   float32 // at most
	delay                  float32 // before they appear
	tumble                 float32 // radians a second, at most
	offset                 float32 // from the burst's centre, at which they start
	along, out             float32 // speeds in the burst's direction, and in a random one
	drag                   float32 // fraction of the speed lost in a second
	rise                   float32 // acceleration; negative to fall
	startRadius, endRadius float32
	startColour, endColour colour.RGBA
	glow                   float32 // at the start; it fades with age
	flash                  bool    // whether it is left out for a player who has turned flashes off
}

const (
	ember colour.RGBA = 0xff8a24ff
	flame colour.RGBA = 0xffc060ff
	frost colour.RGBA = 0xdff6ffff
)

func sparks(count int, speed, life float32, tint colour.RGBA) emitter {
	return emitter{
		look: streak, count: count, lowCount: (count + 1) / 2, life: life, offset: 0.03, along: 0.6 * speed, out: speed,
		drag: 1.2, rise: -11, startRadius: 0.018, endRadius: 0.008, startColour: tint, endColour: tint,
	}
}

func flash(radius, life float32, tint colour.RGBA) emitter {
	return emitter{
		look: starburst, count: 1, lowCount: 1, life: life, offset: 0.3 * radius,
		startRadius: 0.7 * radius, endRadius: radius, startColour: tint, endColour: tint, glow: 5, flash: true,
	}
}

func chips(count int, speed, radius float32) emitter {
	return emitter{
		solid: chip, count: count, lowCount: (count + 1) / 2, life: 0.45 + 0.05*speed, offset: radius, along: 0.8 * speed, out: speed,
		rise: -13, tumble: 12, startRadius: radius, endRadius: radius,
	}
}

var (
	bulletOnThing = burst{emitters: []emitter{sparks(4, 4, 0.25, flame), flash(0.16, 0.06, frost)}}

	bulletOnWall = burst{
		emitters: []emitter{
			{look: puff, count: 3, lowCount: 1, life: 0.4, offset: 0.08, along: 2.6, out: 0.7, drag: 7, rise: 0.6, tumble: 1, startRadius: 0.06, endRadius: 0.2, startColour: 0xe4e0d8e0, endColour: 0xe4e0d890},
			chips(4, 2.2, 0.03), sparks(4, 5, 0.22, flame), flash(0.22, 0.06, flame),
		},
		light: lightSpec{flame, 0.5, 1.8, 0.09},
	}

	boltOnWall = burst{
		emitters: []emitter{
			{look: puff, count: 3, lowCount: 1, life: 0.65, offset: 0.15, along: 2, out: 0.9, drag: 5, rise: 2.5, tumble: 1, startRadius: 0.12, endRadius: 0.34, startColour: 0x40404ab0, endColour: 0x70747e70},
			sparks(10, 5, 0.4, colour.Danger), flash(0.5, 0.12, colour.Danger),
		},
		light: lightSpec{colour.Danger, 2, 4.5, 0.3},
	}

	bulletOnRobot = burst{
		emitters: []emitter{chips(3, 2.5, 0.045), sparks(8, 5.5, 0.3, colour.Amber), flash(0.34, 0.07, colour.Amber)},
		light:    lightSpec{colour.Amber, 0.9, 2.5, 0.1},
	}

	robotDying = burst{emitters: []emitter{sparks(14, 7, 0.5, colour.Amber)}}

	// An explosion's fire is opaque, so it breaks up sooner than any attack arrives. Its smoke is thin, and rises clear of heads.
	explosion = burst{
		emitters: []emitter{
			{solid: spike, count: 20, lowCount: 12, life: 0.3, offset: 0.6, along: 5, out: 9.9, drag: 4, startRadius: 0.9, endRadius: 1.3, startColour: 0xffd870c0, flash: true},
			{solid: fireball, count: 7, lowCount: 4, life: 0.36, offset: 0.3, along: 3.5, out: 5, drag: 7, rise: 8, tumble: 3, startRadius: 0.4, endRadius: 0.7, startColour: 0xfff0b0e0},
			{solid: cinder, count: 36, lowCount: 16, life: 0.75, offset: 0.45, along: 6, out: 11, drag: 4.5, rise: -3, tumble: 10, startRadius: 0.3, endRadius: 0.17, endColour: 0x201e24ff},
			{look: puff, count: 7, lowCount: 2, delay: 0.1, life: 0.75, offset: 0.45, along: 7.5, out: 2.6, drag: 3.5, rise: 5, tumble: 0.6, startRadius: 0.3, endRadius: 0.75, startColour: 0x34323aa0, endColour: 0x8c909a50},
			chips(8, 7, 0.1), sparks(14, 13, 0.55, ember),
		},
		light: lightSpec{ember, 3, 8, 0.4},
	}

	// groundBlast is the shock wave of an explosion near a surface: a ring that runs along it.
	groundBlast = emitter{
		solid: ring, count: 1, lowCount: 1, life: 0.36, startRadius: 0.6, endRadius: 3, flash: true,
	}

	boltEmbers = emitter{
		look: dot, count: 2, lowCount: 1, life: 0.5, offset: 0.05, along: 1.2, out: 0.45, drag: 2, rise: 0.4,
		startRadius: 0.1, endRadius: 0.03, startColour: colour.Danger, endColour: colour.Danger, glow: 6,
	}
)
