package scripts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/grenades"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/props"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

func combatPlugins() []plugins.Plugin {
	return []plugins.Plugin{grenades.Plugin(), weapons.Plugin(), attacks.Plugin(), enemies.Plugin(), glass.Plugin(), props.Plugin()}
}

// inFirstTick returns a script that runs some lines once, with the player as me.
func inFirstTick(lines ...string) string {
	return "def once():\n    if now() == 1:\n        me = players()[0]\n        " + strings.Join(lines, "\n        ") + "\non_tick(once)\n"
}

func TestAScriptedGunBreaksGlassAndThenHurts(t *testing.T) {
	const script = `weapon("zap", shoot = lambda player, origin, way: hitscan(player, origin, way, 30), magazine = 2, reserve = 2)
`
	r := newRig(t, script+inFirstTick(`arm(me, "zap")`, `print(supply(me))`), `entity = [{class = "pane", at = [0, 0, -3]}]`, combatPlugins()...)
	target := r.Dummy(geom.V(0, 0, -8), 100)
	r.Run(0.5)
	r.LookAt(sim.Figures.Get(r, target).Eye())
	r.Hold("fire", 0.4)
	r.wantPrinted("False")
	if shattered := len(plugintest.Events[plugins.Shatter](r.Match)); shattered == 0 || sim.Healths.Get(r, target).Now != 34 {
		t.Errorf("%d panes broke, and the target has %v", shattered, sim.Healths.Get(r, target))
	}
}

func TestAScriptedGrenadeKeepsTheDefaultsThatItDoesNotName(t *testing.T) {
	const script = `weapon("lob", grenade = {"fuse": 0.5})
`
	r := newRig(t, script+inFirstTick(`arm(me, "lob", "carbine")`), "", combatPlugins()...)
	r.Run(0.5)
	r.Hold("fire", 0.1)
	r.Run(0.5)
	if blasts := plugintest.Events[plugins.Blast](r.Match); len(blasts) != 1 || blasts[0].Radius != 4 {
		t.Errorf("the blasts are %v", blasts)
	}
}

func TestAnAttacksStepsAreNamesRestsFunctionsAndDicts(t *testing.T) {
	const script = `
def twins(aim):
    print("twins", now())
    launch(aim)
    launch(aim, origin = aim.origin + vec(1, 0, 0))
attack("mix", ["beam", ".", twins, {"strike": {"form": "laser", "radius": 0.1}}, {"marked": True}])
on("strike", lambda e: print(e.form, now()))
on("launch", lambda e: print(e.bolt.bolt.marked))
`
	r := newRig(t, script+inFirstTick(`start_attack("mix", me, origin = vec(0, 2, -15), beat = 60, damage = 1)`), "", combatPlugins()...)
	r.Run(5.5)
	r.wantPrinted("beam 1", "twins 181", "False", "False", "laser 241", "True")
}

func TestAScriptedKindOfEnemyTakesOrdersAndUsesAScriptedAttack(t *testing.T) {
	const script = `
attack("shout", [lambda aim: print("shout", enemy_status(aim.shooter).kind)])
enemy_kind("crier", attacks = ["shout"], rest = 60)
`
	r := newRig(t, script+inFirstTick(`e = spawn_enemy("crier", vec(0, 0, -12))`, `order(e, target = me, stay = True, ceasefire = True)`, `order_attack(e, "shout")`), "", combatPlugins()...)
	r.Run(6)
	r.wantPrinted("shout crier")
}

const beacon = `
def place(placed):
    print(placed)
    for _ in range(placed.count):
        spawn(placed.at)
    if placed.label == "bad":
        fail("no")
entity_class("beacon", place, keys = {"count": 1, "size": 0.5, "lit": False, "label": "", "push": vec(0, 1, 0)})
`

func TestAClassIsGivenItsKeysAndWhatItSpawnsBelongsToTheMap(t *testing.T) {
	const level = `entity = [{class = "beacon", at = [1, 0, 2], count = 4000, size = 0.1, lit = true, label = "a", push_x = 3}, {class = "beacon", at = [0, 0, 0], count = 4000}]`
	r := newRig(t, beacon+inFirstTick(`spawn()`, `print(len(entities("place")) > 8000)`), level)
	r.Run(0.1)
	r.printed = r.printed[len(r.printed)-3:]
	r.wantPrinted(
		`(at = vec(1, 0, 2), yaw = 0.0, count = 4000, size = 0.1, lit = True, label = "a", push = vec(3, 0, 0))`,
		`(at = vec(0, 0, 0), yaw = 0.0, count = 4000, size = 0.5, lit = False, label = "", push = vec(0, 1, 0))`,
		"True",
	)
}

func TestAClassThatFailsRefusesTheMapWithBothLines(t *testing.T) {
	r := newRig(t, beacon, "")
	for want, keys := range map[string]map[string]string{
		"map.toml:7: mod test: scripts/main.star:7: ":          {"label": "bad"},
		`map.toml:7: "count" must be a whole number`:           {"count": "many"},
		"map.toml:7: with this beacon, its class has spawned ": {"count": "4000"},
	} {
		e := maps.Entity{Class: "beacon", Keys: keys, Where: "map.toml:7"}
		if _, err := sim.NewWorld(r.rules, &maps.Map{Entities: []maps.Entity{e, e, e}}, 1); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAClassThatIsSavedBrokenGivesWayToItsLastGoodVersion(t *testing.T) {
	r := newRig(t, beacon, "")
	if err := r.save(strings.Replace(beacon, `"bad"`, `""`, 1)); err != nil {
		t.Fatal(err)
	}
	w, err := sim.NewWorld(r.rules, &maps.Map{Entities: []maps.Entity{{Class: "beacon"}}}, 1)
	if err != nil || sim.Places.Count(w) != 1 {
		t.Fatalf("the map gave %v, or other than one entity", err)
	}
	r.wantWarning("last good version", mainScript+":7: ")
}

func TestAModeWhoseFunctionsCallEachOtherWithoutEndIsStopped(t *testing.T) {
	for _, arguments := range []string{"time_limit = time_left", "spawn = respawn", "assign = lambda player: respawn(player)"} {
		r := newRig(t, `mode("m", teams = [{"name": "A", "colour": "blue"}, {"name": "B", "colour": "gold"}], `+arguments+")", "")
		r.SetMode(r.Mode("m"), 0)
		r.Respawn(r.Player)
		r.Run(0.1)
		r.wantWarning("mod test ")
	}
}

func TestAScriptedModeAssignsTeamsScoresAndEnds(t *testing.T) {
	const script = `
def tick():
    me, rival = players()
    print(current_mode(), team_of(me), team_info(2).name, allied(me, rival), time_left() > 0, me.place.at.x, base(1).at != base(2).at)
    set_team(rival, 1)
    add_team_score(2, 3)
    end_match(leader())
    print(team_score(2), outcome(me), outcome(rival))
mode("race", versus = True, time_limit = 5, teams = [{"name": "A", "colour": "blue"}, {"name": "B", "colour": "gold"}], tick = tick,
    assign = lambda player: 2, spawn = lambda player: {"at": vec(5, 0, 0)}, objectives = lambda player: [{"label": "Goal", "radius": 1e6}])
`
	r := newRig(t, script, "")
	r.SetMode(r.Mode("race"), 0)
	r.Respawn(r.Player)
	r.Join()
	r.Run(0.1)
	r.wantPrinted("race 2 B True True 5.0 True", "3 won lost")
	if got := r.ModeRules().Objectives(&r.Snapshot, 0); len(got) != 1 || got[0].Radius != maxObjectiveRadius {
		t.Errorf("the objectives are %v", got)
	}
}

func TestADeclarationThatWouldStallTheGameIsRefusedAtItsLine(t *testing.T) {
	for script, want := range map[string]string{
		`weapon("w", pellets = 1000000)`:                         "pellets must be from 1 to 100, and is 1000000",
		`weapon("w", interval = 0)`:                              "interval must be from 0.01 to 60",
		`weapon("w", spread = 4)`:                                "spread, in radians, must be",
		`weapon("w", pellets = 50, shoot = print)`:               "with shoot, must be from 1 to 20",
		`weapon("w", pellets = 50, grenade = {})`:                "at most 60 bolts or grenades a second",
		`weapon("w", grenade = {"radius": 0})`:                   "grenade: radius must be",
		`weapon("w", grenade = {"fuze": 1})`:                     `did you mean "fuse"`,
		`weapon("w", bolt_speed = 9, shoot = print)`:             "only one of",
		`attack("a", [1])`:                                       "step 1: got int",
		`attack("a", [lambda: 1])`:                               "the game calls it with 1",
		`attack("a", [{"strike": {"b": {"up": 1e6}}}])`:          "from 0 to 4",
		`enemy_kind("e", stature = 0)`:                           "stature must be from 0.5 to 2",
		`entity_class("c", print, keys = {"at": 1})`:             "other than class, at and yaw",
		`entity_class("c", print, keys = ["size"])`:              "want a dict",
		`mode("m", time_limit = -1)`:                             "time_limit: the minutes must be",
		`mode("m", columns = [{"title": "T", "value": "text"}])`: "want function",
	} {
		if _, err := loadRig(t, script); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), mainScript+":1: ") {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestABadCallSwitchesTheModOffWithItsCause(t *testing.T) {
	for line, want := range map[string]string{
		`arm(me, "shotgin")`:                          `did you mean "shotgun"`,
		`hitscan(me, vec(), vec(), 1)`:                "direction must not be zero",
		`start_attack("wal", me)`:                     `did you mean "wall"`,
		`start_attack("wall", me)`:                    "it needs an origin",
		`start_attack("wall", me, me, wind_up = 1e9)`: "wind_up",
		`launch(target = me)`:                         "needs a speed",
		`spawn_enemy("riflman", vec())`:               `did you mean "rifleman"`,
		`set_team(me, 1)`:                             "the mode solo has no teams",
		`end_match("me")`:                             "want a player, a team",

		`[start_attack("row", me, origin = vec(0, 1, -9)) for _ in range(99)]`:         "64 attacks under way",
		`[launch(toward = vec(0, 9, 0), speed = 1, width = 20) for _ in range(99)]`:    "more than 4096 entities",
		`[spawn_enemy("rifleman", vec(i % 20, 0, -5 - i // 20)) for i in range(1000)]`: "more than 256 enemies",
	} {
		r := newRig(t, inFirstTick(line), "", combatPlugins()...)
		r.Run(0.1)
		r.wantWarning(mainScript+":4: ", want)
	}
}

// The match fails the test if any plugin panics.
func TestNoEntityOrPlaceThatAScriptCanGiveBreaksAPlugin(t *testing.T) {
	for _, at := range []string{"vec(0, 1.6, 0)", "vec(1e6, 1e6, -1e6)", "vec(0, -1e6, 1)"} {
		r := newRig(t, inFirstTick(
			fmt.Sprintf(`at = %s`, at),
			`gone = spawn()`,
			`despawn(gone)`,
			`robot = spawn_enemy("rifleman", at, 1e6)`,
			`near = spawn_enemy("rifleman", vec(3, 0, -6))`,
			`everyone = [nobody, gone, match_entity(), spawn(at), spawn(at, health = 1), robot, near, me]`,
			`for a in everyone:`,
			`    hitscan(a, vec(0, 0.3, 0), vec(0, 0, -1), 1e6)`,
			`    hitscan(a, at, vec(0, -1, 0), 0)`,
			`    supply(a), enemy_status(a), team_of(a), outcome(a), team_info(255), team_score(255), base(255), respawn(a)`,
			`    for b in everyone:`,
			`        order(a, target = b, to = at, haste = -1, attacks = 65535), allied(a, b)`,
			`        start_attack("gauntlet", a, shooter = b, origin = at, damage = 0)`,
			`        launch(shooter = b, target = a, origin = at, toward = at, flight = 1, width = 1)`,
			`launch(target = me, origin = at, speed = 1)`,
			`end_match(gone)`,
		), `entity = [{class = "crate", at = [0, 0, -3]}]`, combatPlugins()...)
		r.Run(1.5)
		r.wantPrinted()
	}
}
