//go:build cgo

package window

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/internal/client/input"
)

const maxPasteBytes = 4096

// The editing keys: alone, and with Ctrl or Command. The letters are those of a Unix shell.
var (
	editingKeys = map[glfw.Key]rune{
		glfw.KeyBackspace: textedit.Erase, glfw.KeyDelete: textedit.EraseNext,
		glfw.KeyLeft: textedit.CursorLeft, glfw.KeyRight: textedit.CursorRight,
		glfw.KeyHome: textedit.LineStart, glfw.KeyEnd: textedit.LineEnd,
		glfw.KeyUp: textedit.LineUp, glfw.KeyDown: textedit.LineDown,
		glfw.KeyPageUp: textedit.PageUp, glfw.KeyPageDown: textedit.PageDown,
		glfw.KeyTab: textedit.Complete, glfw.KeyEnter: textedit.Submit, glfw.KeyKPEnter: textedit.Submit,
	}
	commandKeys    = map[glfw.Key]rune{glfw.KeyBackspace: textedit.EraseAll, glfw.KeyLeft: textedit.WordLeft, glfw.KeyRight: textedit.WordRight}
	commandLetters = map[string]rune{
		"a": textedit.LineStart, "e": textedit.LineEnd, "u": textedit.EraseAll, "k": textedit.EraseRest, "w": textedit.EraseWord,
	}
)

// SetTyping says whether a text is being typed, and which keys must type nothing. Only while typing is the clipboard read,
// as Ctrl and V mean something else in play.
func (w *Window) SetTyping(on bool, silent []input.Control) {
	w.typing = on
	w.silent = silent
}

// onCharacter adds what the last key has typed.
func (w *Window) onCharacter(char rune) {
	if !slices.Contains(w.silent, w.lastKey) {
		w.frame.Typed += string(char)
	}
}

// onEditingKey handles the keys that edit a text without being characters.
func (w *Window) onEditingKey(key glfw.Key, scancode int, mods glfw.ModifierKey) {
	command := mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0 // Ctrl with Alt is AltGr
	letter := ""
	if command {
		letter = glfw.GetKeyName(key, scancode)
	}
	switch {
	case letter == "v", command && key == glfw.KeyV, key == glfw.KeyInsert && mods&glfw.ModShift != 0:
		w.paste()
	case commandLetters[letter] != 0:
		w.onCharacter(commandLetters[letter])
	case command && commandKeys[key] != 0:
		w.onCharacter(commandKeys[key])
	case editingKeys[key] != 0:
		w.onCharacter(editingKeys[key])
	}
}

// paste types the clipboard, without any code that would be taken for an editing key.
func (w *Window) paste() {
	text := w.handle.GetClipboardString()
	w.frame.Typed += strings.Map(func(r rune) rune {
		if textedit.IsCharacter(r) || unicode.IsSpace(r) {
			return r
		}
		return -1
	}, text[:min(len(text), maxPasteBytes)])
}
