package builder

import (
	"strings"
	"testing"
)

var remoteSpecs = map[string]spec{
	"example.com/al/jump":                      {kind: moduleSpec, location: "example.com/al/jump"},
	"example.com/al/jump/v2@v2.1.0":            {kind: moduleSpec, location: "example.com/al/jump/v2", version: "v2.1.0"},
	"https://example.com/al/jump.git@try/this": {kind: gitSpec, location: "https://example.com/al/jump.git", version: "try/this"},
	"git+https://example.com/jump":             {kind: gitSpec, location: "https://example.com/jump"},
	"ssh://git@example.com:22/jump":            {kind: gitSpec, location: "ssh://git@example.com:22/jump"},
	"git@example.com:al/jump.git":              {kind: gitSpec, location: "git@example.com:al/jump.git"},
	"git@example.com:al/jump.git@v1":           {kind: gitSpec, location: "git@example.com:al/jump.git", version: "v1"},
}

func TestEachFormOfAnAddressIsTakenApart(t *testing.T) {
	for text, want := range remoteSpecs {
		want.text = text
		if got, err := parseSpec(text); got != want || err != nil {
			t.Errorf("%s gives %+v, %v", text, got, err)
		}
	}
	for text, cause := range map[string]string{
		"": "empty", "jump": "no such folder", "./jump@v1": "no such folder", "-x": "no such folder", "spec.go": "it is a file",
		"example.com/jump@": "after the @", "file:///jump@--force": "after the @", "example.com/...": "no such folder",
	} {
		_, err := parseSpecs([]string{text})
		expectError(t, err, cause)
	}
}

func TestAPasswordInAURLIsNeverShown(t *testing.T) {
	s := must(parseSpec("https://al:secret@example.com/jump@v1"))
	if s.text != "https://example.com/jump@v1" || s.location != "https://al:secret@example.com/jump" {
		t.Errorf("got %+v", s)
	}
}

func FuzzNoPartOfAnArgumentBecomesAFlag(f *testing.F) {
	for text := range remoteSpecs {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parseSpec(text)
		if err == nil && (s.location == "" || strings.HasPrefix(s.location, "-") || strings.HasPrefix(s.version, "-")) {
			t.Errorf("got %+v", s)
		}
	})
}
