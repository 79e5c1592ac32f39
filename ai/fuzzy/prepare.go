package fuzzy

import (
	"math"
	"slices"
)

// nonlinearStep is the most that a segment may rise under a nonlinear operator.
const nonlinearStep = 1.0 / 64

// prepareOutputs checks the outputs, and does all the work that no input affects.
func (p *parser) prepareOutputs() {
	p.gatherAccumulations()
	for _, v := range p.system.outputs {
		p.checkTerms(v)
		switch {
		case v.accumulate != 0:
		case v.singletons: // fuzzylite's weighted average, in which every rule counts
			v.accumulate = plainSum
		default:
			v.accumulate = maximum
		}
	}
	p.system.assignCuts()
	for _, v := range p.system.outputs {
		if v.singletons {
			v.outlineCapacity = len(v.terms)
		} else {
			p.outline(v)
		}
	}
}

// gatherAccumulations gives each output the ACCU of the rule blocks that conclude it.
func (p *parser) gatherAccumulations() {
	for _, r := range p.system.rules {
		for _, c := range r.conclusions {
			switch b, v := r.block, c.output; {
			case b.accumulate == 0:
			case v.accumulate == 0:
				v.accumulate = b.accumulate
			case v.accumulate != b.accumulate:
				p.fail(b.accumulateLine, "%q already has another ACCU method; an output can have only one", v.name)
			}
		}
	}
}

func (p *parser) checkTerms(v *variable) {
	if len(v.terms) == 0 {
		p.fail(v.line, "the output %q needs a DEFUZZIFY block with a TERM", v.name)
	}
	v.singletons = v.terms[0].shape.isSingleton()
	for _, t := range v.terms {
		switch single := t.shape.isSingleton(); {
		case !single && (v.method == centreOfSingletons || v.method == sumOfSingletons):
			p.fail(t.line, "COGS and COGSS need singletons, and %q is a shape; use METHOD : COG", t.name)
		case single != v.singletons:
			p.fail(t.line, "the terms of %q must be all singletons or all shapes", v.name)
		case single && v.method == centreOfArea:
			p.fail(t.line, "COA needs an area, and %q is a singleton; use METHOD : COGS", t.name)
		}
	}
}

// assignCuts gives each conclusion a cut. Under MAX only a term's strongest rule matters, so its rules share one cut.
func (s *System) assignCuts() {
	shared := map[cut]int{}
	for _, r := range s.rules {
		for i := range r.conclusions {
			c := &r.conclusions[i]
			key := cut{term: c.term, activate: r.block.activate}
			index, found := shared[key]
			if !found || c.output.accumulate != maximum {
				index, shared[key] = s.cuts, s.cuts
				c.output.cuts = append(c.output.cuts, cut{c.term, key.activate, index})
				s.cuts++
			}
			c.cut = index
		}
	}
}

func (p *parser) outline(v *variable) {
	low, high := v.extent()
	if low >= high {
		p.fail(v.line, "the terms of %q cover no width; give it a RANGE", v.name)
	}
	isNonlinear := v.accumulate.isNonlinear() || slices.ContainsFunc(v.cuts, func(c cut) bool { return c.activate.isNonlinear() })
	monotonicRuns := map[*term]int{}
	corners := 0
	for _, c := range v.cuts {
		t := c.term
		if t.outline == nil {
			t.outline = t.shape.outline(low, high)
			if isNonlinear {
				t.outline = t.outline.subdivided(nonlinearStep)
			}
			monotonicRuns[t] = t.outline.monotonicRuns()
			corners += len(t.outline)
		}
		corners += monotonicRuns[t]
	}
	// Between two corners, lines may cross. A corner may also be a step, of two points.
	v.outlineCapacity = 4 * corners
}

// extent returns the RANGE or, at an end where that is infinite, the limit of the terms.
func (v *variable) extent() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, t := range v.terms {
		low, high = min(low, t.shape.from), max(high, t.shape.to)
	}
	if !math.IsInf(v.low, 0) {
		low = v.low
	}
	if !math.IsInf(v.high, 0) {
		high = v.high
	}
	return low, high
}
