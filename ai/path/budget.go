package path

// sweepWork is the cost of one sweep through the solid, in the units of a [Budget].
const sweepWork = 4

// Budget bounds the work of the fields that share it. Its unit is the settling of one node, which takes about
// 0.15 µs. It counts work and not time, so a search pauses at the same node on every machine.
type Budget struct {
	// Left is the work that may still be done. It may be changed at any time, to charge for other work or to allow more.
	Left int
	// Admit is optional. It is asked before a node is settled, and the search pauses if it refuses.
	// Once it has admitted a node, it must do so again for as long as any field has that node.
	Admit func(Node) bool

	period int
}

// Reset allows some work, and has each field pay again for the nodes that it has settled, as questions need them.
// So searches pause at the same nodes whether their fields were kept or have just begun.
func (b *Budget) Reset(work int) {
	b.Left = work
	b.period++
}

// Work returns the cost of all the sweeps that the mesh has made, in the units of a [Budget].
func (m *Mesh) Work() int { return sweepWork * m.sweeps }

// NewBudget returns an empty budget that charges for each node that the mesh has yet to generate.
// What it allows therefore depends on what was asked before, which a simulation's rules must not.
func (m *Mesh) NewBudget() *Budget {
	b := new(Budget)
	b.Admit = func(n Node) bool {
		if m.nodes[n].linked {
			return true
		}
		if b.Left <= 0 {
			return false
		}
		before := m.Work()
		m.Into(n)
		b.Left -= m.Work() - before
		return true
	}
	return b
}

// Paused reports whether the last question was cut short by the budget. It was then answered as if there were no
// path. The search goes on when it is asked again.
func (f *Field) Paused() bool { return f.paused }

// pay charges for those of the nearest nodes that have not been paid for, and reports whether the budget covers them.
func (f *Field) pay(nodes int) bool {
	b := f.Budget
	if b == nil {
		return true
	}
	if f.period != b.period {
		f.period = b.period
		f.paid = 0
	}
	share := max(0, min(nodes-f.paid, b.Left))
	b.Left -= share
	f.paid += share
	f.paused = f.paid < nodes
	return !f.paused
}

// admit reports whether the budget lets one more node be settled, and charges for it.
func (f *Field) admit(n Node) bool {
	if f.Budget.Admit != nil && !f.Budget.Admit(n) {
		f.paused = true
		return false
	}
	return f.pay(len(f.settled) + 1)
}
