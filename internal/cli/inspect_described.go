package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

// describedReport is the result of inspecting a weapon, an enemy kind or a vehicle.
type describedReport struct {
	Kind     string             `json:"kind"`
	Name     string             `json:"name"`
	Values   map[string]float32 `json:"values"`
	warnings []error
}

func (p *program) inspectDescribed(call plugins.Call, describe func(fs.FS) (describedReport, error)) error {
	file := call.Args[0]
	whole, _ := filepath.Abs(file) // folderOf has done so
	files := isolatedMod{
		mod: assets.Folder(filepath.Join(filepath.Dir(file), "..")), game: p.host.Content,
		name: path.Join(filepath.Base(filepath.Dir(whole)), filepath.Base(whole)),
	}
	if _, err := assets.Read(files.mod, files.name, 1); err != nil {
		return err
	}
	r, err := describe(files)
	if err != nil {
		return err
	} else if r.Name == "" {
		return fmt.Errorf("%s: the game passes over hidden files", file)
	}
	// The plugins check what the file alone cannot show, such as that its name is free.
	swap := plugins.Plugin{Name: "inspect", Simulate: func(r *sim.Rules) error { r.Content = files; return nil }}
	if _, err := host.Load(append([]plugins.Plugin{swap}, p.host.Plugins...), nil); err != nil {
		return err
	}
	for _, warning := range r.warnings {
		p.printError(warning)
	}
	text := fmt.Sprintf("%s %q\n", r.Kind, r.Name)
	for _, key := range slices.Sorted(maps.Keys(r.Values)) {
		text += fmt.Sprintf("%s: %.6g\n", key, r.Values[key])
	}
	return printResult(call, r, text)
}

func describeWeapon(files fs.FS) (describedReport, error) {
	read, err := described.Weapons(files, "weapons")
	if len(read) == 0 {
		return describedReport{}, err
	}
	w := read[0]
	values := map[string]float32{
		"damage": w.Damage, "pellets": float32(w.Pellets), "spread": w.Spread / geom.Degree, "recoil": w.Recoil / geom.Degree,
		"interval": w.Interval, "reload": w.Reload, "magazine": float32(w.Magazine), "reserve": float32(w.Reserve),
	}
	if w.Slot != 0 {
		values["slot"] = float32(w.Slot)
	}
	if w.BoltSpeed > 0 {
		values["bolt.speed"] = w.BoltSpeed
	}
	if g := w.Grenade; g != nil {
		maps.Copy(values, map[string]float32{
			"grenade.damage": g.Damage, "grenade.radius": g.Radius, "grenade.speed": g.Speed, "grenade.fuse": g.Fuse, "grenade.bounce": g.Bounce,
		})
	}
	return describedReport{"weapon", w.Name, values, w.Warnings}, nil
}

func describeEnemy(files fs.FS) (describedReport, error) {
	read, err := described.EnemyKinds(files, "enemies")
	if len(read) == 0 {
		return describedReport{}, err
	}
	e := read[0]
	return describedReport{"enemy", e.Name, map[string]float32{
		"health": e.Health, "speed": e.Speed, "stature": e.Stature, "sight": e.Sight, "hearing": e.Hearing, "voice": e.Voice,
		"range": e.Range, "wind_up": e.WindUp, "rest": e.Rest, "bolt_speed": e.BoltSpeed, "damage": e.Damage, "volley": e.Volley,
	}, e.Warnings}, nil
}

// describeVehicle lists the numbers that the file gives. It is the plugin that checks them.
func describeVehicle(files fs.FS) (describedReport, error) {
	const version = 1
	read, err := described.Read(files, "vehicles", version, func(d described.File) (describedReport, error) {
		r := describedReport{Kind: "vehicle", Name: d.Name, Values: map[string]float32{}}
		_, r.warnings = d.Model()
		for _, key := range d.Unread() {
			if number, err := strconv.ParseFloat(d.Scalar(key), 32); err == nil && key != "title" && key != "colour" {
				r.Values[key] = float32(number)
			}
		}
		return r, nil
	})
	if len(read) == 0 {
		return describedReport{}, err
	}
	return read[0], nil
}

// isolatedMod is a file system of a mod over the game's content. One of the mod's descriptions is alone in its folder,
// and the others are left out.
type isolatedMod struct {
	mod, game fs.FS
	name      string // in the mod
}

func (s isolatedMod) isOther(name string) bool {
	return strings.EqualFold(path.Ext(name), ".toml") && !strings.EqualFold(name, s.name)
}

// source returns the files that have a name, and its spelling there.
func (s isolatedMod) source(name string) (fs.FS, string) {
	own := assets.Find(s.mod, name)
	if _, err := fs.Stat(s.mod, own); errors.Is(err, fs.ErrNotExist) || s.isOther(name) {
		return s.game, name
	}
	return s.mod, own
}

func (s isolatedMod) Open(name string) (fs.File, error) {
	files, name := s.source(name)
	return files.Open(name)
}

func (s isolatedMod) Where(name string) string { return assets.Where(s.source(name)) }

func (s isolatedMod) ReadDir(name string) ([]fs.DirEntry, error) {
	own, ownErr := fs.ReadDir(s.mod, assets.Find(s.mod, name))
	own = slices.DeleteFunc(own, func(e fs.DirEntry) bool { return s.isOther(path.Join(name, e.Name())) })
	below, err := fs.ReadDir(s.game, name)
	if err != nil || strings.EqualFold(name, path.Dir(s.name)) {
		return own, ownErr
	}
	return append(own, below...), nil
}
