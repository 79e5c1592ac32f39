package input

// HandsInUse reports whether keys, mouse or pad are being used in this frame.
func (m *Mapper) HandsInUse() bool {
	for c := range controlCount {
		if m.justPressed(c) || m.raw.held[c] {
			return true
		}
	}
	return m.raw.pointsOrTypes()
}

// HeadSwallowed reports whether [Mapper.Swallow] has been called since the last [Mapper.AddHead], so that a movement
// of the head that is under way must not count either.
func (m *Mapper) HeadSwallowed() bool { return m.swallowHead }

// AddHead adds what the head does to this frame's menu controls. Call it after Update.
func (m *Mapper) AddHead(head Nav) {
	m.swallowHead = false
	if !head.ByHead {
		if m.device == Head {
			m.device = Keyboard
		}
		return
	}
	m.device = Head
	head.PointerX = m.nav.PointerX
	head.PointerY = m.nav.PointerY
	m.nav = head // The head is in use only while the hands are not, so nothing is lost.
}
