package states

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/option"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// options returns the rule options that apply to the chosen mode: all but those that are named after another.
func (h *hostMenu) options() []option.Spec {
	return slices.DeleteFunc(slices.Clone(privileged.Of(h.game.client.Host.Rules).Options()), func(spec option.Spec) bool {
		owner, _, _ := strings.Cut(spec.Name, ".")
		return owner != h.mode.Name && slices.ContainsFunc(h.game.client.Host.Rules.Modes(), func(m sim.ModeRules) bool { return m.Name == owner })
	})
}

func (h *hostMenu) optionValue(spec option.Spec) float64 {
	value, err := spec.Parse(h.offer.Options[spec.Name])
	if err != nil {
		return spec.Default
	}
	return value
}

func (h *hostMenu) setOption(spec option.Spec, value float64) {
	h.offer.Options[spec.Name] = spec.Format(value)
	if h.optionValue(spec) == spec.Default {
		delete(h.offer.Options, spec.Name)
	}
}

// optionsItem sums up the mode's options, and opens the page that changes them.
func (h *hostMenu) optionsItem() menu.Item {
	specs := h.options()
	if len(specs) == 0 {
		return menu.Item{Label: "Options", Values: func() []string { return []string{"None in this mode"} }}
	}
	summary := func() []string {
		var parts []string
		for _, spec := range specs {
			parts = append(parts, spec.Label+": "+spec.Format(h.optionValue(spec)))
		}
		return []string{fittedValue(strings.Join(parts, ", "))}
	}
	return menu.Item{Label: "Options", Values: summary, Do: func() {
		h.on.options = h.newOptionsPage(specs)
		h.on.Open(&h.on.options.Page)
	}}
}

// optionsPage lists some rule options, and explains the one that is selected.
type optionsPage struct {
	menu.Page
	explanations []string // by entry
}

func (h *hostMenu) newOptionsPage(specs []option.Spec) *optionsPage {
	p := &optionsPage{Page: menu.Page{Heading: strings.ToUpper(h.mode.Title), Title: "Options"}}
	for _, spec := range specs {
		about := cmp.Or(strings.TrimSuffix(spec.About, "."), spec.Range())
		p.add(h.optionItem(spec), menu.Capitalised(about)+".")
	}
	reset := func() {
		for _, spec := range specs {
			h.setOption(spec, spec.Default)
		}
	}
	p.add(menu.Item{Label: "Reset", Do: reset}, "Give each option its usual value.")
	p.add(menu.Item{Label: "Back", Do: h.on.Close}, "Keep these values.")
	p.explain()
	return p
}

// add keeps an entry's explanation to one line, so that the entries stay where they are.
func (p *optionsPage) add(item menu.Item, explanation string) {
	const width = 610
	p.Items = append(p.Items, item)
	p.explanations = append(p.explanations, menu.Fitted(explanation, scene.Style{Font: assets.Body, Size: 18}, width))
}

func (p *optionsPage) explain() { p.Text = p.explanations[p.Selected()] }

func (h *hostMenu) optionItem(spec option.Spec) menu.Item {
	const labelWidth = 300 // beside a slider
	label := menu.Fitted(spec.Label, scene.Style{Font: assets.Bold, Size: 20}, labelWidth)
	if spec.Choices == nil {
		return stopSlider{
			stops: stopsOf(spec),
			get:   func() float64 { return h.optionValue(spec) },
			set:   func(value float64) { h.setOption(spec, value) },
			show:  spec.Format,
		}.item(label)
	}
	return menu.Item{
		Label:  label,
		Values: func() []string { return []string{menu.Capitalised(spec.Format(h.optionValue(spec)))} },
		Adjust: func(steps int) {
			count := len(spec.Choices)
			h.setOption(spec, float64((int(h.optionValue(spec))+steps+count)%count))
		},
	}
}

// stopsOf returns round values over the range of a number, with its limits and its default.
func stopsOf(spec option.Spec) []float64 {
	const maxSteps = 40
	span := spec.Max - spec.Min
	step := math.Pow(10, math.Floor(math.Log10(span/maxSteps)))
	for _, factor := range []float64{2, 2.5, 2} { // to 2, 5 and 10 times that
		if span/step > maxSteps {
			step *= factor
		}
	}
	if spec.Kind == option.Whole {
		step = max(step, 1)
	}
	stops := []float64{spec.Min, spec.Default, spec.Max}
	if spec.Kind == option.Whole && step == 2 { // Even numbers would miss 1, 5 and 15, which people want for minutes.
		step = 5
		for i := range maxSteps / 2 {
			stops = append(stops, spec.Min+float64(i))
		}
	}
	for i := range maxSteps + 1 {
		if value, err := spec.Parse(spec.Format((math.Ceil(spec.Min/step) + float64(i)) * step)); err == nil {
			stops = append(stops, value)
		}
	}
	slices.Sort(stops)
	return slices.Compact(stops)
}

// stopSlider is a slider that stops only at some values, which need not be evenly spaced.
type stopSlider struct {
	stops []float64 // two or more, in order
	get   func() float64
	set   func(float64)
	show  func(float64) string
}

func withStop(stops []float64, value float64) []float64 {
	return slices.Compact(slices.Sorted(slices.Values(append(slices.Clip(stops), value))))
}

func (s stopSlider) item(label string) menu.Item {
	last := len(s.stops) - 1
	index := func() int {
		i, _ := slices.BinarySearch(s.stops, s.get())
		return min(i, last)
	}
	return menu.Item{
		Label:  label,
		Values: func() []string { return []string{s.show(s.get())} },
		Adjust: func(steps int) { s.set(s.stops[max(0, min(index()+steps, last))]) },
		Gauge:  func() float32 { return float32(index()) / float32(last) },
		Slide:  func(to float32) { s.set(s.stops[int(to*float32(last)+0.5)]) },
	}
}
