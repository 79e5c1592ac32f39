//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func readGIF(t *testing.T, name string) *gif.GIF {
	t.Helper()
	file, err := os.Open(name)
	must(t, err)
	defer file.Close()
	animation, err := gif.DecodeAll(file)
	must(t, err)
	return animation
}

func TestTheBestDodgeIsSavedAfterDyingWithTheBlurredCameraOnlyIfAsked(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "[plugins.headtrack]\nsource = 'webcam'\noffer_calibration = false\n")
	m.plugStripedWebcam()
	g := m.playIn("testdata/ambush.toml", "--seed", "1", "--difficulty", "hard")
	for dodges := 0; dodges == 0; {
		g.await(happens("launch"))
		m.xdotool("keydown", "e")
		if g.await(condition{"a dodge or a hit", func(e event) bool { return e.Event == "dodge" || e.Event == "hit" }}).Event == "dodge" {
			dodges++
		}
		m.xdotool("keyup", "e")
	}
	g.await(state("dead"))

	for _, asked := range []bool{false, true} {
		if _, err := exec.LookPath("ffmpeg"); asked && err == nil {
			m.xdotool("key", "Down") // past "Save an MP4"
		}
		m.xdotool("key", "Down", "Return")
		saved := g.await(happens("clip"))
		var clip struct{ Out string }
		must(t, json.Unmarshal([]byte(saved.line), &clip))
		frames := readGIF(t, clip.Out).Image
		if pixels, light := stripes(frames[len(frames)/2]); (pixels > 2000) != asked || pixels > 0 && !asked || light > 0 {
			t.Errorf("asked: %t, the clip has %d of the camera's pixels, %d of them unblurred", asked, pixels, light)
		}
	}
	g.stop()

	replays, err := filepath.Glob(m.path("data/flinch/replays/*.replay"))
	if err != nil || len(replays) != 1 {
		t.Fatal("the match was recorded as", replays, err)
	}
	r := m.run(flinch, "clip", replays[0], "--out", m.path("dodge.gif"), "--size", "160x90", "--json")
	var said struct {
		Frames  int
		Seconds float64
	}
	if err := json.Unmarshal([]byte(r.stdout), &said); err != nil {
		t.Fatalf("%v: %+v", err, r)
	}
	if animation := readGIF(t, m.path("dodge.gif")); len(animation.Image) != said.Frames || said.Seconds != float64(said.Frames*animation.Delay[0])/100 {
		t.Errorf("it said %+v of a GIF with %d frames", said, len(animation.Image))
	}
}
