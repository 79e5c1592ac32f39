package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/plugins"
)

// samples are files as the first release read and wrote them. They are never changed or made again.
// Packages campaign and replay check theirs.
const samples = "../../testdata/version1/"

func sample(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(samples + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func inspect(t *testing.T, file string) (answer map[string]any, complaint string) {
	var stdout, stderr bytes.Buffer
	if app.Run(t.Context(), []string{"inspect", file, "--json"}, &stdout, &stderr, builtIn()...) == 0 {
		_ = json.Unmarshal(stdout.Bytes(), &answer) // else it lacks what is expected
	}
	return answer, stderr.String()
}

// expectWithin lets an answer have gained keys.
func expectWithin(t *testing.T, where string, want, got any) {
	t.Helper()
	if keys, ok := want.(map[string]any); ok {
		answer, _ := got.(map[string]any)
		for key, value := range keys {
			expectWithin(t, where+": "+key, value, answer[key])
		}
	} else if !cmp.Equal(want, got) {
		t.Errorf("%s is %v, and was %v", where, got, want)
	}
}

func TestContentOfVersion1StillMeansTheSame(t *testing.T) {
	var answers map[string]any
	if err := json.Unmarshal(sample(t, "answers.json"), &answers); err != nil {
		t.Fatal(err)
	}
	for name, want := range answers {
		got, complaint := inspect(t, samples+name)
		expectWithin(t, name, want, got)
		if complaint != "" {
			t.Error(complaint)
		}
	}
}

func TestSettingsOfVersion1StillMeanTheSame(t *testing.T) {
	s, err := settings.New(builtIn())
	if err != nil {
		t.Fatal(err)
	}
	var want map[string]any
	if err := toml.Unmarshal(sample(t, "settings.toml"), &want); err != nil {
		t.Fatal(err)
	}
	if err := s.Load(samples + "settings.toml"); err != nil {
		t.Fatal(err)
	}
	read := map[string]any{"version": 1}
	for _, section := range s.Sections {
		table := read
		for name := range strings.SplitSeq(section.Table, ".") {
			if table[name] == nil {
				table[name] = map[string]any{}
			}
			table, _ = table[name].(map[string]any)
		}
		for _, setting := range section.Settings {
			switch v := setting.(type) {
			case plugins.Switch:
				table[v.Key] = *v.Value
			case plugins.Slider:
				table[v.Key] = *v.Value
			case plugins.Choice:
				table[v.Key] = *v.Value
			case plugins.Text:
				table[v.Key] = *v.Value
			}
		}
	}
	bindings := map[string][]string{}
	for _, b := range s.Bindings {
		for _, control := range append(b.Keys[:len(b.Keys):len(b.Keys)], b.Pad...) {
			bindings[b.Name] = append(bindings[b.Name], control.String())
		}
	}
	read["bindings"] = bindings
	expectWithin(t, "settings.toml", asJSON(want), asJSON(read))
}

// asJSON gives numbers and lists one type each.
func asJSON(value any) (plain any) {
	data, _ := json.Marshal(value)
	_ = json.Unmarshal(data, &plain)
	return plain
}

func TestKnownServersOfVersion1AreStillKnown(t *testing.T) {
	trust := transport.KnownServers{File: copyOf(t, "known_servers", sample(t, "known_servers"))}.Trust("127.0.0.1:7777")
	if trust("SHA256:another") == nil || trust("SHA256:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU") != nil {
		t.Error("the server's key is not the one that was remembered")
	}
}

func copyOf(t *testing.T, name string, data []byte) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestALaterVersionOfEachFormatIsRefusedAndLeftAlone(t *testing.T) {
	expectRefused := func(name string, later []byte, use func(file string) (complaint string)) {
		file := copyOf(t, name, later)
		complaint := strings.ReplaceAll(use(file), filepath.Dir(file), "")
		if now, _ := os.ReadFile(file); !bytes.Equal(now, later) || !strings.Contains(complaint, "version") {
			t.Errorf("%s has changed, or the complaint is not of its version: %q", name, complaint)
		}
	}
	inspected := func(file string) string {
		_, complaint := inspect(t, file)
		return complaint
	}
	later := func(name, now, then string) []byte {
		return bytes.Replace(sample(t, name), []byte(now), []byte(then), 1)
	}
	for _, name := range []string{"campaign", "maps/court", "materials/clay", "enemies/runner", "weapons/scatter", "vehicles/crawler", "tiles/garden"} {
		expectRefused(name+".toml", later(name+".toml", "version = 1", "version = 99"), inspected)
	}
	expectRefused("range.replay", later("range.replay", "REPLAY\x01", "REPLAY\x63"), inspected)

	var pack bytes.Buffer
	archive := zip.NewWriter(&pack)
	manifest, _ := archive.Create("pack.toml") // memory takes it all
	_, _ = manifest.Write([]byte("version = 99\n"))
	_ = archive.Close()
	expectRefused("mod.zip", pack.Bytes(), inspected)

	expectRefused("settings.toml", later("settings.toml", "version = 1", "version = 99"), func(file string) string {
		s, _ := settings.New(nil)
		err := s.Load(file)
		s.WriteTemplate()
		s.FOV++
		_ = s.Save()
		return text(err)
	})
	expectRefused("known_servers", later("known_servers", "servers 1", "servers 99"), func(file string) string {
		return text(transport.KnownServers{File: file}.Accept("127.0.0.1:1", "SHA256:new"))
	})
}

func text(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
