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

// Reset sets the work allowed, and makes each field pay again for its settled nodes as queries need them. Searches
// therefore pause at the same nodes whether their fields were cached or have just begun.
func (b *Budget) Reset(work int) {
	b.Left = work
	b.period++
}

// Work returns the cost of all the sweeps that the mesh has made, in the units of a [Budget].
func (m *Mesh) Work() int { return sweepWork * m.sweeps }

// NewBudget returns an empty budget that charges for each node that the mesh has yet to generate.
// What it allows therefore depends on earlier queries, so a deterministic simulation must not use it.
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

// Paused reports whether the budget cut the last query short. That query was answered as if there were no path. The
// search resumes when the query is repeated.
func (f *Field) Paused() bool { return f.paused }

// pay charges the budget for the first so many settled nodes, less those already paid for, and reports whether it covers them.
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
