package scripts

import (
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/sim"
)

const commands = `
def set_health(call):
    call.player.health.now = int(call.args[0])
    print("Health:", call.player.health.now)

def spin(call):
    while True: pass

command("health", set_health, args = "POINTS", about = "sets your health", cheat = True, complete = ["25", "50"])
command("sneak", set_health, args = "POINTS")
command("echo2", lambda call: print(" ".join(call.args), call.aim.hit), args = "WORD...")
command("spin", spin)
`

func TestACommandPrintsToTheConsoleAndACheatChangesTheMatch(t *testing.T) {
	r := newRig(t, commands, "")
	r.Input.Pitch = -1
	if out, err := r.Console("health 40; echo2 a b"); err != nil || out != "Health: 40.0\na b True\n" || sim.Healths.Get(r, r.Player).Now != 40 {
		t.Errorf("got %q and %v", out, err)
	}
	if offered := r.Complete("health "); !slices.Equal(offered, []string{"25", "50"}) || r.Complete("health 25 ") != nil {
		t.Errorf("Tab offers %q", offered)
	}
	r.wantPrinted()
}

func TestACommandsErrorIsShownAndTheModGoesOn(t *testing.T) {
	r := newRig(t, commands+"on_tick(lambda: print('tick'))", "")
	for line, want := range map[string]string{"health lots": "scripts/main.star:3", "sneak 1": "would change the match", "spin": "steps"} {
		if _, err := r.Console(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
		r.Run(0)
		r.wantPrinted("tick")
	}
}
