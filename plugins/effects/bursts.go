package effects

import "github.com/flinch-game/flinch/assets/colour"

// burst is what one event throws into the air.
type burst struct {
	sprays []spray
	light  light
}

// spray is some motes of one kind. Units are metres and seconds.
type spray struct {
	look        look
	count, few  int     // few is for the lowest quality
	life        float32 // at most
	offset      float32 // by which they start out from the middle
	along, out  float32 // speed the way of the burst, and in any direction
	drag        float32 // share of the speed lost in a second
	rise        float32 // acceleration; negative to fall
	born, grown float32 // radius
	young, old  colour.RGBA
	glow        float32 // at birth; it cools
	flash       bool    // whether it is left out for a player who has turned flashes off
}

const (
	ember colour.RGBA = 0xff8a24ff
	flame colour.RGBA = 0xffc060ff
	frost colour.RGBA = 0xdff6ffff
)

func sparks(count int, speed, life float32, tint colour.RGBA) spray {
	return spray{
		look: streak, count: count, few: (count + 1) / 2, life: life, offset: 0.03, along: 0.6 * speed, out: speed,
		drag: 1.2, rise: -11, born: 0.022, grown: 0.012, young: tint, old: tint,
	}
}

func flash(radius, life float32, tint colour.RGBA) spray {
	return spray{
		look: star, count: 1, few: 1, life: life, offset: 0.3 * radius,
		born: 0.7 * radius, grown: radius, young: tint, old: tint, glow: 6, flash: true,
	}
}

var (
	bulletOnThing = burst{sprays: []spray{sparks(4, 4, 0.3, flame), flash(0.16, 0.07, frost)}}

	bulletOnWall = burst{
		sprays: []spray{
			{look: puff, count: 4, few: 1, life: 0.9, offset: 0.1, along: 1.7, out: 0.6, drag: 4, rise: -0.2, born: 0.07, grown: 0.34, young: 0xb4aa9ce0, old: 0xc4bcb070},
			{look: chip, count: 5, few: 2, life: 0.6, offset: 0.03, along: 2.4, out: 1.8, rise: -10, born: 0.022, grown: 0.018, young: 0x8a8680ff, old: 0x8a8680ff},
			sparks(5, 4.5, 0.3, flame), flash(0.2, 0.07, frost),
		},
		light: light{colour.Cyan, 0.5, 1.8, 0.09},
	}

	boltOnWall = burst{
		sprays: []spray{
			{look: puff, count: 4, few: 1, life: 1.3, offset: 0.2, along: 1, out: 0.6, drag: 3, rise: 1.3, born: 0.16, grown: 0.5, young: 0x38343498, old: 0x68666650},
			sparks(14, 5, 0.55, colour.Danger), flash(0.6, 0.16, colour.Danger),
		},
		light: light{colour.Danger, 2, 4.5, 0.3},
	}

	bulletOnRobot = burst{
		sprays: []spray{
			{look: chip, count: 3, few: 1, life: 0.6, offset: 0.05, along: 1.5, out: 2.5, rise: -10, born: 0.03, grown: 0.025, young: colour.Slate, old: colour.Slate},
			sparks(10, 5.5, 0.45, colour.Amber), flash(0.34, 0.09, colour.Amber),
		},
		light: light{colour.Amber, 0.9, 2.5, 0.1},
	}

	robotDying = burst{sprays: []spray{
		{look: chip, count: 14, few: 5, life: 1.1, offset: 0.2, along: 3, out: 5, rise: -12, born: 0.06, grown: 0.05, young: colour.Ink, old: colour.Slate},
		sparks(22, 7, 0.9, colour.Amber),
	}}

	explosion = burst{
		sprays: []spray{
			{look: puff, count: 10, few: 3, life: 2.2, offset: 0.45, along: 0.9, out: 2.4, drag: 2.4, rise: 1.9, born: 0.3, grown: 1.05, young: 0x26242ad0, old: 0x6c6c7470},
			{look: fire, count: 11, few: 4, life: 0.6, offset: 0.22, along: 0.9, out: 4.6, drag: 5.5, rise: 3, born: 0.36, grown: 0.78, young: flame, old: 0xc8440eff, glow: 8},
			{look: dot, count: 16, few: 5, life: 1.9, offset: 0.3, along: 2.5, out: 6, drag: 2.6, rise: -1.2, born: 0.04, grown: 0.02, young: flame, old: ember, glow: 9},
			{look: ring, count: 1, life: 0.25, born: 0.4, grown: 2.3, young: 0xffe8c880, old: 0xffe8c820, glow: 2.5, flash: true},
			sparks(26, 10, 0.8, ember), flash(1.5, 0.11, flame),
		},
		light: light{ember, 3, 8, 0.55},
	}

	glassBreaking = burst{sprays: []spray{
		{look: puff, count: 3, few: 1, life: 0.9, offset: 0.08, out: 1.1, drag: 3.5, rise: -0.8, born: 0.1, grown: 0.45, young: 0xeaf6ff70, old: 0xeaf6ff30},
		{look: star, count: 22, few: 8, life: 1.2, offset: 0.12, out: 3, drag: 2, rise: -4.5, born: 0.045, grown: 0.03, young: frost, old: frost, glow: 4},
	}}

	boltEmbers = spray{
		look: dot, count: 2, few: 1, life: 0.5, offset: 0.05, along: 1.2, out: 0.45, drag: 2, rise: 0.4,
		born: 0.1, grown: 0.03, young: colour.Danger, old: colour.Danger, glow: 6,
	}
)
