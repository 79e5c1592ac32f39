package enemies

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

func content(files fs.FS) plugins.Plugin {
	return plugins.Plugin{Name: "mod", Simulate: func(r *sim.Rules) error { r.Content = files; return nil }}
}

func TestASavedKindOrRuleFileTakesEffectAndABrokenOneKeepsTheLast(t *testing.T) {
	const toml, fcl = "enemies/rifleman.toml", "enemies/rifleman.fcl"
	files, plugin := fstest.MapFS{}, Plugin()
	for _, name := range []string{toml, fcl} {
		data, _ := fs.ReadFile(assets.Files(), name)
		files[name] = &fstest.MapFile{Data: data}
	}
	var facade plugins.Enemies
	m := plugintest.New(t, "", content(files), plugin, plugins.Plugin{Name: "user", Uses: []plugins.Need{plugins.Use(&facade)}})
	robot := facade.SpawnEnemy(m.World, "rifleman", sim.Place{At: geom.V(0, 0, -90)})
	m.Show()
	save := func(name, text, problem string, health float32, doing branch) {
		t.Helper()
		files[name] = &fstest.MapFile{Data: []byte(text)}
		err := plugin.Reload([]string{name})
		m.Run(0.5)
		got, scores := sim.Healths.Get(m, robot).Now, facade.(*system).roster.Of(m.World).scorers[0].score([factCount]float32{1, 100, 0, 0})
		if geom.Abs(got-health) > 0.01 || scores[doing] != slices.Max(scores[:]) || !strings.HasPrefix(fmt.Sprint(err), problem) {
			t.Errorf("%s: health %g, scores %v, and %v", name, got, scores, err)
		}
	}
	const kind = "rules = 'rifleman.fcl'\nrange = 9\nwind_up = 1\nbolt_speed = 9\ndamage = 1\nhealth = "
	rules := string(files[fcl].Data)
	swapped := strings.NewReplacer("explore", "attack", "attack", "explore").Replace(rules)
	save(toml, kind+"500", "<nil>", 500, explore)
	save(toml, kind+"'much'", toml+":6: ", 500, explore)
	save(toml, kind+"40", "<nil>", 40, explore)
	save(fcl, swapped, "<nil>", 40, attack)
	save(fcl, rules[:len(rules)/2], fcl+":", 40, attack)
	save(fcl, strings.ReplaceAll(rules, "allies", "mood"), toml+": the rules", 40, attack)
	save(fcl, rules, "<nil>", 40, explore)
	save("enemies/imp.toml", kind+"1", `enemy kind "imp" is new: restart`, 40, explore)
}

// doll is 20 units tall, with a nose toward +Z and a clip for each name.
func doll(clips ...string) *model.Model {
	m := &model.Model{Mesh: &model.Mesh{}}
	m.Mesh.Add(model.Block(5, 15, 5, 0), geom.At(0, 7.5, 0), model.Paint{})
	m.Mesh.Bind(m.Skeleton.Add("spine", model.NoParent, geom.Pose{}))
	m.Mesh.Add(model.Block(4, 4, 6, 0), geom.At(0, 18, 2), model.Paint{})
	m.Mesh.Bind(m.Skeleton.Add("Head", 0, geom.At(0, 16, 0)))
	for _, name := range clips {
		m.Clips = append(m.Clips, model.Clip{Name: name, Seconds: 1})
	}
	return m
}

func TestAModelIsGrownToItsStatureTurnedAheadAndGivenAHead(t *testing.T) {
	g, err := newCustomModel(plugins.EnemyKind{Model: doll("Sit_Idle", "Idle", "Walk", "Run", "Fall"), Stature: 1, Speed: 5, Clips: plugins.EnemyClips{Death: "Fall"}})
	if err != nil {
		t.Fatal(err)
	}
	if figure := g.coarseFigure(); figure.Eye().Dist(geom.V(0, 1.575, -0.175)) > 0.02 || figure.Heart().Dist(geom.V(0, 0.79, 0)) > 0.05 {
		t.Errorf("its figure is %+v", figure)
	}
	if got := [...]string{g.idle.Name, g.walk.Name, g.death.Name}; got != [...]string{"Idle", "Run", "Fall"} || g.hit.whole != nil {
		t.Errorf("its clips are %v", got)
	}
	if _, err := newCustomModel(plugins.EnemyKind{Model: doll(), Stature: 1, Clips: plugins.EnemyClips{Walk: "Strut"}}); err == nil {
		t.Error("a clip that it lacks was accepted")
	}
}

// modOfTheManual returns the kind that docs/enemies.md spells out, with its model.
func modOfTheManual(t *testing.T) fs.FS {
	t.Helper()
	glb, err := os.ReadFile("../../../shared/data/models/gltf/KayKit_Rogue.glb")
	if err != nil {
		t.Skip("the public models are absent: ", err)
	}
	manual, _ := os.ReadFile("../../docs/enemies.md")
	_, toml, _ := strings.Cut(string(manual), "```toml")
	toml, _, _ = strings.Cut(toml, "```")
	rules, _ := fs.ReadFile(assets.Files(), "enemies/rifleman.fcl")
	return fstest.MapFS{"enemies/rogue.toml": {Data: []byte(toml)}, "enemies/rifleman.fcl": {Data: rules}, "models/KayKit_Rogue.glb": {Data: glb}}
}

func TestTheKayKitRogueWalksShootsAndDiesFromAModWithoutGo(t *testing.T) {
	plugin, start := Plugin(), geom.V(0, 0, -20)
	m := plugintest.New(t, entity("rogue", start.X, 0, start.Z)+facing, content(modOfTheManual(t)), plugin)
	m.Run(6)
	rogue := plugintest.Events[sim.WindUp](m)[0].Enemy
	figure, from := *sim.Figures.Get(m, rogue), geom.V(0, 1.6, 0)
	if at := sim.Places.Get(m, rogue).At; at.Dist(start) < 5 || len(plugintest.Events[sim.Launch](m)) == 0 {
		t.Errorf("it is at %v, and has fired %v", at, plugintest.Events[sim.Launch](m))
	}
	shot := func(at geom.Vec3) sim.Contact { return sim.ShotAt(m, rogue, from, from.Lerp(at, 2), 0) }
	if !shot(figure.Eye()).Head || !shot(figure.Heart()).Hit || shot(figure.Eye().Raised(0.7)).Hit {
		t.Errorf("shots do not meet its figure, %+v", figure)
	}

	f := &plugins.Frame{Client: &plugins.Client{Scene: &scene.Scene{}}, Before: &m.Snapshot, Now: &m.Snapshot, Collision: m.Collision()}
	if err := plugin.Present(f.Client); err != nil {
		t.Fatal(err)
	}
	draw := func() { f.Scene.Begin(960, 600); plugin.Draw(f) }
	height := func() float32 {
		draw()
		mesh := f.Scene.Meshes.Get(f.Scene.Objects[0].Mesh)
		return (&model.Mesh{Vertices: mesh.Deform(nil, f.Scene.Objects[0].Joints), Indices: mesh.Indices}).Bounds().Max.Y
	}
	alive, allocations := height(), testing.AllocsPerRun(5, draw)
	m.Hurt(sim.Hit{Target: rogue, Damage: 1e6})
	f.Events, f.Seconds = []sim.Event{sim.Kill{Target: rogue}}, 4
	if dead := height(); alive < 1.6 || alive > 1.9 || dead > 1.2 || allocations > 0 {
		t.Errorf("it was %g m tall, and is %g dead; a frame allocates %g times", alive, dead, allocations)
	}
}
