package input

import "testing"

func TestAPadTakesTheMappingOfItsModelsNearestFirmware(t *testing.T) {
	known := []string{
		"030000004c050000cc09000011010000,Old driver,a:b1,",
		"030000004c050000cc09000011810000,New driver,a:b0,",
		"030000004c050000cc09000000820000,Too many buttons,a:b4,",
		"030000004c050000cc09000000830000,Too many hats,dpup:h1.1,",
		"030000004c050000cc09000000836800,Another driver,a:b2,",
		"03008fe45E040000120B000001050000,With a checksum,leftx:a0,",
		"05000000aaaa0000bbbb000001000000,Built in,a:b0,",
		"05000000aaaa0000bbbb000001000000,The player's,a:b1,",
		"05000000576972656c65737320436f00,By name,a:b0,",
	}
	for guid, want := range map[string]string{
		"030000004c050000cc09000000020000": "Old driver,a:b1,",
		"030000004c050000cc09000000830000": "New driver,a:b0,",
		"030000005e040000120b000017050000": "With a checksum,leftx:a0,",
		"05000000aaaa0000bbbb000002000000": "The player's,a:b1,",
		"050000004c050000cc09000011810000": "", // another bus
		"030000004c050000cd09000011810000": "", // another product
		"05000000576972656c65737321436f00": "", // another name
	} {
		j := Joystick{GUID: guid, Buttons: make([]bool, 4), Axes: make([]float32, 2), Hats: make([]uint8, 1)}
		got, found := MappingForFirmware(j, known)
		if found != (want != "") || found && got != guid+","+want {
			t.Errorf("%s got %q, want %q", guid, got, want)
		}
	}
}

func FuzzMappingForFirmwareIsForTheJoystickAndSafeForGLFW(f *testing.F) {
	f.Add([]byte(goodMapping))
	f.Fuzz(func(t *testing.T, text []byte) {
		j := Joystick{GUID: guid[:24] + "02020000", Buttons: make([]bool, 4), Axes: make([]float32, 4), Hats: make([]uint8, 1)}
		lines, _ := CleanMappings(text)
		if mapping, found := MappingForFirmware(j, lines); found {
			if clean, err := cleanMapping(mapping, ""); err != nil || clean[:len(guid)] != j.GUID {
				t.Errorf("%q: %v", mapping, err)
			}
		}
	})
}

func TestOnlyWhatSeemsToBeAPadNeedsAMapping(t *testing.T) {
	for _, c := range []struct {
		name          string
		buttons, axes int
		want          bool
	}{
		{"USB Gamepad", 10, 2, true}, {"Open Pad", 4, 2, true}, {"Motion Sensors", 0, 6, false}, {"Volume knob", 8, 1, false},
		{"SynPS/2 Synaptics TouchPad", 8, 6, false}, {"ASRock LED Controller", 48, 10, false},
	} {
		j := Joystick{Name: c.name, Buttons: make([]bool, c.buttons), Axes: make([]float32, c.axes)}
		if j.NeedsMapping() != c.want {
			t.Errorf("%s: want %v", c.name, c.want)
		}
	}
}
