package bridge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins/described"
)

var palette = map[string]colour.RGBA{
	"white": colour.White, "mist": colour.Mist, "slate": colour.Slate, "ink": colour.Ink, "cyan": colour.Cyan,
	"mint": colour.Mint, "amber": colour.Amber, "danger": colour.Danger, "hurt": colour.Hurt, "panel": colour.Panel,
	"blue": colour.Blue, "gold": colour.Gold,
}

// ColourNames returns the names that a script may give in place of "#rrggbb".
func ColourNames() []string { return slices.Sorted(maps.Keys(palette)) }

// parseColour reads a name from the game's palette, "#rgb", "#rrggbb" or "#rrggbbaa".
func parseColour(text string) (colour.RGBA, error) {
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		if c, ok := palette[text]; ok {
			return c, nil
		}
		return 0, fmt.Errorf(`%w; a colour may also be "#rrggbb"`, described.Unknown("colour", text, ColourNames()))
	}
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return 0, fmt.Errorf(`%.20q is no colour; write "#rgb", "#rrggbb" or "#rrggbbaa"`, text)
	}
	return colour.RGBA(n), nil
}

func formatColour(c colour.RGBA) string { return fmt.Sprintf("#%08x", uint32(c)) }
