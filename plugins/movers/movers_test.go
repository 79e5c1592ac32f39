package movers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/internal/tools/quaketest"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/movers"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// brush is a box between two corners, in Quake's units.
func brush(x, y, z, toX, toY, toZ int, texture string) string {
	return quaketest.Box(x, y, z, toX, toY, toZ, texture+" 0 0 0 1 1")
}

// trial is a player at the origin of a wide floor, facing Quake's +Y and our -Z.
type trial struct {
	*sim.World
	player sim.Entity
	level  *maps.Map
	plugin plugins.Plugin
	rules  *sim.Rules
}

func newTrial(t *testing.T, world, entities string) trial {
	t.Helper()
	file := filepath.Join(t.TempDir(), "a.map")
	text := `{ "classname" "worldspawn" ` + brush(-2000, -2000, -32, 2000, 2000, 0, "a") + world + `} { "classname" "player" "angle" "90" }` + entities
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	m, err := maps.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	rules := sim.NewRules()
	plugin := movers.Plugin()
	if err := plugin.Simulate(rules); err != nil {
		t.Fatal(err)
	}
	w, err := sim.NewWorld(rules, m, 1)
	if err != nil {
		t.Fatal(err)
	}
	return trial{w, w.Join(), m, plugin, rules}
}

func (m trial) run(seconds float32, c sim.Command) (feet geom.Vec3) {
	for range sim.Ticks(seconds) {
		m.Command(m.player, c)
		m.Step()
	}
	return sim.Places.Get(m, m.player).At
}

var (
	ahead = sim.Command{Forward: sim.AxisOf(1)}
	still = sim.Command{}

	lockedDoor = `{ "classname" "func_door" "angle" "-1" "targetname" "far" "spawnflags" "16" ` + brush(-64, 256, 0, 64, 272, 128, "a") + "}"
)

func (m trial) seesThroughDoor() bool { return m.Collision().Sees(geom.V(0, 1, 0), geom.V(0, 1, -10)) }

func TestALockedDoorLetsThePlayerRunThroughAndShutsAgain(t *testing.T) {
	m := newTrial(t, "", lockedDoor)
	m.run(1, still)
	if m.seesThroughDoor() {
		t.Error("it opened for nobody")
	}
	if at := m.run(3, ahead); at.Z > -15 {
		t.Errorf("the player got to %v", at)
	}
	m.run(3, still)
	if m.seesThroughDoor() {
		t.Error("it stayed open")
	}
}

func TestADoorOpensForAnyBodyAndFollowsASnapshot(t *testing.T) {
	m := newTrial(t, "", lockedDoor)
	var shut sim.Snapshot
	m.Save(&shut)
	m.SpawnBody(sim.Place{At: geom.V(1, 0, -7)}, sim.Body{Stature: 1}, 1)
	m.run(1, still)
	if !m.seesThroughDoor() {
		t.Error("it stayed shut")
	}
	m.Restore(&shut)
	if m.seesThroughDoor() {
		t.Error("it stayed open")
	}
}

func TestALiftCarriesThePlayerUpAndDown(t *testing.T) {
	m := newTrial(t, "", `{ "classname" "func_plat" "height" "128" `+brush(-48, 32, 128, 48, 256, 136, "a")+"}")
	m.run(0.4, ahead)
	if at := m.run(2, still); geom.Abs(at.Y-4.25) > 0.05 {
		t.Errorf("the player rose to %v", at)
	}
	if at := m.run(3, still); geom.Abs(at.Y-0.25) > 0.05 {
		t.Errorf("the player sank to %v", at)
	}
}

func TestAClientKeepsItsPlayerOnALiftThatItSeesLate(t *testing.T) {
	m := newTrial(t, "", `{ "classname" "func_plat" "height" "128" `+brush(-48, 32, 128, 48, 256, 136, "a")+"}")
	schema, err := replication.SchemaOf(m.rules)
	if err != nil {
		t.Fatal(err)
	}
	var mirror sim.Snapshot
	client, _ := sim.NewWorld(m.rules, m.level, 1)
	client.Save(&mirror)
	source := replication.NewSource(schema, &client.Snapshot)
	sender := replication.NewSender(source, false)
	receiver, _ := replication.NewReceiver(schema, schema)
	receiver.Predicting = true
	m.run(0.4, ahead)
	for tick := range 330 {
		m.run(sim.TickSeconds, still)
		if source.Tick(&m.Snapshot, nil, nil) {
			if err := receiver.Read(sender.All(replication.Viewer{Player: m.player})); err != nil {
				t.Fatal(err)
			}
			sender.Delivered()
		}
		receiver.Show(&mirror, m.Tick()-7, client.Collision())
		client.Restore(&mirror)
		if tick > 12 {
			feet := sim.Places.Get(client, m.player).At
			if deck := client.Collision().Sweep(geom.Sweep{From: feet.Raised(1), To: feet.Raised(-1)}, sim.Movement).At; deck.Dist(feet) > 0.02 {
				t.Fatalf("at tick %d, they are at %v and the deck at %v", tick, feet, deck)
			}
		}
	}
}

func TestALiftComesForAPlayerButCrushesNobody(t *testing.T) {
	m := newTrial(t, "", `{ "classname" "lift" "move_y" "-4" `+brush(-48, -48, 128, 48, 48, 136, "a")+"}")
	if at := m.run(3, still); at.Len() > 0.05 {
		t.Errorf("the player was pushed to %v", at)
	}
	m.run(0.5, ahead)
	m.run(3, still)
	if m.Collision().Sees(geom.V(0, 1, 0), geom.V(0, 0.1, 0)) {
		t.Error("it did not come down")
	}
}

func TestATeleporterSendsThePlayerToItsDestination(t *testing.T) {
	m := newTrial(t, "", `{ "classname" "trigger_teleport" "target" "b" `+brush(-64, 64, 0, 64, 80, 64, "trigger")+
		`} { "classname" "info_teleport_destination" "targetname" "b" "origin" "640 0 24" }`)
	if at := m.run(1, ahead); geom.Abs(at.X-20) > 0.1 {
		t.Errorf("the player is at %v", at)
	}
}

func TestHoldingJumpSwimsOutOfDeepWater(t *testing.T) {
	m := newTrial(t, brush(-64, -64, 0, 64, 64, 256, "*water")+brush(-64, 64, 0, 64, 2000, 272, "a"), "")
	if at := m.run(5, sim.Command{Forward: sim.AxisOf(1), Buttons: sim.Jump}); at.Y < 8.4 || at.Z > -3 {
		t.Errorf("the player is at %v", at)
	}
}

func TestLavaKills(t *testing.T) {
	m := newTrial(t, brush(-64, -64, 0, 64, 64, 16, "*lava1"), "")
	m.run(4, still)
	if sim.Living(m, m.player) {
		t.Error("the player lives")
	}
}

func TestNobodyEntersADeathmatchInLava(t *testing.T) {
	m := newTrial(t, brush(64, -2000, 0, 2000, 2000, 16, "*lava1"), "")
	privileged.Of(m.World).SetMode(sim.Deathmatch, 0)
	guest := m.Join()
	for range 20 {
		m.Respawn(guest)
		m.run(0.6, still)
		if sim.Healths.Get(m, guest).Now < 100 {
			t.Fatalf("they are hurt at %v", sim.Places.Get(m, guest).At)
		}
	}
}

func Example() {
	rules := sim.NewRules()
	if err := movers.Plugin().Simulate(rules); err == nil {
		fmt.Println(rules.Classes())
	}
	// Output: [player door lift teleporter liquid hazard]
}

func TestADoorWithoutBrushesSaysThatItNeedsThem(t *testing.T) {
	rules := sim.NewRules()
	if err := movers.Plugin().Simulate(rules); err != nil {
		t.Fatal(err)
	}
	_, err := sim.NewWorld(rules, &maps.Map{Entities: []maps.Entity{{Class: "door", Where: "a.map:4"}}}, 1)
	if !strings.Contains(fmt.Sprint(err), "a door needs brushes") {
		t.Errorf("got %v", err)
	}
}

type ear struct {
	plugins.Audio
	heard []plugins.Voice
}

func (e *ear) Loop(v plugins.Voice) { e.heard = append(e.heard, v) }

func TestADoorIsHeardWhereItIsAndOnlyWhileItMoves(t *testing.T) {
	m, e := newTrial(t, "", lockedDoor), &ear{}
	if _, err := host.Resolve([]plugins.Plugin{m.plugin, {Name: "ear", Provides: []plugins.Offer{plugins.Provide[plugins.Audio](e)}}}); err != nil {
		t.Fatal(err)
	}
	f := &plugins.Frame{Client: &plugins.Client{Scene: &scene.Scene{}}, Map: m.level, Before: &sim.Snapshot{}, Now: &m.Snapshot}
	for range 240 {
		m.Save(f.Before)
		m.run(sim.TickSeconds, ahead)
		m.plugin.Draw(f)
	}
	if len(e.heard) == 0 || len(e.heard) > 150 || e.heard[0].At.Dist(geom.V(0, 2, -8.25)) > 0.5 {
		t.Errorf("heard in %d frames: %+v", len(e.heard), e.heard[:min(1, len(e.heard))])
	}
}
