// Package menu is a list of entries on the canvas, operated by keys, pad or pointer.
package menu

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/scene"
)

// Menu is a stack of pages, of which the last is shown.
type Menu struct {
	pages     []*Page
	dragging  bool // whether the pointer holds the selected slider
	scrolling bool // whether it holds the scroll bar
	pointer   scene.Point
	progress  float32 // of the head's hold on the selected entry, from 0 to 1
}

// Page is one screen of a menu.
type Page struct {
	Heading string // a small line over the title; optional
	Title   string
	Banner  bool   // whether the game's logo stands for the title
	Text    string // paragraphs, one a line
	Figures []Figure
	Rows    []Row // a ranking above the items; optional
	Items   []Item
	Medals  *MedalCard // beside the items; optional
	Note    string     // small print under the items; optional
	Field   *Field     // in place of items
	Columns []string   // headings of the items' values, which are then set close; optional
	Back    func()     // what Back does on a first page; optional

	// NoteLines is the fixed height of a note that changes with the selection, so that the items stay in place; optional.
	NoteLines int

	selected, top int
	openedAt      *scene.Point // where the pointer was when a question was asked, until it moves away
}

// Select moves the selection to an entry.
func (p *Page) Select(i int) { p.selected = i }

// Figure is a statistic that is shown in large type, such as a score.
type Figure struct {
	Value, Caption string
	Badge, Detail  string // over and under it; optional
}

// Item is an entry of a page. Every field but Label is optional.
type Item struct {
	Label     string
	Shortened bool // whether a label that is too long for a wide page is cut short
	Marked    bool // whether it stands out, as the player's own
	Do        func()
	Values    func() []string // in columns at the right
	Adjust    func(steps int) // on Left and Right, and in place of Do
	Gauge     func() float32  // makes it a slider, filled from 0 to 1
	Slide     func(to float32)
	Medal     func() campaign.Medal // shown at the end of its row

	Destructive bool // whether it loses something for good, so that the head must hold for longer to choose it
}

// Open shows a page, from which Back returns.
func (m *Menu) Open(p *Page) { m.pages = append(m.pages, p) }

// Close returns from the last page, unless it is the first.
func (m *Menu) Close() { m.pages = m.pages[:max(1, len(m.pages)-1)] }

// Show replaces all open pages with one.
func (m *Menu) Show(p *Page) { m.pages = []*Page{p} }

// Page returns the page that is shown.
func (m *Menu) Page() *Page { return m.pages[len(m.pages)-1] }

// Update acts on a frame's controls. The canvas is the one that the menu was last drawn on.
// It returns the name of the sound to play, or "" if nothing happened.
func (m *Menu) Update(nav input.Nav, c *scene.Canvas) (sound string) {
	p := m.Page()
	m.progress = max(nav.Progress, 0)
	switch {
	case nav.Back && len(m.pages) > 1:
		m.Close()
		return "menu_back"
	case nav.Back && p.Back != nil:
		p.Back()
		return "menu_back"
	case p.Field != nil:
		return p.Field.update(nav)
	}
	p.selected = min(p.selected, len(p.Items)-1) // The list may have shrunk.
	before := p.selected
	l := layOut(p, c)
	paging := l.rows < len(p.Items) && p.Items[p.selected].Adjust == nil
	switch {
	case nav.Up:
		p.selected = (p.selected + len(p.Items) - 1) % len(p.Items)
	case nav.Down:
		p.selected = (p.selected + 1) % len(p.Items)
	case nav.Scroll != 0:
		p.scrollTo(p.top-nav.Scroll, l.rows)
	case nav.Left && paging:
		p.scrollBy(-l.rows)
	case nav.Right && paging:
		p.scrollBy(l.rows)
	}
	pointer := scene.Point{X: nav.PointerX / c.Scale, Y: nav.PointerY / c.Scale}
	m.dragScrollBar(nav, l, pointer)
	clicked := !m.scrolling && m.followPointer(nav, l, pointer)
	p.top = max(0, p.selected-l.rows+1, min(p.top, p.selected, len(p.Items)-l.rows))

	switch item := p.Items[p.selected]; {
	case (nav.Confirm || clicked) && item.Do != nil:
		item.Do()
		return "menu_choose"
	case item.Adjust == nil, paging && (nav.Left || nav.Right):
	case nav.Left:
		item.Adjust(-1)
		return "menu_move"
	case nav.Confirm && nav.ByHead && item.Slide != nil && item.Gauge() >= 1: // Not every head can go left and right.
		item.Slide(0)
		return "menu_move"
	case nav.Right, nav.Confirm && nav.ByHead, (nav.Confirm || clicked) && item.Gauge == nil:
		item.Adjust(1)
		return "menu_move"
	}
	if p.selected != before || clicked {
		return "menu_move"
	}
	return ""
}

// scrollTo puts a row at the top, and keeps the selection in view.
func (p *Page) scrollTo(top, rows int) {
	p.top = max(0, min(top, len(p.Items)-rows))
	p.selected = max(p.top, min(p.selected, p.top+rows-1))
}

// scrollBy moves the view and the selection by some rows.
func (p *Page) scrollBy(rows int) {
	p.top += rows
	p.selected = max(0, min(p.selected+rows, len(p.Items)-1))
}

// dragScrollBar scrolls a long list to where the pointer holds its bar.
func (m *Menu) dragScrollBar(nav input.Nav, l layout, at scene.Point) {
	const slack = 8 // units beside the bar within which a click still grabs it
	p := m.Page()
	bar := l.scrollBar()
	grip := scene.Rect{X: bar.X - slack, Y: bar.Y, W: bar.W + 2*slack, H: bar.H}
	m.scrolling = l.rows < len(p.Items) && (nav.Click && grip.Contains(at) || m.scrolling && nav.PointerHeld)
	if m.scrolling {
		share := (at.Y - bar.Y - minThumbHeight/2) / (bar.H - minThumbHeight)
		p.scrollTo(int(share*float32(len(p.Items)-l.rows)), l.rows)
	}
}

// followPointer selects the entry under the pointer and drags its slider. It reports whether that entry was clicked.
func (m *Menu) followPointer(nav input.Nav, l layout, at scene.Point) (clicked bool) {
	p := m.Page()
	m.pointer = at
	m.dragging = m.dragging && nav.PointerHeld
	if p.ignoresPointer(at) {
		return false
	}
	for row := range l.rows {
		if (nav.PointerMoved || nav.Click) && !m.dragging && l.row(row).Contains(at) {
			p.selected = min(p.top+row, len(p.Items)-1)
			clicked = nav.Click
		}
	}
	const slack = 12 // units beside a slider within which a click still grabs it
	item := p.Items[p.selected]
	track := l.track(p.selected - p.top)
	if item.Slide != nil && (m.dragging || clicked && geom.Abs(at.X-track.X-track.W/2) < track.W/2+slack) {
		m.dragging = true
		item.Slide(geom.Clamp((at.X-track.X)/track.W, 0, 1))
	}
	return clicked
}
