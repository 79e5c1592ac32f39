package scripts

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

const leap = `
action("leap", label = "Leap", keys = ["G"])
event("leap", player = nobody, word = "up")
component("tally", leaps = 0, heights = [0.0] * 2)

def leap(player, input):
    if input.pressed("leap") and player.body.grounded:
        player.health.now -= 10
        player.body.velocity += vec(0, 11, 0)
        player.body.grounded = False
        emit("leap", player = player)

def count(event):
    tally = add(event.player, "tally")
    tally.leaps += 1
    tally.heights[1] = 0.1 + random(0, 0)
    after(0.5, report, event.player)

def report(player):
    print(player.tally, player.place.at.y > 2, player.health.now)

controller(leap)
on("leap", count)
`

func TestAScriptActsOnInputKeepsStateAndHearsItsOwnEvents(t *testing.T) {
	r := newRig(t, leap, "")
	r.Run(0.1)
	r.Hold("mod_test_leap", 0.6)
	r.wantPrinted("(leaps = 1, heights = [0.0, 0.1]) True 90.0")
}

func TestAScriptIsDeterministicSurvivesARestoreAndReplicates(t *testing.T) {
	list := func() []plugins.Plugin {
		r, err := loadRig(t, leap)
		if err != nil {
			t.Fatal(err)
		}
		return []plugins.Plugin{r.plugin}
	}
	plugintest.Check(t, "", list, func(m *plugintest.Match) {
		m.Run(0.1)
		m.Hold("mod_test_leap", 0.6)
		if heard := plugintest.Events[sim.AnyEvent](m); len(heard) != 1 || heard[0].Name != "test.leap" {
			t.Errorf("the events are %v", heard)
		}
	})
}

func TestQueriesTracesAndTimersSeeTheMatch(t *testing.T) {
	r := newRig(t, `
component("mine", armed = True)
def begin():
    if now() == 1:
        for z in (-2, -9):
            add(spawn(at = vec(0, 0, z), health = 30), "mine")
        despawn(after(0.1, never))
        after(0.1, look)
def never():
    print("never")
def look():
    me = players()[0]
    near = entities("mine", "health", near = me.place.at, radius = 5)
    shot = trace(eye(me), eye(me) + heading(me.place.yaw) * 20, shooter = me)
    print(len(entities("mine")), near == [shot.entity], shot.head, nobody.mine, bool(nobody))
    hurt(shot.entity, 30, by = me)
def killed(kill):
    print(kill.by == players()[0], kill.target.mine.armed, kill.origin == eye(kill.by))
on_tick(begin)
on("kill", killed)
every(0.5, lambda: print(now()))
`, "")
	r.Run(1)
	r.wantPrinted("2 True True None False", "True True True", "30", "60")
}

func TestFiltersModifiersAndOptionsChangeTheRules(t *testing.T) {
	r := newRig(t, `
armour = option("armour", 5, min = 0, max = 50)
def slow(entity, factors):
    factors.speed = 0.5
modifier("slow", slow)
damage_filter("armour", scale = lambda hit: 2 if hit.head else None, add = lambda hit: -armour())
`, "")
	r.SetOption("test.armour", "10")
	r.Hurt(sim.Hit{Target: r.Player, Damage: 20})
	r.Hurt(sim.Hit{Target: r.Player, Damage: 20, Head: true})
	if health, speed := sim.Healths.Get(r, r.Player).Now, r.Factors(r.Player).Speed; health != 70 || speed != 0.5 {
		t.Errorf("the health is %g, and the factor of speed %g", health, speed)
	}
	r.wantPrinted()
}

func TestAMistakeWhileLoadingIsNamedWithItsLine(t *testing.T) {
	for script, want := range map[string]string{
		`component("health")`:                     "would hide",
		`component("Tally")`:                      "lower-case",
		`component("a", name = "Ada")`:            "cannot hold text",
		`component("a", xs = [0] * 200)`:          "more than 1024 bytes",
		`def on_tick(): pass`:                     "and then write on_tick(NAME)",
		`on_tick(print())`:                        "without ( ) after it",
		`component("a", xs = [1, 1.5])`:           "a default with a point",
		`component("a", xs = [0, 0.5])`:           "want whole number",
		`action("a", kays = [])`:                  `did you mean "keys"`,
		`action()`:                                "name is missing",
		`on_tick(lambda event: 0)`:                "has 1 parameters, but the game calls it with 0",
		`spawn()`:                                 "needs a match",
		`nobody.place`:                            "needs a match",
		`vec(1e30, 0, 0)`:                         "limit of a million",
		`option("a", [])`:                         "the default must be",
		`[event("e%d" % i) for i in range(2000)]`: "1024 things at most",
	} {
		if _, err := loadRig(t, "\n"+script); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), mainScript+":2") {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestAFailureSwitchesTheModOffByNameAndTheMatchGoesOn(t *testing.T) {
	for body, want := range map[string]string{
		`while True: pass`:              "steps",
		`me.helth`:                      `did you mean "health"`,
		`me.health.nov = 1`:             `did you mean "now"`,
		`me.health.now = float("nan")`:  "not a finite number",
		`me.body.velocity.y = 1`:        "assign a new one",
		`me.player.team = 1`:            "only its mod's components",
		`remove(me, "place")`:           "not this mod's",
		`despawn(me)`:                   "cannot be despawned",
		`emit("kill")`:                  "not this mod's event",
		`seen.append(1)`:                "frozen",
		`after(1, lambda: 0)`:           "defined with def",
		`on_tick(tick)`:                 "belongs at the top level",
		`for _ in range(1000): spawn()`: "more than 4096 entities",
		`for i in range(99): spawn(vec(i, 0, 9), 0, 10)`: "more than 256 enemies and bodies",
		`emit("again")`: "main.star",
	} {
		r := newRig(t, "seen = []\ndef tick():\n    me = players()[0]\n    "+body+"\non_tick(tick)\nevent('again')\non('again', lambda e: emit('again'))", "")
		r.Input.Forward = sim.AxisOf(1)
		r.Run(0.5)
		r.wantWarning("mod test is switched off", mainScript+":", want)
		if at := sim.Places.Get(r, r.Player).At; at.Z > -1 || sim.Places.Count(r) != 2 {
			t.Errorf("%s: the player is at %v, among %d places", body, at, sim.Places.Count(r))
		}
	}
}

func TestAFunctionThatOnlyLooksCannotChangeTheMatch(t *testing.T) {
	r := newRig(t, "def look():\n    players()[0].health.now = 1\non_frame(look)\nevery(0.5, lambda: print('on'))", "")
	r.Show()
	r.Run(0.5)
	r.wantWarning("no longer shows anything", "would change the match")
	r.wantPrinted("on")
}

func TestAClientLearnsTheTickAtWhichAModWasSwitchedOff(t *testing.T) {
	script := "def tick():\n    while now() == 40: pass\non_tick(tick)"
	r := newRig(t, script, "")
	client := r.Connect()
	r.Run(1)
	r.wantWarning("mod test is switched off")
	statuses := 0
	for _, c := range r.rules.Components() {
		if c.Name() == "test.script-status" && c.Get(client, client.MatchEntity()).Interface() == (status{Since: 40}) {
			statuses++
		}
	}
	if statuses != 1 {
		t.Error("the client has no such status")
	}
}

func TestSavingSwapsFunctionsKeepsStateAndKeepsTheLastGoodVersion(t *testing.T) {
	const head = "component('count', n = 0)\ndef tick():\n    count = add(match_entity(), 'count')\n    count.n += 1\n    "
	version := func(line string) string { return head + line + "\non_tick(tick)" }
	r := newRig(t, version("print('first', count.n)"), "")
	r.Run(0)
	if err := r.save(version("print('second', count.n)")); err != nil {
		t.Fatal(err)
	}
	r.Run(0)
	for script, want := range map[string]string{version("print("): mainScript, version("pass") + "\non('kil', print)": `did you mean "kill"`} {
		if err := r.save(script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := r.save(version("pass") + "\nevent('new')"); !errors.Is(err, plugins.ErrRestart) {
		t.Errorf("a new event gives %v", err)
	}
	if err := r.save(version("1 // 0")); err != nil {
		t.Fatal(err)
	}
	r.Run(0)
	r.wantWarning("goes back to its last good version", mainScript+":5")
	r.Run(0)
	r.wantPrinted("first 1", "second 2", "second 4")
}

func TestSavingRevivesAModThatWasSwitchedOff(t *testing.T) {
	r := newRig(t, "on_tick(lambda: 1 // 0)", "")
	r.Run(0.1)
	r.wantWarning("division by zero")
	if err := r.save("every(0.5, lambda: print('back'))"); err != nil {
		t.Fatal(err)
	}
	r.Run(0.5)
	r.wantPrinted("back")
}

// BenchmarkATickThatUpdates200Entities should stay under a tenth of a tick, which is 1.67 ms.
func BenchmarkATickThatUpdates200Entities(b *testing.B) {
	r := newRig(b, `
component("orbit", angle = 0.0, radius = 5.0, centre = vec())
def tick():
    if now() == 1:
        for i in range(200):
            add(spawn(at = vec()), "orbit", angle = i * 0.1, centre = vec(i, 1, 0))
    for e in entities("orbit", "place"):
        orbit = e.orbit
        orbit.angle += 0.02
        e.place.at = orbit.centre + vec(math.cos(orbit.angle), 0, math.sin(orbit.angle)) * orbit.radius
        if e.place.at.x > 100:
            e.place.yaw = orbit.angle
on_tick(tick)
`, "")
	for b.Loop() {
		r.Step()
	}
	r.wantPrinted()
	for _, place := range sim.Places.All(r) {
		if place.At.Y == 1 && place.At.Dist(geom.V(0, 1, 0)) > 0 {
			return
		}
	}
	b.Error("nothing has moved")
}

func TestNothingRunsInAMatchWithoutPlayers(t *testing.T) {
	r := newRig(t, "on_tick(lambda: players()[0])\non_frame(lambda: players()[0])", "")
	r.Show()
	r.Despawn(r.Player)
	r.Step()
	r.plugin.Draw(&plugins.Frame{Now: &r.Snapshot, Before: &r.Snapshot})
	r.wantPrinted()
}

func TestTheCallsOfOneFrameShareABudget(t *testing.T) {
	r := newRig(t, `
event("ping")
on_tick(lambda: [emit("ping") for _ in range(100)])
on_seen("ping", lambda event: [i for i in range(10000)])
`, "")
	r.Show()
	r.Run(0.1)
	r.wantWarning("no longer shows anything", mainScript+":4")
}

func TestRoundAndSumWorkAsInPython(t *testing.T) {
	r := newRig(t, `
print(round(2.5), round(-3.5), round(7), round(2.675, 2), round(1.96, ndigits = 1), round(1e300, 2))
print(sum([]), sum(range(5)), sum([1, 0.5]), sum([vec(0, 1), vec(0, 2)], vec()).y)`, "")
	r.wantPrinted("2 -4 7 2.67 2.0 1e+300", "0 10 1.5 3.0")
}

func TestTwoModsCanHaveActionsOfOneName(t *testing.T) {
	const script = `action("dash")
controller(lambda player, input: print("dash") if input.pressed("dash") else None)`
	other, err := Plugin().FromMod(plugins.Mod{
		Name: "other-mod", Files: fstest.MapFS{mainScript: {Data: []byte(script)}},
		Warn: func(err error) { t.Error(err) }, Print: func(string) { t.Error("the other mod's action was pressed") },
	})
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(t, script, "", *other)
	if got := other.Actions[0].Name; got != "mod_other_mod_dash" {
		t.Errorf("the other mod's action is named %q", got)
	}
	r.Input = sim.Command{Buttons: r.Button("mod_test_dash")}
	r.Run(0.1)
	r.wantPrinted("dash")
}

func TestAMisnamedScriptIsReported(t *testing.T) {
	for file, want := range map[string]int{"scripts/gun.star.txt": 1, "scripts/main.py": 1, "scripts/build.py": 0, "scripts/main.star": 0} {
		warnings := 0
		_, err := Plugin().FromMod(plugins.Mod{Name: "test", Files: fstest.MapFS{file: {}}, Warn: func(error) { warnings++ }})
		if err != nil || warnings != want {
			t.Errorf("%s gives %d warnings and the error %v, want %d and none", file, warnings, err, want)
		}
	}
}
