package scripts

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/flinch-game/flinch/plugins"
)

const maxLastingEffects = 256

// display is what a mod keeps on a player's machine. None of it affects the match.
type display struct {
	frameNumber int
	used        [len(quotas)]float32 // in this frame
	exceeded    [len(quotas)]bool    // in this match, and so reported

	widget   *widgetRoom // while a widget draws
	console  io.Writer   // while a command runs
	printed  printTally
	effects  []lastingEffect
	shapes   map[shapeKey]*cachedShape
	models   map[modelKey]*cachedModel
	sounds   map[string]bool // the names that have been played
	settings map[string]any  // a pointer to each one's value
}

// quota is something of which a mod may submit only so much in a frame, as the renderer or the mixer pays for it.
type quota int

const (
	markQuota quota = iota
	fillQuota
	textQuota
	glowQuota
	lightQuota
	objectQuota
	triangleQuota
	meshQuota
	soundQuota
	noticeQuota
)

var quotas = [...]struct {
	limit float32
	what  string
}{
	markQuota:     {512, "HUD elements"},
	fillQuota:     {8 * 960 * 600, "square units of HUD shapes"},
	textQuota:     {400_000, "square units of text"},
	glowQuota:     {1024, "glows and beams (one that fills the screen counts as 32)"},
	lightQuota:    {32, "lights"},
	objectQuota:   {1024, "shapes and models"},
	triangleQuota: {500_000, "triangles of models"},
	meshQuota:     {maxShapeMeshes, "different shapes"},
	soundQuota:    {32, "sounds"},
	noticeQuota:   {4, "notices"},
}

// admit takes an amount from a quota, and reports whether there was that much left. A busy frame is no fault of the
// script's, so it goes on, and the player is told once.
func (m *mod) admit(f *plugins.Frame, q quota, amount float32) bool {
	d := &m.display
	if d.used[q]+amount <= quotas[q].limit {
		d.used[q] += amount
		return true
	}
	if !d.exceeded[q] {
		d.exceeded[q] = true
		f.Warn(fmt.Errorf("mod %s has more than %.0f %s in a frame, so some are left out", m.Name, quotas[q].limit, quotas[q].what))
	}
	return false
}

// effect draws something in the world. Its strength falls from 1 to 0 over the time for which it lasts.
type effect func(f *plugins.Frame, strength float32)

type lastingEffect struct {
	draw         effect
	age, seconds float32
}

// show draws an effect in this frame, and in those of the next seconds. If too many last, the oldest ends.
func (m *mod) show(seconds float32, draw effect) {
	draw(m.frame, 1)
	if seconds <= 0 {
		return
	}
	d := &m.display
	if len(d.effects) == maxLastingEffects {
		d.effects = slices.Delete(d.effects, 0, 1)
	}
	d.effects = append(d.effects, lastingEffect{draw: draw, seconds: seconds})
}

// beginFrame renews the quotas, and draws the effects that last.
func (d *display) beginFrame(f *plugins.Frame) {
	d.frameNumber++
	clear(d.used[:])
	if f.Fresh {
		d.effects = nil
		clear(d.exceeded[:])
	}
	for i := range d.effects {
		d.effects[i].age += f.Seconds
	}
	d.effects = slices.DeleteFunc(d.effects, func(e lastingEffect) bool { return e.age >= e.seconds })
	for _, e := range d.effects {
		e.draw(f, 1-e.age/e.seconds)
	}
}

// oneLine replaces line breaks and other control characters with spaces, and cuts off what no screen has room for.
func oneLine(text string) string {
	const maxCharacters = 200
	characters := []rune(text[:min(len(text), 4*maxCharacters+4)])
	if len(characters) > maxCharacters {
		characters = append(characters[:maxCharacters-1], '…')
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, string(characters))
}
