package cli_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASecondSetUpAddsAModsClassesAndKeepsTheSwatches(t *testing.T) {
	const ghoul = "version = 1\nhealth = 9\nrange = 9\nwind_up = 1\nbolt_speed = 9\ndamage = 1\n"
	dir := t.TempDir()
	mod := t.TempDir()
	fgd := filepath.Join(dir, "Flinch.fgd")
	swatch := filepath.Join(dir, "textures", "flinch", "red.png")
	for file, text := range map[string]string{fgd: "old", swatch: "mine", filepath.Join(mod, "enemies", "ghoul.toml"): ghoul} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if _, stderr, status := flinch(t, "new", "trenchbroom", dir, "--mod", mod); status != 0 {
		t.Fatal(stderr)
	}
	if text, _ := os.ReadFile(fgd); !strings.Contains(string(text), "= ghoul :") {
		t.Error("the FGD lacks the mod's class")
	}
	if text, _ := os.ReadFile(swatch); string(text) != "mine" {
		t.Error("the swatch was replaced")
	}
}
