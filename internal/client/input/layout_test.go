package input

import "testing"

func TestKeysAreLabelledAsTheLayoutTypesThem(t *testing.T) {
	for _, c := range []struct{ why, key, typed, want string }{
		{"French", "Q", "a", "A"},
		{"the French number row", "1", "&", "1"},
		{"German", "Semicolon", "ö", "Ö"},
		{"a letter without a capital", "Minus", "ß", "ß"},
		{"the Turkish dotless i", "I", "ı", "ı"},
		{"the extra key of ISO keyboards", "World1", "<", "<"},
		{"Russian", "Q", "й", "Й"},
		{"Arabic, which the fonts lack", "Q", "ض", "Q"},
		{"a combining accent", "Grave", "\u0301", "`"},
		{"a key that types nothing", "Comma", "", ","},
		{"a key that types two characters", "B", "ab", "B"},
		{"a key that is named", "Space", "x", "Space"},
		{"the keypad", "Keypad1", "1", "Num 1"},
	} {
		key, err := ParseControl(c.key)
		if err != nil {
			t.Fatal(err)
		}
		var raw Raw
		raw.Layout.Read(func(Control) string { return c.typed })
		mapper := NewMapper([]*Action{{Name: "act", Keys: []Control{key}}}, &Tuning{})
		mapper.Update(&raw, 0)
		if got := mapper.Prompt("act"); got != c.want {
			t.Errorf("%s: the prompt is %q, want %q", c.why, got, c.want)
		}
	}
}
