package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/tools/api"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

var record = flag.Bool("record", false, "write the listings in api anew")

func TestWhatWasReleasedIsKept(t *testing.T) {
	t.Chdir("../..")
	tree, err := api.Load(os.DirFS("."), strings.TrimSuffix(module, "/"))
	if err != nil {
		t.Fatal(err)
	}
	names, err := tree.Names()
	if err != nil {
		t.Error(err)
	}
	program := slices.Concat(tree.Output(), tree.Input(), commandLines(t), settingLines(t), contentLines(t))
	list := api.CheckListing
	if *record {
		list = api.WriteListing
	}
	if err := errors.Join(list("api/go.txt", names), list("api/program.txt", program)); err != nil {
		t.Error(err)
	}

	released, releaseErr := api.ReadLines("api/release.txt")
	changelog, changelogErr := os.ReadFile("CHANGELOG.md")
	if err := errors.Join(releaseErr, changelogErr); err != nil {
		t.Fatal(err)
	}
	if err := api.CheckRelease(released, slices.Concat(names, program), string(changelog)); err != nil {
		t.Error(err)
	}
}

// The sum is of the files' names and bytes. Those of the samples are as in the release, commit e0898da.
func TestTheRecordsOfTheReleaseNeverChange(t *testing.T) {
	for path, want := range map[string]string{"api/release.txt": "3762db7b68c1b4a3", "testdata/version1": "186b8ac33deb1795"} {
		root, sum := os.DirFS("../.."), sha256.New()
		err := fs.WalkDir(root, path, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(root, name)
			fmt.Fprintf(sum, "%s\n%s", name, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) // Git may change line ends.
			return err
		})
		if got := fmt.Sprintf("%.8x", sum.Sum(nil)); err != nil || got != want {
			t.Errorf("%s has changed; restore it (sum %s, error %v)", path, got, err)
		}
	}
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z]\S*) (\S*)`)
	flagInHelp    = regexp.MustCompile(`(?m)^  (--\S+) (\S*)`)
	choiceInHelp  = regexp.MustCompile(`[a-z]+`)
)

// commandLines asks the program for its subcommands and their flags.
func commandLines(t *testing.T) (lines []string) {
	help := func(args ...string) string {
		var out strings.Builder
		if app.Run(t.Context(), append(args, "--help"), &out, &out, builtIn()...) != 0 {
			t.Fatal(&out)
		}
		return out.String()
	}
	addChoices := func(to, value string) {
		if strings.Contains(value, "|") {
			for _, choice := range choiceInHelp.FindAllString(value, -1) {
				lines = append(lines, to+", choice "+choice)
			}
		}
	}
	for _, c := range commandInHelp.FindAllStringSubmatch(help(), -1) {
		command := "command " + c[1]
		lines = append(lines, command)
		addChoices(command, c[2])
		for _, f := range flagInHelp.FindAllStringSubmatch(help(c[1]), -1) {
			line := command + ", flag " + f[1]
			if f[2] != "" {
				line += " VALUE"
			}
			lines = append(lines, line)
			addChoices(line, f[2])
		}
	}
	return lines
}

// settingLines lists the keys of the settings file.
func settingLines(t *testing.T) (lines []string) {
	s, err := settings.New(builtIn())
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range s.Sections {
		for _, setting := range section.Settings {
			fields := reflect.ValueOf(setting)
			if !fields.FieldByName("Key").IsValid() {
				continue // a button is only in the menu
			}
			key := fmt.Sprintf("setting %s.%s", section.Table, fields.FieldByName("Key"))
			lines = append(lines, fmt.Sprintf("%s %s", key, fields.FieldByName("Value").Type().Elem()))
			if choice, ok := setting.(plugins.Choice); ok {
				lines = append(lines, prefixed(key+", choice ", choice.Options)...)
			}
		}
	}
	for _, binding := range s.Bindings {
		lines = append(lines, "action "+binding.Name)
	}
	return lines
}

// contentLines lists the names that maps, mods and command lines refer to.
func contentLines(t *testing.T) []string {
	h, err := host.Load(builtIn(), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer h.Content.Close()
	lines := prefixed("map ", maps.NamesIn(h.Content))
	for _, p := range h.Plugins {
		lines = append(lines, "plugin "+p.Name)
	}
	for _, name := range h.Rules.Classes() {
		class, _ := h.Rules.Class(name)
		lines = append(append(lines, "class "+name), prefixed("class "+name+", key ", class.Keys)...)
	}
	materials, err := assets.ReadMaterials(h.Content, "materials")
	if err != nil {
		t.Fatal(err)
	}
	for name := range materials {
		lines = append(lines, "material "+name)
	}
	return lines
}

func prefixed(prefix string, words []string) (lines []string) {
	for _, word := range words {
		lines = append(lines, prefix+word)
	}
	return lines
}
