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
	count, lowCount        int     // lowCount is for the lowest quality
	life                   float32 // at most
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
		drag: 1.2, rise: -11, startRadius: 0.022, endRadius: 0.012, startColour: tint, endColour: tint,
	}
}

func flash(radius, life float32, tint colour.RGBA) emitter {
	return emitter{
		look: star, count: 1, lowCount: 1, life: life, offset: 0.3 * radius,
		startRadius: 0.7 * radius, endRadius: radius, startColour: tint, endColour: tint, glow: 6, flash: true,
	}
}

var (
	bulletOnThing = burst{emitters: []emitter{sparks(4, 4, 0.3, flame), flash(0.16, 0.07, frost)}}

	bulletOnWall = burst{
		emitters: []emitter{
			{look: puff, count: 4, lowCount: 1, life: 0.9, offset: 0.1, along: 1.7, out: 0.6, drag: 4, rise: -0.2, startRadius: 0.07, endRadius: 0.34, startColour: 0xb4aa9ce0, endColour: 0xc4bcb070},
			{look: chip, count: 5, lowCount: 2, life: 0.6, offset: 0.03, along: 2.4, out: 1.8, rise: -10, startRadius: 0.022, endRadius: 0.018, startColour: 0x8a8680ff, endColour: 0x8a8680ff},
			sparks(5, 4.5, 0.3, flame), flash(0.2, 0.07, frost),
		},
		light: lightSpec{colour.Cyan, 0.5, 1.8, 0.09},
	}

	boltOnWall = burst{
		emitters: []emitter{
			{look: puff, count: 4, lowCount: 1, life: 1.3, offset: 0.2, along: 1, out: 0.6, drag: 3, rise: 1.3, startRadius: 0.16, endRadius: 0.5, startColour: 0x38343498, endColour: 0x68666650},
			sparks(14, 5, 0.55, colour.Danger), flash(0.6, 0.16, colour.Danger),
		},
		light: lightSpec{colour.Danger, 2, 4.5, 0.3},
	}

	bulletOnRobot = burst{
		emitters: []emitter{
			{look: chip, count: 3, lowCount: 1, life: 0.6, offset: 0.05, along: 1.5, out: 2.5, rise: -10, startRadius: 0.03, endRadius: 0.025, startColour: colour.Slate, endColour: colour.Slate},
			sparks(10, 5.5, 0.45, colour.Amber), flash(0.34, 0.09, colour.Amber),
		},
		light: lightSpec{colour.Amber, 0.9, 2.5, 0.1},
	}

	robotDying = burst{emitters: []emitter{
		{look: chip, count: 14, lowCount: 5, life: 1.1, offset: 0.2, along: 3, out: 5, rise: -12, startRadius: 0.06, endRadius: 0.05, startColour: colour.Ink, endColour: colour.Slate},
		sparks(22, 7, 0.9, colour.Amber),
	}}

	explosion = burst{
		emitters: []emitter{
			{look: puff, count: 10, lowCount: 3, life: 2.2, offset: 0.45, along: 0.9, out: 2.4, drag: 2.4, rise: 1.9, startRadius: 0.3, endRadius: 1.05, startColour: 0x26242ad0, endColour: 0x6c6c7470},
			{look: fire, count: 11, lowCount: 4, life: 0.6, offset: 0.22, along: 0.9, out: 4.6, drag: 5.5, rise: 3, startRadius: 0.36, endRadius: 0.78, startColour: flame, endColour: 0xc8440eff, glow: 8},
			{look: dot, count: 16, lowCount: 5, life: 1.9, offset: 0.3, along: 2.5, out: 6, drag: 2.6, rise: -1.2, startRadius: 0.04, endRadius: 0.02, startColour: flame, endColour: ember, glow: 9},
			{look: ring, count: 1, life: 0.25, startRadius: 0.4, endRadius: 2.3, startColour: 0xffe8c880, endColour: 0xffe8c820, glow: 2.5, flash: true},
			sparks(26, 10, 0.8, ember), flash(1.5, 0.11, flame),
		},
		light: lightSpec{ember, 3, 8, 0.55},
	}

	glassBreaking = burst{emitters: []emitter{
		{look: puff, count: 3, lowCount: 1, life: 0.9, offset: 0.08, out: 1.1, drag: 3.5, rise: -0.8, startRadius: 0.1, endRadius: 0.45, startColour: 0xeaf6ff70, endColour: 0xeaf6ff30},
		{look: star, count: 22, lowCount: 8, life: 1.2, offset: 0.12, out: 3, drag: 2, rise: -4.5, startRadius: 0.045, endRadius: 0.03, startColour: frost, endColour: frost, glow: 4},
	}}

	boltEmbers = emitter{
		look: dot, count: 2, lowCount: 1, life: 0.5, offset: 0.05, along: 1.2, out: 0.45, drag: 2, rise: 0.4,
		startRadius: 0.1, endRadius: 0.03, startColour: colour.Danger, endColour: colour.Danger, glow: 6,
	}
)
