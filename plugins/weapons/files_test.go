package weapons

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestTheShotgunIsDeadlyOnlyFromCloseBy(t *testing.T) {
	for metres, want := range map[float32][2]float32{2: {100, 100}, 30: {0, 20}} {
		m := plugintest.New(t, "", Plugin())
		dummy := m.Dummy(geom.V(0, 0, -metres), 500)
		m.LookAt(geom.V(0, 1.1, -metres))
		m.Hold("weapon_2", drawSeconds)
		m.Hold("fire", 0)
		if got := 500 - sim.Healths.Get(m, dummy).Now; got < want[0] || got > want[1] {
			t.Errorf("from %g m it did %g", metres, got)
		}
	}
}

func TestASavedWeaponTakesEffectAndABrokenOneKeepsTheLast(t *testing.T) {
	const rest = "\ninterval = 0.1\nmagazine = 9"
	files, plugin := fstest.MapFS{"weapons/gun.toml": {Data: []byte("damage = 1" + rest)}}, Plugin()
	m := plugintest.New(t, "", plugins.Plugin{Name: "mod", Simulate: func(r *sim.Rules) error { r.Content = files; return nil }}, plugin)
	m.Dummy(geom.V(0, 0, -3), 500)
	m.LookAt(geom.V(0, 1.1, -3))
	m.Show()
	for _, save := range []struct {
		file, text, problem string
		damage              float32
	}{
		{"gun", "damage = 7", "<nil>", 7}, {"gun", "damage = -1", "weapons/gun.toml:1: ", 7},
		{"gun", "damage = 8\nbuild = 'launcher'", "<nil>", 8}, {"gun", "damage = 8\nslot = 5", `weapon "gun" has another slot: restart`, 8},
		{"gun", "damage = 8", "<nil>", 8}, {"axe", "damage = 2", `weapon "axe" is new: restart`, 8},
	} {
		name := "weapons/" + save.file + ".toml"
		files[name] = &fstest.MapFile{Data: []byte(save.text + rest)}
		err := plugin.Reload([]string{name})
		m.Hold("fire", 0.15)
		hits := plugintest.Events[sim.Hit](m)
		if got := hits[len(hits)-1].Damage; got != save.damage || !strings.HasPrefix(fmt.Sprint(err), save.problem) {
			t.Errorf("%+v: it does %g, and says %v", save, got, err)
		}
	}
	delete(files, "weapons/gun.toml")
	if err := plugin.Reload([]string{"weapons/gun.toml"}); !strings.Contains(fmt.Sprint(err), "lost its file: restart") {
		t.Errorf("got %v", err)
	}
}

func TestBuiltInNamesKeepTheirSlotsAndAModTakesTheBlameForTooMany(t *testing.T) {
	files := fstest.MapFS{}
	add := func(name string, slot int) {
		files["weapons/"+name+".toml"] = &fstest.MapFile{Data: fmt.Append(nil, "damage = 1\ninterval = 1\nmagazine = 1\nslot = ", slot)}
	}
	add("axe", 1)
	add("carbine", 1)
	add("revolver", 2)
	add("shotgun", 9)
	sys := &system{rules: sim.NewRules(), content: files}
	if err := sys.addFromFiles(); err != nil || sys.named("carbine").Slot != 1 || sys.named("revolver").Slot != 2 || sys.named("axe").Slot != 3 {
		t.Errorf("got %+v, and %v", sys.weapons, err)
	}
	for i := range 6 {
		add(fmt.Sprint("gun", i), 1)
	}
	if err := (&system{rules: sim.NewRules(), content: files}).addFromFiles(); !strings.HasPrefix(fmt.Sprint(err), "weapons/gun5.toml: ") {
		t.Errorf("got %v", err)
	}
}
