package menu

// Selected returns the index of the entry that is selected.
func (p *Page) Selected() int { return p.selected }
