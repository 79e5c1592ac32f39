package menu

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/scene"
)

const (
	boardRows    = 5 // of which the last holds the wide keys
	boardColumns = 12
	keyHeight    = 40
	keyGap       = 4
)

// KeyboardHeight is the height of a [Keyboard], in canvas units.
const KeyboardHeight = boardRows*keyHeight - keyGap

// Between them, the two layers have every printable character of ASCII.
var (
	layers = [2][boardRows - 1]string{
		{`1234567890.:`, `abcdefghijkl`, `mnopqrstuvwx`, `yz-_,!?'[]/@`},
		{`"#$%&()*+;<>`, `ABCDEFGHIJKL`, `MNOPQRSTUVWX`, "YZ=\\^`{|}~!?"},
	}
	wideKeys = [...]string{"Shift", "Space", "Delete", "Done"}
)

const wideSpan = boardColumns / len(wideKeys)

// Keyboard is the on-screen keyboard, which lets a player type with a gamepad.
type Keyboard struct {
	row, column, layer int
	shown              bool
}

// Update moves over the keys, and returns what the chosen one types, whether it was Done, and a sound to play, or "".
func (b *Keyboard) Update(nav input.Nav) (typed string, done bool, sound string) {
	span := 1
	if b.row == boardRows-1 {
		span = wideSpan
	}
	switch {
	case nav.Up:
		b.row = (b.row + boardRows - 1) % boardRows
	case nav.Down:
		b.row = (b.row + 1) % boardRows
	case nav.Left:
		b.column = (b.column + boardColumns - span) % boardColumns
	case nav.Right:
		b.column = (b.column + span) % boardColumns
	case !nav.Confirm:
		return "", false, ""
	default:
		typed = b.key(b.row, b.column)
		switch typed {
		case "Shift":
			typed = ""
			b.layer = 1 - b.layer
		case "Space":
			typed = " "
		case "Delete":
			typed = string(textedit.Erase)
		case "Done":
			typed, done = "", true
		}
	}
	return typed, done, "menu_move"
}

func (b *Keyboard) key(row, column int) string {
	if row == boardRows-1 {
		return wideKeys[column/wideSpan]
	}
	return layers[b.layer][row][column : column+1]
}

// Draw draws the keys below and to the right of a point.
func (b *Keyboard) Draw(c *scene.Canvas, at scene.Point, width float32) {
	pitch := (width + keyGap) / boardColumns
	for row := range boardRows {
		span := 1
		if row == boardRows-1 {
			span = wideSpan
		}
		for column := 0; column < boardColumns; column += span {
			key := scene.Rect{X: at.X + float32(column)*pitch, Y: at.Y + float32(row)*keyHeight, W: float32(span)*pitch - keyGap, H: keyHeight - keyGap}
			fill, ink := colour.White.Fade(0.14), colour.White
			if row == b.row && column/span == b.column/span {
				fill, ink = colour.Cyan, colour.Ink
			}
			c.Fill(key, fill)
			c.Text(b.key(row, column), key.X+key.W/2, key.Y+key.H/2, scene.Style{Font: assets.Bold, Size: 20, Colour: ink, Align: scene.Centre})
		}
	}
}
