package plugins

// Setting is a [Switch], [Slider], [Choice], [Text] or [Button]. All but the last
// point at a variable of the plugin's, which starts out holding the default. The
// host fills it from the settings file before Present, the menu changes it between
// frames, and any change is saved. A setting without a Label is only in the file.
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
	Show           func(float32) string // formats the value for the menu; optional
}

// Choice is a setting that is one of a few lower-case words.
type Choice struct {
	Key, Label string
	Value      *string
	Options    []string
}

// Text is a setting that may be any text, such as a path or the name of a device.
type Text struct {
	Key, Label string
	Value      *string
	Options    func() []string     // what the menu offers just now; needed with a Label
	Show       func(string) string // formats the value for the menu; optional
}

// Button is an entry on the plugin's page of the menu that does something.
type Button struct {
	Label string
	Do    func()
}

func (Text) isSetting()   {}
func (Button) isSetting() {}
func (Switch) isSetting() {}
func (Slider) isSetting() {}
func (Choice) isSetting() {}
