package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A DamageFilter changes or cancels hits before they land. A hit goes through four stages: every filter's Cancel,
// then every Add, every Scale and every Absorb. So the health that is lost is
//
//	(damage + all that is added) × all the factors − all that is absorbed
//
// Within a stage, filters run in the order of their names, so the order of the plugins never matters. Leave out the
// functions that you do not need. Each sees every hit, on players and on anything else that has a [Health].
//
// Filters run only where the match really runs, and never on a server's clients. A result that is not a number
// counts as a panic of the filter's plugin. docs/modifiers.md is the guide.
type DamageFilter struct {
	// Name is unique among the filters. A plugin begins it with its own, as in "knight.armour".
	Name string
	// Cancel returns true to cancel the hit. Then no other function sees it, and no [Hit] is emitted.
	Cancel func(*World, Hit) (cancelled bool)
	// Add returns points to add to the damage, or to take from it if they are negative. Return 0 to leave it alone.
	Add func(*World, Hit) (points float32)
	// Scale returns a factor to multiply the damage by. Return 1 to leave it alone.
	Scale func(*World, Hit) (factor float32)
	// Absorb returns how many points of the hit's Damage it stops. Spend armour or a shield here: it is called only
	// for a hit that will land, and only with the damage that protection and the earlier filters have left, if any.
	Absorb func(*World, Hit) (points float32)
}

// guardedFilter is a damage filter with the panic guard of its plugin.
type guardedFilter struct {
	DamageFilter
	guard Guard
}

// AddDamageFilter adds a filter. One without a name or a function, or whose name is taken, is an error, which the
// host reports at the start.
func (r *Rules) AddDamageFilter(f DamageFilter) {
	i, taken := slices.BinarySearchFunc(r.damageFilters, f.Name, func(other guardedFilter, name string) int {
		return strings.Compare(other.Name, name)
	})
	switch {
	case f.Name == "":
		r.fail(errors.New("a damage filter needs a Name"))
	case taken:
		r.fail(fmt.Errorf("damage filter %q is added twice", f.Name))
	case f.Cancel == nil && f.Add == nil && f.Scale == nil && f.Absorb == nil:
		r.fail(fmt.Errorf("damage filter %q needs a Cancel, an Add, a Scale or an Absorb", f.Name))
	default:
		r.damageFilters = slices.Insert(r.damageFilters, i, guardedFilter{f, r.Guard()})
	}
}

// isCancelled reports whether any filter cancels a hit.
func (w *World) isCancelled(hit Hit) (cancelled bool) {
	for _, f := range w.rules.damageFilters {
		if f.Cancel == nil {
			continue
		}
		f.guard.Run(func() { cancelled = f.Cancel(w, hit) })
		if cancelled {
			return true
		}
	}
	return false
}

// filterDamage returns what is left of a hit's damage after the stages that follow Cancel. Each Add sees the same
// hit, and so does each Scale, so that a filter's name changes no more than their rounding.
func (w *World) filterDamage(hit Hit) float32 {
	filters := w.rules.damageFilters
	damage := hit.Damage
	for i := range filters {
		damage += filters[i].evaluate(filters[i].Add, "Add", w, hit, 0)
	}
	damage = clampAmount(damage)
	hit.Damage = damage
	for i := range filters {
		damage = multiply(damage, filters[i].evaluate(filters[i].Scale, "Scale", w, hit, 1))
	}
	hit.Damage = damage
	for i := 0; i < len(filters) && hit.Damage > 0 && Living(w, hit.Target); i++ {
		absorbed := filters[i].evaluate(filters[i].Absorb, "Absorb", w, hit, 0)
		hit.Damage -= min(clampAmount(absorbed), hit.Damage)
	}
	return hit.Damage
}

// evaluate calls one of the filter's functions. It returns neutral if there is none, or if the plugin is disabled.
func (f *guardedFilter) evaluate(stage func(*World, Hit) float32, stageName string, w *World, hit Hit, neutral float32) float32 {
	result := neutral
	if stage == nil {
		return result
	}
	f.guard.Run(func() {
		value := stage(w, hit)
		if isNaN(value) {
			panic(fmt.Sprintf("the %s of damage filter %q returned NaN", stageName, f.Name))
		}
		result = value
	})
	return result
}

func isNaN(x float32) bool { return math.IsNaN(float64(x)) }

// clampAmount returns the nearest number that is finite and not negative, and 0 for NaN.
func clampAmount(x float32) float32 {
	if x > 0 {
		return min(x, math.MaxFloat32)
	}
	return 0
}

// multiply scales a finite amount by any factor. It saturates, so that a later factor of 0 still gives 0.
func multiply(amount, factor float32) float32 { return clampAmount(amount * clampAmount(factor)) }
