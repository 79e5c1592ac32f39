package states

import (
	"testing"

	"github.com/flinch-game/flinch/internal/client/archive"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/sim"
)

func (r *clipRig) replays() []archive.Entry {
	entries, err := r.folder.List(r.t.Context())
	r.must(err)
	return entries
}

func TestAReplayIsListedShownKeptClippedAndRemovedFromTheMenu(t *testing.T) {
	r := newClipRig(t, "")
	r.play(1, func() {})
	r.choose("Start screen")
	r.run(6) // Neither the start screen nor a short match leaves a file.
	r.game.playFreely()
	r.run(2)
	r.game.start()
	r.run(0.05)
	r.choose("Replays")
	r.expectText("The yard", "0:08", "SCORE", "No")
	if entries := r.replays(); len(entries) != 1 || *entries[0].Points == 0 {
		t.Fatalf("the folder holds %+v", entries)
	}

	r.choose("The yard")
	r.choose("Watch")
	r.run(6)
	if err := r.folder.Delete(r.replays()[0].Name); r.state() != "replay" || err == nil || r.Scene.Camera.Pose.At.X < 0.4 {
		t.Fatalf("in the state %s, seen from %v, deleting gives %v", r.state(), r.Scene.Camera.Pose.At, err)
	}
	r.tap("Escape")
	r.run(0)
	r.choose("Back to the replays")
	r.choose("Watch")
	r.runUntil("the replay's end", func() bool { return r.state() == "start" })
	r.choose("Keep")
	r.choose("Save best dodge")
	r.expectText("Clip saved")
	r.choose("Back")
	if entries := r.replays(); r.state() != "start" || len(entries) != 1 || !entries[0].Kept || len(r.clips()) != 1 {
		t.Fatalf("in the state %s there are %+v and %v", r.state(), entries, r.clips())
	}

	r.choose("Delete")
	r.tap("Enter")
	if len(r.replays()) != 1 {
		t.Fatal("the replay was deleted without a yes")
	}
	r.tap("Enter", "Down", "Enter")
	r.expectText("No match has been recorded")
	if len(r.replays()) != 0 {
		t.Error("the replay is still there")
	}

	r.play(1, func() {}) // The controls and the recorder are the game's again.
	r.expectText("Save best dodge")
}

func TestAnOnlineRoundGetsAFileOfItsOwn(t *testing.T) {
	p := newOnlineRig(t, server.Config{Mode: sim.Deathmatch, Goal: 1})
	bo, ada := p.join("Bo"), p.newPlayer("Ada")
	folder := archive.UserFolder()
	folder.Path = t.TempDir()
	ada.Archive = archive.NewRecorder(folder, ada.Host, ada.Warn)
	defer ada.Archive.Close()
	p.dial(ada)
	p.await("five seconds of play", ada.Archive.Saved)
	p.kill(bo, ada)
	p.await("the recording's end", func() bool { return !ada.Archive.Recording() })

	file, err := replay.Open(ada.Archive.Wait())
	p.must(err)
	defer file.Close()
	if m := file.Matches[0]; ada.state() != "won" || file.CutOff || m.Players != 2 || m.Names[bo.Player()] != "Bo" {
		t.Errorf("in the state %s, the file holds %+v", ada.state(), m)
	}
	p.await("the next round's recording", ada.Archive.Recording)
}
