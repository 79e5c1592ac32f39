package shaders

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/flinch-game/flinch/assets"
)

func TestCommentsGoAndLinesKeepTheirNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeffa; // é /*\r\nb / c;":        "a; \r\nb / c;",
		"int/* é\n// */x;\ny; // é":         "int \nx;\ny; ",
		" #define A /* é\n é */ 1\nb;":      " #define A   1\n\nb;",
		"a;\n/*/ never closed, é\nb;\n":     "a;\n unterminated comment;\n\n",
		"/* one */ a /* two */ * /**/ b;\n": "  a   *   b;\n",
	} {
		if got := stripComments(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTheDriverIsGivenOnlyASCII(t *testing.T) {
	programs, _ := filepath.Glob("*.frag")
	if len(programs) == 0 {
		t.Fatal("found no shaders")
	}
	mod := assets.GLSL{Name: "mod.glsl", Text: "// Grüße\n/* 金 */"}
	for _, file := range programs {
		for _, hooks := range []Hooks{{}, {Material: mod, Environment: mod, Paint: mod, Shape: mod}} {
			vertex, fragment := Program(strings.TrimSuffix(filepath.Base(file), ".frag"), Variant{}, hooks)
			if strings.ContainsFunc(vertex.Text+fragment.Text, func(r rune) bool { return r > unicode.MaxASCII }) {
				t.Errorf("%s has more than ASCII, with the hooks %v", file, hooks)
			}
		}
	}
}

func FuzzStripComments(f *testing.F) {
	f.Add("a /* b\n */ c // d\n#define E /* f\n */ 1\n/*")
	f.Fuzz(func(t *testing.T, text string) {
		got := stripComments(text)
		if strings.Count(got, "\n") != strings.Count(text, "\n") || strings.Contains(got, "//") || strings.Contains(got, "/*") {
			t.Errorf("%q became %q", text, got)
		}
	})
}
