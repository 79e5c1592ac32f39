package states

import (
	"testing"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/sim"
)

const question = "Are you sure?"

func TestResetAllAsksFirstWithCancelSelected(t *testing.T) {
	r := newRig(t, "")
	jump := r.Settings.Binding("jump")
	r.Settings.Rebind(jump, input.Mouse4)
	r.tap("Escape")
	r.click("Settings", "Controls")
	r.tap("Up", "Up")
	for _, cancel := range []string{"Enter", "PadA", "Escape"} {
		r.tap("Enter")
		r.expectText(question)
		r.tap(cancel)
		if jump.Keys[0] != input.Mouse4 {
			t.Fatalf("%s reset the bindings", cancel)
		}
	}
	r.tap("Enter", "Down", "Enter")
	r.expectText("Controls")
	if got := r.Prompt("jump"); got != "Space" {
		t.Errorf("after the reset, jump is %s", got)
	}
}

func TestADoubleClickDoesNotAnswerAQuestion(t *testing.T) {
	r := newRig(t, "")
	r.tap("Escape")
	answered := false
	ask := func() {
		r.game.top().(pause).Confirm("Wipe", "Everything goes.", func() { answered = true })
		r.run(0)
	}
	ask()
	r.pointAt("Wipe")
	r.run(0)
	r.tap("Escape")

	ask() // The pointer now lies where the answer appears.
	r.tap("MouseLeft")
	if answered {
		t.Fatal("a click without a move answered")
	}
	r.Devices.PointerX += 20
	r.tap("MouseLeft")
	if !answered {
		t.Error("a click after a move did not answer")
	}
}

func TestLeavingAMatchThatIsUnderWayAsksFirst(t *testing.T) {
	for _, way := range []string{"Restart", "Start screen", "Quit"} {
		r := newRig(t, "")
		match := r.Match
		left := func() bool { return r.Match != match || r.Quitting }
		for match.Now.Tick().Seconds() < minSecondsAtStake {
			r.frame(0.1)
		}
		r.tap("Escape")
		r.click(way)
		r.expectText(question)
		r.tap("Enter")
		if left() {
			t.Fatalf("%s lost the match to two presses", way)
		}
		r.tap("Enter", "Down", "Enter")
		if !left() {
			t.Errorf("%s did nothing once confirmed", way)
		}
	}
}

func TestLeavingAServerAsksIfAScoreOrOtherPlayersWouldBeLost(t *testing.T) {
	p := newOnlineRig(t, server.Config{Mode: sim.Deathmatch, Goal: 5})
	ada, bo := p.join("Ada"), p.join("Bo")
	p.kill(bo, ada)
	p.awaitText(ada, "You: 1")
	ada.tap("Escape")
	ada.click("Leave")
	ada.expectText(question, "Your score")

	bo.game.online().hosting = &HostedServer{Stop: func() {}}
	bo.tap("Escape")
	for _, way := range []string{"Stop hosting", "Quit"} {
		bo.click(way)
		bo.expectText(question, "ends for everyone")
		bo.tap("Enter")
	}
}

func TestTheControlsPageNamesKeysByTheLayout(t *testing.T) {
	r := newRig(t, "")
	r.Devices.Layout.Read(func(key input.Control) string { return map[string]string{"Q": "й"}[key.String()] })
	r.tap("Escape")
	r.click("Settings", "Controls")
	r.expectText("Й")
}
