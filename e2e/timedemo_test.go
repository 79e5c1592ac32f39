//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"strings"
	"testing"
)

type timing struct {
	FPS       float64
	P99       float64 `json:"frame_ms_p99"`
	Median    float64 `json:"frame_ms_median"`
	Worst     float64 `json:"frame_ms_max"`
	CPU       float64 `json:"cpu_ms_mean"`
	Triangles int     `json:"triangles_mean"`
	DrawCalls int     `json:"draw_calls_max"`
	Allocs    float64 `json:"allocs_per_frame"`
	Scale     float64 `json:"scale_mean"`
	Frames    int
	Hash      string
	Passes    []struct {
		Name string
		Mean float64 `json:"ms_mean"`
		Max  float64 `json:"ms_max"`
	}
}

func (m *machine) timedemo(args ...string) (result timing) {
	m.t.Helper()
	r := m.run(flinch, append([]string{"timedemo", "--size", "64x36", "--quality", "low", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(r.stdout), &result); err != nil || r.status != 0 || r.stderr != "" {
		m.t.Fatalf("%+v", r)
	}
	return result
}

func TestTheTimedemoIsOneFightWhateverTheSettings(t *testing.T) {
	m := newMachine(t)
	first := m.timedemo("plaza", "--frames", "30")
	if first.Frames != 30 || first.Scale != 1 || first.FPS <= 0 || first.P99 < 1000/first.FPS/2 || first.DrawCalls == 0 {
		t.Errorf("got %+v", first)
	}
	if first.Median <= 0 || first.Median > first.P99 || first.P99 > first.Worst || first.CPU <= 0 || first.Triangles < first.DrawCalls {
		t.Errorf("got %+v", first)
	}
	m.write(settingsFile, "[game]\ndifficulty = 'hard'\n[display]\ndynamic_resolution = 240\nrender_scale = 0.5\n")
	if again := m.timedemo("plaza", "--frames", "30"); again.Hash != first.Hash || again.Scale != 1 || again.Triangles != first.Triangles {
		t.Errorf("got %+v, and then %+v", first, again)
	}
}

func TestTheTimedemosPassesAddUpToItsFrame(t *testing.T) {
	r := newMachine(t).timedemo(yard, "--frames", "60", "--profile")
	var names []string
	var sum float64
	for _, pass := range r.Passes {
		names = append(names, pass.Name)
		sum += pass.Mean
		if pass.Max < pass.Mean {
			t.Errorf("got %+v", pass)
		}
	}
	const want = "simulation scene queue shadows targets view_model static moving sky transparent particles post canvas swap"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the passes are %s", got)
	}
	const rounding = 0.1 // ms
	if frame := 1000 / r.FPS; sum > 1.01*frame+rounding || sum < frame/2 {
		t.Errorf("the passes take %.2f ms, and a frame %.2f ms", sum, frame)
	}
}

func TestTheTimedemoRoamsAMapWithoutEnemiesAndHardlyAllocates(t *testing.T) {
	if r := newMachine(t).timedemo(yard, "--frames", "200"); r.Frames != 200 || r.Allocs > 5 {
		t.Errorf("got %+v", r)
	}
}

func TestAFightHardlyAllocatesThoughGlassBreaks(t *testing.T) {
	if r := newMachine(t).timedemo("plaza", "--frames", "300"); r.Allocs > 5 {
		t.Errorf("got %+v", r)
	}
}

func TestTheTimedemoStartsAgainWhenItsFightIsOver(t *testing.T) {
	m := newMachine(t)
	m.write("duel.toml", `box = [{at = [0, -1, 0], size = [30, 1, 30]}]
entity = [{class = "player", at = [0, 0, 0]}, {class = "rusher", at = [0, 0, -6], yaw = 180}]`)
	if r := m.run(flinch, "shot", m.path("duel.toml"), "--ticks", "400", "--out", m.path("late.png")); r.status != 1 {
		t.Fatalf("the fight is not over in time: %+v", r)
	}
	if r := m.timedemo(m.path("duel.toml"), "--frames", "400"); r.Frames != 400 {
		t.Errorf("got %+v", r)
	}
}

// Only the first picture of a series is exactly a single shot, since the renderer carries work over from frame to frame.
func TestAShotOfAFightIsTheSameAloneAndAsTheFirstOfASeries(t *testing.T) {
	m := newMachine(t)
	m.shoot("plaza", "--quality", "low", "--ticks", "210") // by when shards are falling
	m.run(flinch, "shot", "plaza", "--size", "200x200", "--quality", "low", "--ticks", "210", "--frames", "2", "--every", "2", "--out", m.path("a.png"))
	if m.read("shot.png") != m.read("a-0001.png") || m.read("a-0001.png") == m.read("a-0002.png") {
		t.Error("the picture does not follow from the ticks")
	}
}

func TestAFightAtHighQualityKeepsToItsDrawCalls(t *testing.T) {
	const maxDrawCalls = 150
	if r := newMachine(t).timedemo("plaza", "--quality", "high", "--frames", "10"); r.DrawCalls == 0 || r.DrawCalls > maxDrawCalls {
		t.Errorf("got %+v", r)
	}
}
