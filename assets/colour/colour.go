// Package colour holds the colour type and the game's palette.
package colour

import "github.com/flinch-game/flinch/geom"

// RGBA is an sRGB colour with straight alpha, written 0xRRGGBBAA.
type RGBA uint32

// These are the palette, whose shades may be tuned. Danger is reserved for what can hurt the player, and Hurt for
// what has.
const (
	White  RGBA = 0xffffffff
	Mist   RGBA = 0xb9c7d6ff
	Slate  RGBA = 0x4a5666ff
	Ink    RGBA = 0x0e1622ff
	Cyan   RGBA = 0x35d6ffff
	Mint   RGBA = 0x4df0a8ff
	Amber  RGBA = 0xffd257ff
	Danger RGBA = 0xff3a1cff
	Hurt   RGBA = 0xb01ec8ff
)

// These are the colours of the built-in teams, which players with any kind of colour blindness can tell apart.
const (
	Blue RGBA = 0x3f8cffff
	Gold RGBA = 0xffc531ff
)

// Panel is the translucent dark background of the HUD's tags and panels.
const Panel = Ink&^0xff | 0xe6

// Bytes returns the channels in the order red, green, blue, alpha.
func (c RGBA) Bytes() [4]uint8 {
	return [4]uint8{uint8(c >> 24), uint8(c >> 16), uint8(c >> 8), uint8(c)}
}

// Fade returns the colour with its alpha scaled by an amount from 0 to 1.
func (c RGBA) Fade(amount float32) RGBA {
	return c&^0xff | RGBA(float32(c&0xff)*geom.Clamp(amount, 0, 1)+0.5)
}

// Mix returns c at t = 0 and d at t = 1.
func (c RGBA) Mix(d RGBA, t float32) RGBA {
	var out RGBA
	to := d.Bytes()
	for i, from := range c.Bytes() {
		out = out<<8 | RGBA(geom.Lerp(float32(from), float32(to[i]), geom.Clamp(t, 0, 1))+0.5)
	}
	return out
}
