package menu

import (
	"math"
	"regexp"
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
		return textItem(plugins.Text{Label: s.Label, Value: s.Value, Options: func() []string { return s.Options }})
	case plugins.Text:
		return textItem(s)
	case plugins.Button:
		return Item{Label: s.Label, Do: s.Do}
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

// stepOf returns a slider's step, which is optional.
func stepOf(s plugins.Slider) float32 {
	if s.Step <= 0 {
		return (s.Max - s.Min) / 20
	}
	return s.Step
}

// Stepped returns the value nearest to a number at which a slider can stand.
func Stepped(s plugins.Slider, x float32) float32 {
	step := stepOf(s)
	if step == 0 {
		return s.Min
	}
	stepped := math.Round(float64(x/step)) * float64(step)
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(stepped, 'g', 5, 64), 32) // 0.3, not 0.30000001
	return geom.Clamp(float32(tidy), s.Min, s.Max)
}

func sliderItem(s plugins.Slider) Item {
	if s.Show == nil {
		s.Show = func(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }
	}
	set := func(x float32) { *s.Value = Stepped(s, x) }
	return Item{
		Label:  s.Label,
		Values: func() []string { return []string{s.Show(*s.Value)} },
		Adjust: func(steps int) { set(*s.Value + float32(steps)*stepOf(s)) },
		Gauge:  func() float32 { return (*s.Value - s.Min) / (s.Max - s.Min) },
		Slide:  func(to float32) { set(geom.Lerp(s.Min, s.Max, to)) },
	}
}

func textItem(s plugins.Text) Item {
	if s.Show == nil {
		s.Show = Capitalised
	}
	return Item{
		Label:  s.Label,
		Values: func() []string { return []string{s.Show(*s.Value)} },
		Adjust: func(steps int) {
			if options := s.Options(); len(options) > 0 {
				*s.Value = options[(slices.Index(options, *s.Value)+steps+2*len(options))%len(options)]
			}
		},
	}
}

// startsWithFile matches a message such as "fog.glsl:3: ...", whose file's name must keep its case.
var startsWithFile = regexp.MustCompile(`^\S+\.[a-z]\w*:`)

// Capitalised returns text that begins with a capital letter.
func Capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 || startsWithFile.MatchString(text) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
