package avatars

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// outfit is the colours of one figure.
type outfit struct {
	suit, skin colour.RGBA
	team       bool // whether the suit is a team's colour, which the pack and the trousers then have too
}

// outfits has no red, orange or white suit: those are the robots' colours. Neighbours differ most, as they go to those who join in a row.
var outfits = [...]outfit{
	{suit: 0x1f6fffff, skin: 0xe8b08cff}, // cobalt
	{suit: 0xffc414ff, skin: 0x8a563aff}, // yellow
	{suit: 0x12b862ff, skin: 0xd59a72ff}, // green
	{suit: 0x9a4dffff, skin: 0xf0c2a2ff}, // violet
	{suit: 0x10c4e0ff, skin: 0x6e4430ff}, // cyan
	{suit: 0xf050d0ff, skin: 0xc48a60ff}, // orchid
	{suit: 0xa4dc1eff, skin: 0xa86e48ff}, // lime
}

// outfitOf returns a player's own outfit, in their team's colour if they have one.
func outfitOf(s *sim.Snapshot, player sim.Entity) outfit {
	o := outfits[uint32(player)%uint32(len(outfits))]
	if team := s.TeamInfo(sim.TeamOf(s, player)); team.Name != "" {
		o.suit = team.Colour
		o.team = true
	}
	return o
}

var (
	cloth  = model.Paint{Colour: 0x323f5aff, Glow: 0.06}
	rubber = model.Paint{Colour: 0x161b26ff}
	glove  = model.Paint{Colour: 0x6b7482ff}
	ivory  = model.Paint{Colour: 0xeef1f4ff}
	visor  = model.Paint{Colour: 0x0c1c44ff, Glow: 0.3}
	glint  = model.Paint{Colour: 0x2f6fc4ff, Glow: 0.6}
	metal  = model.Paint{Colour: 0x3a4352ff}
	lamp   = model.Paint{Colour: 0x9eeaffff, Glow: 1.6}
)

// mesh returns a figure in a jacket and an open helmet.
func (o outfit) mesh(fine bool) *model.Mesh {
	// A suit glows a little, so that it keeps its colour by night and in shade.
	mb := &meshBuilder{fine: fine}
	suit := model.Paint{Colour: o.suit, Glow: 0.1}
	skin := model.Paint{Colour: o.skin, Glow: 0.08}
	pack, trousers := cloth, cloth
	if o.team { // It has to be told at a glance, from far off and from behind.
		suit.Glow = 0.3
		pack = model.Paint{Colour: o.suit.Mix(cloth.Colour, 0.3), Glow: 0.2}
		trousers = pack
	}
	mb.head(suit, skin)
	mb.trunk(suit, pack)
	mb.gun(suit)
	for i := range sides {
		mb.arm(i, suit)
		mb.leg(i, suit, trousers)
	}
	return &mb.mesh
}

func (mb *meshBuilder) head(suit, skin model.Paint) {
	mb.on(head, 1)
	mb.solid(skin, choose(mb,
		profile{{-0.135, 0.01, 0.01, -0.06}, {-0.128, 0.075, 0.08, -0.056}, {-0.1, 0.135, 0.16, -0.026}, {-0.05, 0.168, 0.2, -0.012}, {0.02, 0.17, 0.2, -0.012}},
		profile{{-0.135, 0.06, 0.06, -0.05}, {-0.03, 0.18, 0.21, -0.012}}))
	mb.trim(model.Paint{Colour: skin.Colour.Mix(0x401818ff, 0.6)}, -0.088, -0.081, -20, 20, 2)
	mb.box(skin, geom.At(0, -0.04, -0.109).Turned(0, 0.4, 0), 0.026, 0.04, 0.026)

	mb.last = choose(mb,
		profile{{-0.115, 0.17, 0.2, 0.01}, {-0.07, 0.225, 0.255, 0.004}, {-0.02, 0.245, 0.28}, {0.035, 0.245, 0.28}, {0.08, 0.215, 0.25, 0.003}, {0.115, 0.155, 0.19, 0.007}, {0.136, 0.08, 0.1, 0.01}, {0.142, 0.002, 0.002, 0.01}},
		profile{{-0.115, 0.18, 0.2, 0.01}, {-0.02, 0.25, 0.28}, {0.085, 0.22, 0.25}, {0.145, 0.002, 0.002}})
	mb.panel(suit, -0.02, 0.142, -180, 180, 0)
	mb.panel(suit, -0.115, -0.02, 56, 304, 0)
	mb.panel(visor, -0.032, 0.055, -78, 78, 9)
	mb.trim(glint, 0.012, 0.04, -67.5, 67.5, 12)
	mb.trim(lamp, 0.052, 0.061, -78, 78, 11)
	mb.trim(ivory, 0.064, 0.142, -13, 13, 3)
	mb.trim(ivory, -0.07, 0.142, 167, 193, 3)
	mb.trim(rubber, -0.118, -0.098, 54, 306, 4)
	if mb.fine {
		mb.solid(rubber, ellipsoid(-0.03, 0.205, 0.2, 0.17, 0.03, 4)) // the padding
		for _, side := range sides {
			mb.on(head, side)
			ear := geom.At(0.122, -0.012, 0.012).Turned(0, 0, math.Pi/2)
			mb.add(ivory, model.Loft(model.Round, model.Ring{Middle: geom.V(0, -0.02, 0), Width: 0.07, Depth: 0.07}, model.Ring{Middle: geom.V(0, 0.01, 0), Width: 0.1, Depth: 0.1}), ear)
		}
	}
}

func (mb *meshBuilder) trunk(suit, pack model.Paint) {
	mb.on(chest, 1)
	mb.solid(suit, choose(mb,
		profile{{-0.54, 0.22, 0.15}, {-0.46, 0.27, 0.18}, {-0.39, 0.28, 0.195}, {-0.27, 0.335, 0.235, -0.008}, {-0.16, 0.38, 0.255, -0.01}, {-0.075, 0.385, 0.215}, {-0.03, 0.29, 0.165, 0.008}, {0.005, 0.12, 0.11, 0.008}},
		profile{{-0.5, 0.29, 0.2}, {-0.12, 0.42, 0.26}, {0.005, 0.12, 0.11}}))
	mb.panel(ivory, -0.215, -0.165, -180, 180, 3)
	mb.trim(cloth, -0.5, -0.24, 62, 118, 3)
	mb.trim(cloth, -0.5, -0.24, -118, -62, 3)
	mb.trim(rubber, -0.48, 0, -2.5, 2.5, 5)
	for _, side := range sides {
		mb.on(chest, side)
		mb.trim(cloth, -0.3, -0.005, 32, 47, 10)
		mb.trim(cloth, -0.12, -0.005, 133, 148, 10)
		mb.box(lamp, geom.At(0.118, -0.125, -0.118).Turned(-0.45, 0, 0), 0.022, 0.03, 0.012)
	}
	if mb.fine {
		mb.solid(cloth, profile{{-0.025, 0.18, 0.17, 0.005}, {0.015, 0.15, 0.15}, {0.07, 0.11, 0.11, -0.005}})
	}
	mb.solid(pack, choose(mb,
		profile{{-0.39, 0.01, 0.01, 0.12}, {-0.38, 0.17, 0.1, 0.125}, {-0.3, 0.23, 0.14, 0.135}, {-0.13, 0.25, 0.15, 0.14}, {-0.07, 0.19, 0.1, 0.125}, {-0.06, 0.01, 0.01, 0.12}},
		profile{{-0.39, 0.1, 0.05, 0.12}, {-0.15, 0.25, 0.15, 0.14}, {-0.06, 0.01, 0.01, 0.12}}))
	mb.trim(suit, -0.2, -0.1, 120, 240, 4)
	mb.trim(lamp, -0.33, -0.23, 173, 187, 4)

	mb.on(pelvis, 1)
	mb.solid(cloth, choose(mb,
		profile{{-0.115, 0.02, 0.02}, {-0.085, 0.21, 0.17, 0.01}, {-0.01, 0.335, 0.235, 0.008}, {0.095, 0.305, 0.22}, {0.1, 0.2, 0.12}},
		profile{{-0.11, 0.15, 0.12}, {0, 0.34, 0.24}, {0.12, 0.27, 0.19}}))
	mb.trim(rubber, 0.05, 0.095, -180, 180, 9)
	mb.box(ivory, geom.At(0, 0.072, -0.118), 0.06, 0.042, 0.016)
	mb.box(glove, geom.At(-0.165, 0.035, 0.02), 0.05, 0.1, 0.1)
}

func (mb *meshBuilder) arm(i int, suit model.Paint) {
	mb.on(upperArm+i, sides[i])
	mb.solid(suit, choose(mb,
		profile{{-0.325, 0.01, 0.01}, {-0.29, 0.09, 0.092}, {-0.15, 0.115, 0.125}, {-0.02, 0.14, 0.145}, {0.04, 0.105, 0.115}, {0.065, 0.01, 0.01}},
		profile{{-0.31, 0.1, 0.1}, {0, 0.16, 0.16}, {0.065, 0.01, 0.01}}))
	mb.trim(ivory, -0.125, -0.09, -180, 180, 3)

	mb.on(forearm+i, sides[i])
	mb.solid(suit, choose(mb,
		profile{{-0.26, 0.068, 0.068}, {-0.08, 0.102, 0.105}, {0.005, 0.095, 0.095}, {0.045, 0.01, 0.01}},
		profile{{-0.27, 0.08, 0.08}, {0.02, 0.12, 0.12}}))
	mb.trim(rubber, -0.26, -0.19, -180, 180, 5)
	mb.solid(glove, ellipsoid(-forearmLength+0.008, 0.085, 0.135, 0.1, 0, choose(mb, 4, 2)))
}

func (mb *meshBuilder) leg(i int, suit, trousers model.Paint) {
	mb.on(thigh+i, sides[i])
	mb.solid(trousers, choose(mb,
		profile{{-0.47, 0.01, 0.01}, {-0.43, 0.108, 0.112}, {-0.3, 0.15, 0.165}, {-0.1, 0.182, 0.205}, {0.02, 0.165, 0.19}, {0.07, 0.01, 0.01}},
		profile{{-0.46, 0.13, 0.14}, {0.04, 0.21, 0.23}}))
	mb.panel(suit, -0.42, 0.01, 36, 108, 3)

	mb.on(shin+i, sides[i])
	mb.solid(cloth, choose(mb,
		profile{{-0.43, 0.088, 0.1}, {-0.3, 0.1, 0.11, 0.004}, {-0.13, 0.13, 0.148, 0.012}, {-0.06, 0.122, 0.135}, {0, 0.13, 0.145, -0.004}, {0.045, 0.11, 0.125}, {0.07, 0.02, 0.02}},
		profile{{-0.43, 0.11, 0.12}, {0.03, 0.15, 0.16}}))
	mb.panel(suit, -0.085, 0.045, -54, 54, 14)
	mb.trim(glove, -0.43, -0.25, -180, 180, 6)
	mb.trim(ivory, -0.26, -0.235, -180, 180, 8)

	mb.on(foot+i, sides[i])
	mb.bar(glove, choose(mb,
		profile{{-0.07, 0.075, 0.09, -0.03}, {-0.04, 0.1, 0.12, -0.015}, {0.04, 0.105, 0.12, -0.015}, {0.13, 0.108, 0.065, -0.042}, {0.185, 0.075, 0.045, -0.05}},
		profile{{-0.07, 0.1, 0.13, -0.025}, {0.19, 0.09, 0.05, -0.065}}))
	if mb.fine {
		mb.bar(ivory, profile{{-0.076, 0.085, 0.028, -0.076}, {0.12, 0.118, 0.028, -0.076}, {0.193, 0.08, 0.024, -0.073}})
	}
}

// gun adds a carbine whose butt is at the origin.
func (mb *meshBuilder) gun(suit model.Paint) {
	mb.on(gun, 1)
	mb.bar(metal, choose(mb,
		profile{{0.03, 0.04, 0.12, -0.02}, {0.14, 0.04, 0.06}, {0.19, 0.056, 0.085}, {0.6, 0.046, 0.06, 0.005}},
		profile{{0.03, 0.05, 0.11}, {0.76, 0.04, 0.04}}))
	if !mb.fine {
		return
	}
	mb.bar(ivory, profile{{0.2, 0.064, 0.05, 0.028}, {0.52, 0.064, 0.06, 0.022}, {0.62, 0.05, 0.035, 0.022}})
	mb.bar(rubber, profile{{0.6, 0.026, 0.026, 0.012}, {0.71, 0.026, 0.026, 0.012}, {0.715, 0.04, 0.04, 0.012}, {0.77, 0.036, 0.036, 0.012}})
	mb.box(suit, geom.At(0, 0.02, -0.29), 0.068, 0.018, 0.1)
	mb.box(lamp, geom.At(0, 0.02, -0.45), 0.068, 0.008, 0.13)
	mb.box(rubber, geom.At(0, 0.07, -0.27), 0.03, 0.036, 0.08)
	mb.box(rubber, geom.At(0, -0.1, -0.335).Turned(0, 0.2, 0), 0.032, 0.15, 0.06)
}
