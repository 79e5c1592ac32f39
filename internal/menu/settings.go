package menu

import (
	"math"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
)

// ItemFor returns the entry that changes a setting.
func ItemFor(setting plugins.Setting) Item {
	switch s := setting.(type) {
	case plugins.Switch:
		return switchItem(s)
	case plugins.Slider:
		return sliderItem(s)
	case plugins.Choice:
		return choiceItem(s)
	}
	return Item{}
}

func switchItem(s plugins.Switch) Item {
	return Item{
		Label:  s.Label,
		Adjust: func(int) { *s.Value = !*s.Value },
		Values: func() []string {
			if *s.Value {
				return []string{"On"}
			}
			return []string{"Off"}
		},
	}
}

func sliderItem(s plugins.Slider) Item {
	if s.Step <= 0 {
		s.Step = (s.Max - s.Min) / 20
	}
	if s.Show == nil {
		s.Show = func(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }
	}
	set := func(x float32) {
		stepped := math.Round(float64(x/s.Step)) * float64(s.Step)
		tidy, _ := strconv.ParseFloat(strconv.FormatFloat(stepped, 'g', 5, 64), 32) // 0.3, not 0.30000001
		*s.Value = geom.Clamp(float32(tidy), s.Min, s.Max)
	}
	return Item{
		Label:  s.Label,
		Values: func() []string { return []string{s.Show(*s.Value)} },
		Adjust: func(steps int) { set(*s.Value + float32(steps)*s.Step) },
		Gauge:  func() float32 { return (*s.Value - s.Min) / (s.Max - s.Min) },
		Slide:  func(to float32) { set(geom.Lerp(s.Min, s.Max, to)) },
	}
}

func choiceItem(s plugins.Choice) Item {
	return Item{
		Label: s.Label,
		Values: func() []string {
			first, size := utf8.DecodeRuneInString(*s.Value)
			return []string{string(unicode.ToUpper(first)) + (*s.Value)[size:]}
		},
		Adjust: func(steps int) {
			count := len(s.Options)
			*s.Value = s.Options[(slices.Index(s.Options, *s.Value)+steps+2*count)%count]
		},
	}
}
