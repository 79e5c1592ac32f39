package plugins

// Setting is a [Switch], a [Slider] or a [Choice]. Each points at a variable of
// the plugin's, which starts out holding the default. The host fills it from
// the settings file before Present, and the menu changes it between frames.
type Setting interface{ isSetting() }

// Switch is a setting that is on or off.
type Switch struct {
	Key, Label string
	Value      *bool
}

// Slider is a setting that is a number in a range.
type Slider struct {
	Key, Label     string
	Value          *float32
	Min, Max, Step float32
	Show           func(float32) string // words the value for the menu; optional
}

// Choice is a setting that is one of a few lower-case words.
type Choice struct {
	Key, Label string
	Value      *string
	Options    []string
}

func (Switch) isSetting() {}
func (Slider) isSetting() {}
func (Choice) isSetting() {}
