package menu

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// doubleClickSlop is how many canvas units the pointer may move between the two clicks of a double click.
const doubleClickSlop = 8

// Confirm opens a page that says what an action would lose, with Cancel selected. It calls do if the player confirms.
func (m *Menu) Confirm(action, loss string, do func()) {
	yes := func() {
		m.Close()
		do()
	}
	m.Open(&Page{
		Title: "Are you sure?", Text: loss,
		Items:    []Item{{Label: "Cancel", Do: m.Close}, {Label: action, Do: yes, Destructive: true}},
		openedAt: new(m.pointer),
	})
}

// Destructive reports whether the selected entry loses something for good.
func (m *Menu) Destructive() bool {
	p := m.Page()
	return p.selected >= 0 && p.selected < len(p.Items) && p.Items[p.selected].Destructive
}

// ignoresPointer reports whether the pointer has yet to leave the place where a question was opened. Until it does, the
// second click of a double click could land on either answer.
func (p *Page) ignoresPointer(at scene.Point) bool {
	if p.openedAt != nil && max(geom.Abs(at.X-p.openedAt.X), geom.Abs(at.Y-p.openedAt.Y)) > doubleClickSlop {
		p.openedAt = nil
	}
	return p.openedAt != nil
}
