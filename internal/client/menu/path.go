package menu

import "slices"

// Follow opens the pages that another menu has open, and selects the same entries, as far as this menu has them. It
// chooses only an entry that has its page's title for a label, since any other may do more than open a page.
func (m *Menu) Follow(other *Menu) {
	for depth, theirs := range other.pages {
		own := m.Page()
		if own.Title != theirs.Title || theirs.selected < 0 || theirs.selected >= len(theirs.Items) {
			return
		}
		label := theirs.Items[theirs.selected].Label
		i := slices.IndexFunc(own.Items, func(item Item) bool { return item.Label == label })
		if i < 0 {
			return
		}
		own.selected = i
		own.top = theirs.top
		if depth+1 == len(other.pages) || other.pages[depth+1].Title != label || own.Items[i].Do == nil {
			return
		}
		own.Items[i].Do()
	}
}
