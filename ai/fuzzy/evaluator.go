package fuzzy

import (
	"fmt"
	"math"
)

// An Evaluator runs a [System]. It serves one goroutine at a time. All that
// it carries from one evaluation to the next is the value of each output
// whose DEFAULT is NC.
type Evaluator struct {
	system    *System
	degrees   []float64 // of each term; an output's grows as rules conclude it
	levels    []float64 // of each cut
	strengths []float64 // of each rule
	last      []float64 // of each output

	set, piece, spare polyline
}

// NewEvaluator returns an evaluator with all the memory that it will need.
func (s *System) NewEvaluator() *Evaluator {
	e := &Evaluator{
		system:    s,
		degrees:   make([]float64, s.terms),
		levels:    make([]float64, s.cuts),
		strengths: make([]float64, len(s.rules)),
	}
	capacity := 0
	for _, v := range s.outputs {
		e.last = append(e.last, v.initial)
		capacity = max(capacity, v.outlineCapacity)
	}
	e.set = make(polyline, 0, capacity)
	e.piece = make(polyline, 0, capacity)
	e.spare = make(polyline, 0, capacity)
	return e
}

// Evaluate fills outputs from inputs, in the orders of [System.Inputs] and
// [System.Outputs], and panics if either has another length. It allocates
// nothing. An input that is NaN belongs to no term. An output for which no rule
// fires takes its DEFAULT, which is NaN if the file gives none.
func (e *Evaluator) Evaluate(inputs, outputs []float64) {
	s := e.system
	if len(inputs) != len(s.inputs) || len(outputs) != len(s.outputs) {
		panic(fmt.Sprintf("fuzzy: %d inputs and %d outputs for a system of %d and %d",
			len(inputs), len(outputs), len(s.inputs), len(s.outputs)))
	}
	clear(e.degrees)
	clear(e.levels)
	for i, v := range s.inputs {
		if x := v.limit(inputs[i]); !math.IsNaN(x) {
			for _, t := range v.terms {
				e.degrees[t.index] = t.shape.at(x)
			}
		}
	}
	for i := range s.rules {
		e.strengths[i] = e.fire(&s.rules[i])
	}
	for i, v := range s.outputs {
		x := e.defuzzify(v)
		switch {
		case !math.IsNaN(x):
		case v.keepsLast:
			x = e.last[i]
		default:
			x = v.fallback
		}
		e.last[i] = v.limit(x)
		outputs[i] = e.last[i]
	}
}

// Strengths returns how strongly each of [System.Rules] fired in the last
// evaluation, from 0 to 1, with its weight. The next one overwrites the slice.
func (e *Evaluator) Strengths() []float64 { return e.strengths }

func (v *variable) limit(x float64) float64 {
	if v.clamped {
		return min(max(x, v.low), v.high)
	}
	return x
}

func (e *Evaluator) fire(r *rule) (strength float64) {
	truth := e.truth(r.condition, r.block)
	if truth == 0 {
		return 0
	}
	for i := range r.conclusions {
		c := &r.conclusions[i]
		strength = max(strength, truth*c.weight)
		level := hedged(truth*c.weight, c.hedges)
		e.levels[c.cut] = max(e.levels[c.cut], level)
		e.degrees[c.term.index] = c.output.accumulate.apply(e.degrees[c.term.index], level)
	}
	return strength
}

func (e *Evaluator) truth(c *condition, b *ruleBlock) float64 {
	x := 1.0
	switch {
	case c.term != nil:
		x = min(e.degrees[c.term.index], 1) // SUM can take an output's term past 1
	case len(c.parts) > 0:
		join := b.and
		if c.either {
			join = b.or
		}
		x = e.truth(c.parts[0], b)
		for _, part := range c.parts[1:] {
			x = min(join.apply(x, e.truth(part, b)), 1)
		}
	}
	return hedged(x, c.hedges)
}

func (e *Evaluator) defuzzify(v *variable) float64 {
	e.set = e.set[:0]
	if v.singletons {
		for _, t := range v.terms {
			e.set = append(e.set, point{t.shape.from, e.degrees[t.index]})
		}
		return v.method.ofSingletons(e.set)
	}
	for _, c := range v.cuts {
		switch level := e.levels[c.index]; {
		case level == 0:
		case len(e.set) == 0:
			e.set = c.term.outline.activated(e.set, c.activate, level)
		default:
			e.piece = c.term.outline.activated(e.piece[:0], c.activate, level)
			e.set, e.spare = merge(e.spare[:0], e.set, e.piece, v.accumulate), e.set
		}
	}
	return v.method.ofOutline(e.set)
}
