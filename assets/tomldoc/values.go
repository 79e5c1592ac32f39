package tomldoc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/suggest"
)

// Bool returns a key's boolean value, or the fallback.
func (t *Table) Bool(key string, fallback bool) bool { return typed(t, key, fallback, "true or false") }

// String returns a key's text, or the fallback.
func (t *Table) String(key, fallback string) string { return typed(t, key, fallback, "text in quotes") }

// Choice returns which of the lower-case choices a key names, or the fallback.
func (t *Table) Choice(key, fallback string, choices []string) string {
	name := t.String(key, fallback)
	choice := strings.ToLower(strings.TrimSpace(name))
	if !slices.Contains(choices, choice) {
		t.Fail(key, suggest.Unknown(key, name, choices))
		return fallback
	}
	return choice
}

// Strings returns a key's list of texts, or the fallback. A lone text is a list of one.
func (t *Table) Strings(key string, fallback []string) []string {
	value, ok := t.lookup(key)
	if !ok {
		return fallback
	}
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i], ok = item.(string)
		if !ok {
			t.failType(key, "a list of texts in quotes")
			return fallback
		}
	}
	return texts
}

// Number returns a key's number, which must lie from lo to hi, or the fallback.
func (t *Table) Number(key string, fallback, lo, hi float32) float32 {
	value, ok := t.lookup(key)
	if !ok {
		return fallback
	}
	if n, ok := number(value, lo, hi); ok {
		return n
	}
	if _, quoted := value.(string); quoted {
		t.failType(key, fmt.Sprintf("a number from %g to %g, without quotes", lo, hi))
	} else {
		t.failType(key, fmt.Sprintf("a number from %g to %g", lo, hi))
	}
	return fallback
}

// Integer returns a key's whole number, which must lie from lo to hi, or the fallback.
func (t *Table) Integer(key string, fallback, lo, hi int) int {
	n := t.Number(key, float32(fallback), float32(lo), float32(hi))
	if n != float32(int(n)) {
		t.Fail(key, fmt.Errorf("%q must be a whole number", key))
	}
	return int(n)
}

// Vector returns a key's [x, y, z], each of which must lie from lo to hi, or the fallback.
func (t *Table) Vector(key string, fallback geom.Vec3, lo, hi float32) geom.Vec3 {
	value, ok := t.lookup(key)
	if !ok {
		return fallback
	}
	if items, _ := value.([]any); len(items) == 3 {
		x, xOK := number(items[0], lo, hi)
		y, yOK := number(items[1], lo, hi)
		z, zOK := number(items[2], lo, hi)
		if xOK && yOK && zOK {
			return geom.V(x, y, z)
		}
	}
	t.failType(key, fmt.Sprintf("[x, y, z], three numbers from %g to %g", lo, hi))
	return fallback
}

// Scalar returns a key's value as text, whether it is a string, a number or a truth value.
func (t *Table) Scalar(key string) string {
	switch value, _ := t.lookup(key); value.(type) {
	case string, int64, float64, bool:
		return fmt.Sprint(value)
	}
	t.failType(key, "text, a number, true or false")
	return ""
}

func number(value any, lo, hi float32) (float32, bool) {
	var n float32
	switch v := value.(type) {
	case int64:
		n = float32(v)
	case float64:
		n = float32(v)
	default:
		return 0, false
	}
	return n, n >= lo && n <= hi
}

func typed[T any](t *Table, key string, fallback T, want string) T {
	value, present := t.lookup(key)
	if v, ok := value.(T); ok {
		return v
	}
	if present {
		t.failType(key, want)
	}
	return fallback
}

// Colour returns a key's opaque colour, written as "#3c78d8" or "#38d", or else the fallback.
func (t *Table) Colour(key string, fallback colour.RGBA) colour.RGBA {
	digits := strings.TrimPrefix(strings.TrimSpace(t.String(key, fmt.Sprintf("%06x", uint32(fallback>>8)))), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		t.Fail(key, fmt.Errorf(`%q must be six hexadecimal digits, such as "#3c78d8"`, key))
	}
	return colour.RGBA(rgb<<8 | 0xff)
}
