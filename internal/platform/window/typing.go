//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/flinch-game/flinch/internal/client/input"
)

const maxPasteBytes = 4096 // bytes

// SetTyping says whether a text is being typed. Only then is the clipboard read, as Ctrl and V mean something else in play.
func (w *Window) SetTyping(on bool) { w.typing = on }

// onEditingKey handles the keys that edit a text without being characters: erase and paste.
func (w *Window) onEditingKey(key glfw.Key, scancode int, mods glfw.ModifierKey) {
	command := mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0 // Ctrl with Alt is AltGr
	switch {
	case key == glfw.KeyBackspace && command:
		w.frame.Typed += string(input.EraseAll)
	case key == glfw.KeyBackspace:
		w.frame.Typed += string(input.Erase)
	case command && (key == glfw.KeyV || glfw.GetKeyName(key, scancode) == "v"), key == glfw.KeyInsert && mods&glfw.ModShift != 0:
		text := w.handle.GetClipboardString()
		w.frame.Typed += text[:min(len(text), maxPasteBytes)]
	}
}
