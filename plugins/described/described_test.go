package described_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/described"
)

const (
	leastWeapon = "damage = 5\ninterval = 1\nmagazine = 3\n"
	leastEnemy  = "health = 9\nrange = 9\nwind_up = 1\nbolt_speed = 9\ndamage = 1\n"
)

// pistolOBJ is the outline of a pistol 200 units long, whose barrel points along a way.
func pistolOBJ(way geom.Vec3) []byte {
	var obj []byte
	for _, corner := range [...][2]float32{{0, 0}, {0, 120}, {200, 120}, {200, 90}, {40, 90}, {40, 0}} {
		at := way.Scale(corner[0]).Raised(corner[1])
		obj = fmt.Appendf(obj, "v %g %g %g\n", at.X+500, at.Y, at.Z)
	}
	return append(obj, "f 1 2 5\nf 2 3 4\nf 2 4 5\nf 1 5 6\n"...)
}

func TestAGunsModelIsFittedToTheHandWhicheverWayItPoints(t *testing.T) {
	for _, way := range []geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		weapons, err := described.Weapons(fstest.MapFS{
			"weapons/My Gun.TOML": {Data: []byte("\ufeff" + leastWeapon + "Model = 'Models\\gun.obj'\r\n")}, "models/gun.obj": {Data: pistolOBJ(way)},
			"weapons/._My Gun.toml": {Data: []byte{0, 5}},
		}, "weapons")
		if err != nil {
			t.Fatal(err)
		}
		if w := weapons[0]; w.Name != "my gun" || w.Muzzle.Dist(geom.V(0, 0.07, -0.21)) > 0.03 {
			t.Errorf("along %v, %q has its muzzle at %v", way, w.Name, w.Muzzle)
		}
	}
}

func TestAMistakeIsReportedWithItsRealFileAndLine(t *testing.T) {
	for _, c := range []struct{ folder, text, want string }{
		{"weapons", leastWeapon + "kick = 1", `x.toml:4: unknown key "kick"`},
		{"weapons", leastWeapon + "pellets = 1.5", `x.toml:4: "pellets" must be a whole number`},
		{"weapons", leastWeapon + "colour = 'red'", `x.toml:4: "colour" must be six`},
		{"weapons", leastWeapon + "model = 'gone.glb'", "x.toml:4: "},
		{"weapons", leastWeapon + "model = 'gun.obj'\nhide = 'scope'", `x.toml:5: unknown part "scope"`},
		{"weapons", leastWeapon + "[grenade]\nfuse = 1", `x.toml:4: "damage" is missing`},
		{"weapons", "version = 2", "x.toml:1: version 2 needs a newer"},
		{"enemies", leastEnemy + "rules = 'gone.fcl'", "x.toml:6: "},
		{"enemies", leastEnemy + "rules = 'gun.obj'", "gun.obj:1"},
		{"enemies", leastEnemy + "[clips]\nwalk = 'Run'", `x.toml:7: clip "Run" needs a "model"`},
	} {
		mod := t.TempDir()
		if err := os.CopyFS(mod, fstest.MapFS{c.folder + "/x.toml": {Data: []byte(c.text)}, c.folder + "/gun.obj": {Data: pistolOBJ(geom.V(1, 0, 0))}}); err != nil {
			t.Fatal(err)
		}
		_, err := described.Weapons(assets.Folder(mod), c.folder)
		if c.folder == "enemies" {
			_, err = described.EnemyKinds(assets.Folder(mod), c.folder)
		}
		if want := filepath.Join(mod, c.folder, c.want); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzDescriptions(f *testing.F) {
	f.Add(leastWeapon + "model = 'gun.obj'\nturn = [90, 0, 0]\nscale = 2\noffset = [0, 0, 0]\n[grenade]\ndamage = 9\nfuse = 1")
	f.Add(leastEnemy + "model = 'gun.obj'\nhide = ['x']\nturn = 90\nrules = 'a.fcl'\n[clips]\nidle = 'Idle'")
	f.Fuzz(func(_ *testing.T, text string) {
		files := fstest.MapFS{"x.toml": {Data: []byte(text)}, "gun.obj": {Data: pistolOBJ(geom.V(1, 0, 0))}}
		_, _ = described.Weapons(files, ".")
		_, _ = described.EnemyKinds(files, ".")
	})
}
