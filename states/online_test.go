package states

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/pilot"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

func TestTheDeadLearnWhoDidItAndComeBackFacingTheNewWay(t *testing.T) {
	p := newOnlineRig(t, server.Config{Mode: sim.Deathmatch, Goal: 5})
	ada, bo := p.join("Ada"), p.join("Bo")
	facesAda := func() {
		t.Helper()
		p.pass(0.5)
		at := sim.Places.Get(p.World(), bo.Player())
		yaw, _ := sim.Places.Get(p.World(), ada.Player()).At.Sub(at.At).Angles()
		if own := sim.Places.Get(bo.Online.Now, bo.Player()).Yaw; geom.Abs(geom.WrapAngle(yaw-own)) > 0.02 {
			t.Fatalf("Bo faces %v, and Ada is at %v", own, yaw)
		}
		p.await("the server to agree", func() bool { return geom.Abs(geom.WrapAngle(yaw-at.Yaw)) < 0.02 })
	}
	facesAda()
	bo.Turn(2, 0)
	p.kill(bo, ada)
	p.awaitText(bo, "Ada got you")
	bo.expectText("Back in")
	if bo.state() != "dead" {
		t.Errorf("the state is %s", bo.state())
	}
	p.awaitText(ada, "You got Bo")
	p.awaitText(ada, "You: 1   ·   Bo: 0   ·   first to 5")
	p.await("a respawn", func() bool { return bo.state() == "play" })
	facesAda()
}

func TestAnEliminatedPlayerIsNotPromisedARespawn(t *testing.T) {
	lastOneStanding := plugins.Plugin{Name: "last", Simulate: func(r *sim.Rules) error {
		isOut := func(s *sim.Snapshot, player sim.Entity) bool { return sim.Players.Get(s, player).Score.Deaths > 0 }
		r.AddMode(sim.ModeRules{Name: "last", Versus: true, Eliminated: isOut})
		return nil
	}}
	p := newOnlineRigOn(t, server.Config{Mode: sim.Deathmatch + 1}, smallGround, lastOneStanding)
	ada, bo := p.join("Ada", lastOneStanding), p.join("Bo", lastOneStanding)
	p.kill(bo, ada)
	p.awaitText(bo, "You are out")
}

func TestARoundEndsWithItsResultAndTheNextBeginsEvenUnderTheMenu(t *testing.T) {
	p := newOnlineRig(t, server.Config{Mode: sim.Deathmatch, Goal: 1})
	ada, bo := p.join("Ada"), p.join("Bo")
	p.kill(bo, ada)
	p.awaitText(ada, "You win")
	p.await("the result", func() bool { return bo.state() == "won" })
	bo.tap("Escape")
	round := bo.Online.Round.Number
	p.await("another round", func() bool { return bo.Online.Round.Number != round && bo.Player() != 0 && ada.state() == "play" })
	bo.click("Resume")
	if bo.state() != "play" {
		t.Errorf("the state is %s", bo.state())
	}
}

type overlay struct{}

func (overlay) Name() string       { return "overlay" }
func (overlay) Update(float32)     {}
func (overlay) Draw(*scene.Canvas) {}

func TestNothingPausesAServersMatchAndNothingSteersFromAMenu(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	var names map[sim.Entity]string
	r := p.join("Ada", plugins.Plugin{Name: "reader", Draw: func(f *plugins.Frame) { names = f.Names }})
	for state, open := range map[string]func(){
		"menu": func() { r.Devices.Focused = false }, "chat": func() { r.tap("T") }, "overlay": func() { r.game.Push(overlay{}) },
	} {
		open()
		r.set("W", 1)
		tick := r.Now().Tick()
		at := sim.Places.Get(r.Now(), r.Player()).At
		p.await("ticks under "+state, func() bool { return r.Now().Tick() > tick+60 })
		if r.state() != state || sim.Places.Get(r.Now(), r.Player()).At.Dist(at) > 1 {
			t.Errorf("the player is in %s, not %s, or has moved", r.state(), state)
		}
		r.set("W", 0)
		r.Devices.Focused = true
		r.game.Pop()
	}
	if names[r.Player()] != "Ada" {
		t.Errorf("the plugins know of %v", names)
	}
}

func TestChatIsTypedOrPickedAndIsWrappedAndFades(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	ada, bo := p.join("Ada"), p.join("Bo")
	ada.tap("T")
	ada.enter("mistake\x15héllo\x1b 世界!!\b " + strings.Repeat("W", 500))
	p.awaitText(bo, "héllo 世界!")
	for _, mark := range bo.Scene.Canvas.Marks {
		if strings.Contains(mark.Text, "WWW") && mark.Style.Width(mark.Text) > feedWidth {
			t.Errorf("%q is not wrapped", mark.Text)
		}
	}
	bo.tap("PadStart", "PadDown", "PadDown", "PadA", "PadDown", "PadA")
	p.awaitText(ada, "Good shot!")
	p.await("fading", func() bool { _, shown := ada.find("Good shot!"); return !shown })
	ada.tap("Enter")
	ada.expectText("Good shot!")
	if bo.state() != "play" {
		t.Errorf("after a phrase, the state is %s", bo.state())
	}
}

func TestWhoeverTypesStillSeesTheirHealthAndTheirDeath(t *testing.T) {
	p := newOnlineRig(t, server.Config{Mode: sim.Deathmatch})
	ada, bo := p.join("Ada"), p.join("Bo")
	ada.tap("T")
	ada.expectText("Enter sends", "HEALTH")
	p.kill(ada, bo)
	p.awaitText(ada, "Bo got you")
	ada.expectText("Enter sends")
}

func TestASpectatorFliesFollowsAndCanPlayAgain(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	ada, bo := p.join("Ada"), p.join("Bo")
	bo.tap("Escape")
	bo.click("Spectate")
	p.awaitText(bo, "Spectating")
	bo.set("Space", 1)
	p.await("flight", func() bool { return bo.Scene.Camera.Pose.At.Y > 5 })
	bo.set("Space", 0)
	bo.tap("MouseLeft")
	bo.expectText("Following Ada")
	bo.tap("MouseRight")
	if eye := sim.Figures.Get(p.World(), ada.Player()).Eye(); bo.Spectator.CameraMode != pilot.Eyes || bo.Scene.Camera.Pose.At.Dist(eye) > 0.1 {
		t.Errorf("the camera is at %v, and Ada's eye at %v", bo.Scene.Camera.Pose.At, eye)
	}
	ada.tap("Escape")
	ada.click("Leave")
	p.awaitText(bo, "Spectating")
	bo.tap("Escape")
	bo.click("Play")
	p.awaitText(bo, "HEALTH")
}

func TestAPlayerWhoLeavesIsStillNamedInWhatIsAnnouncedOfThem(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	ada, bo := p.join("Ada"), p.join("Bo")
	player := ada.Player()
	ada.tap("Escape")
	ada.click("Leave")
	p.await("Bo to know", func() bool { return len(bo.Online.Members) == 1 })
	p.pass(0.2)
	if name := bo.Online.Name(player); name != "Ada" {
		t.Errorf("the name is %q", name)
	}
}

func TestANoticeKeepsClearOfASpectatorsCaption(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	ada := p.join("Ada")
	ada.tap("Escape")
	ada.click("Spectate")
	p.awaitText(ada, "Spectating")
	ada.Notify("Take note")
	p.awaitText(ada, "Take note")
	notice, _ := ada.find("Take note")
	if caption, _ := ada.find("Spectating"); notice.Y > caption.Y-30 {
		t.Errorf("the notice is at %v, and the caption at %v", notice, caption)
	}
}

func TestASilentServerIsAnnouncedAndALostOneExplained(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	r := p.join("Ada")
	r.Settings.Ping = true
	p.awaitText(r, "Loss")
	p.frozen = true
	p.Close()
	p.awaitText(r, "The server has stopped")
	r.run(1)
	r.click("OK", "Play")
	if r.state() != "play" || r.Online != nil {
		t.Errorf("the state is %s", r.state())
	}

	p = newOnlineRig(t, server.Config{})
	r = p.join("Ada")
	p.frozen = true
	p.awaitText(r, "Connection interrupted")
}

func TestALostServerCanBeJoinedAgainAsTheSamePlayer(t *testing.T) {
	p := newOnlineRig(t, server.Config{Password: "sesame"})
	r := p.newPlayer("Ada")
	p.dial(r)
	p.awaitText(r, "This server has a password")
	r.enter("sesame")
	p.awaitText(r, "HEALTH")
	r.Online.Close()
	p.awaitText(r, "Disconnected")
	r.click("Join again")
	p.awaitText(r, "HEALTH")
}

func TestAFullServersScoresFitTheScreenAndShowThePlayer(t *testing.T) {
	var members []protocol.Member
	for i := range 256 {
		members = append(members, protocol.Member{Seat: i, Name: fmt.Sprint("bot", i, strings.Repeat("W", 14)), Player: uint64(i + 1), Columns: [sim.MaxColumns]int32{int32(i)}})
	}
	r := newModdedRig(t, smallGround, nil)
	s := &scoreboard{}
	s.update(members, 7, r.Now())
	s.draw(&r.Scene.Canvas, "Yard", "")
	r.expectText("bot255", "bot7W", "249", "256 PLAYING")
	for _, mark := range r.Scene.Canvas.Marks {
		if mark.Corners[0].Y > r.Scene.Canvas.H {
			t.Errorf("%q is off the screen", mark.Text)
		}
	}

	list := r.game.newScreen("menu")
	list.Show(s.page(""))
	r.game.Push(list)
	r.run(0)
	r.expectText("249   bot7W")
	s.update(members[:1], 7, r.Now())
	r.run(0)
	r.expectText("1   bot0W")
}
