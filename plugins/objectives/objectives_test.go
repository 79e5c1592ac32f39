package objectives

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// game is a match in a mode whose status and objectives the test sets. The player is on the first team.
type game struct {
	*plugintest.Match
	t          testing.TB
	screen     *plugintest.Screen
	status     string
	minutes    int
	objectives []sim.Objective
	adjust     func(*plugins.Frame) // before each frame is drawn
	frame      plugins.Frame        // the last
	draw       func(*plugins.Frame)
}

func newGame(t testing.TB, mapTOML string, teamNames ...string) *game {
	plugin := Plugin()
	g := &game{t: t, adjust: func(*plugins.Frame) {}, draw: plugin.Draw}
	plugin.Draw = func(f *plugins.Frame) {
		g.frame = *f
		g.adjust(&g.frame)
		g.draw(&g.frame)
	}
	mode := sim.ModeRules{
		Name: "race", Title: "The race", About: "Get there first.", Versus: true,
		TimeLimit:  func(sim.State) int { return g.minutes },
		Status:     func(*sim.Snapshot, sim.Entity) string { return g.status },
		Objectives: func(*sim.Snapshot, sim.Entity) []sim.Objective { return g.objectives },
	}
	for i, name := range teamNames {
		mode.Teams = append(mode.Teams, sim.TeamInfo{Name: name, Colour: colour.Blue.Mix(colour.Gold, float32(i)/7)})
	}
	g.Match = plugintest.New(t, mapTOML, plugin, plugins.Plugin{Name: "race", Simulate: func(r *sim.Rules) error {
		r.AddMode(mode)
		return nil
	}})
	g.screen = g.Show()
	return g
}

func (g *game) begin() *game {
	g.SetMode(g.Mode("race"), 60)
	g.Run(0)
	return g
}

func (g *game) shows(text string) bool {
	return slices.ContainsFunc(g.screen.Texts(), func(shown string) bool { return strings.Contains(shown, text) })
}

func (g *game) expect(texts ...string) {
	g.t.Helper()
	for _, text := range texts {
		if !g.shows(text) {
			g.t.Fatalf("the screen lacks %q, and has %q", text, g.screen.Texts())
		}
	}
}

func (g *game) boundsOf(text string) scene.Rect {
	g.t.Helper()
	g.expect(text)
	marks := g.screen.Scene.Canvas.Marks
	return marks[slices.IndexFunc(marks, func(m scene.Mark) bool { return strings.Contains(m.Text, text) })].Bounds()
}

func TestTheHeaderHasTheScoresTheGoalAndTheStatusWithThePlayersTeamFirst(t *testing.T) {
	g := newGame(t, "", "Blue", "Gold").begin()
	g.status = "Run"
	g.AddTeamScore(1, 17)
	g.AddTeamScore(2, 42)
	sim.Players.Get(g, g.Player).Team = 2
	g.Run(0)
	g.expect("Run")
	var last float32
	for _, text := range []string{"YOU", "GOLD", "42", "to 60", "BLUE", "17"} {
		if x := g.boundsOf(text).X; x < last {
			t.Errorf("%q is out of order", text)
		} else {
			last = x
		}
	}
}

func TestASpectatorAndTheDeadSeeTheScoresButAMenuHidesThem(t *testing.T) {
	g := newGame(t, "", "Blue", "Gold")
	g.objectives = []sim.Objective{{Label: "Flag", At: geom.V(0, 0, -20)}}
	g.adjust = func(f *plugins.Frame) { f.Player, f.Playing, f.Watched = 0, false, true }
	g.begin().expect("BLUE", "GOLD", "Flag  20 m")
	if g.shows("YOU") || g.shows("Your team") || len(g.screen.Notices) > 0 {
		t.Errorf("a spectator is addressed as a player: %q", g.screen.Texts())
	}
	g.adjust = func(f *plugins.Frame) { f.Playing = false }
	g.Run(0)
	if texts := g.screen.Texts(); len(texts) > 0 {
		t.Errorf("%q is under a menu", texts)
	}
	g.Hurt(sim.Hit{Target: g.Player, Damage: 1000})
	g.Run(0)
	g.expect("YOU", "BLUE")
}

func TestAPlayerIsToldTheModeOnEnteringAndOnChangingTeamsButNotOnEachSpawn(t *testing.T) {
	g := newGame(t, "", "Blue", "Gold").begin()
	g.expect("Your team is Blue")
	g.Run(bannerLife + 0.1)
	g.Respawn(g.Player)
	g.Run(0.1)
	if g.shows("Your team") {
		t.Error("they were told again")
	}
	sim.Players.Get(g, g.Player).Team = 2
	g.Run(0)
	g.expect("Your team is Gold")
	if want := []string{"Get there first.", "Get there first."}; !slices.Equal(g.screen.Notices, want) {
		t.Errorf("the notices are %q", g.screen.Notices)
	}
	newGame(t, "").begin().expect("The race")
}

func TestAnAnnouncementNamesItsPlayerAsText(t *testing.T) {
	g := newGame(t, "").begin()
	g.Run(bannerLife)
	g.adjust = func(f *plugins.Frame) { f.Names = map[sim.Entity]string{g.Player: "%d {player}"} }
	g.Emit(sim.Announcement{Text: "{player}\nscores\x1b", Player: g.Player})
	g.Emit(sim.Announcement{Text: "{player} left", Player: g.Spawn()})
	g.Run(0.1)
	g.expect("%d {player} scores")
	g.Run(minBannerLife)
	g.expect("Someone left")
}

func TestAFloodOfAnnouncementsEndsSoonWithTheLatest(t *testing.T) {
	g := newGame(t, "").begin()
	for i := range 1000 {
		g.Emit(sim.Announcement{Text: fmt.Sprint("Lap ", i)})
	}
	g.Run(maxWaiting*minBannerLife + 0.5)
	g.expect("Lap 999")
	g.Run(bannerLife)
	if g.shows("Lap") {
		t.Error("the flood goes on")
	}
}

func TestLongTextsAndEightTeamsStayBetweenTheCornersAndAboveTheCrosshairsMessage(t *testing.T) {
	const messageTop = 150 // canvas units
	long := strings.Repeat("Wide words ", 500)
	names := slices.Repeat([]string{long}, 8)
	names[6] = "Ox"
	g := newGame(t, "", names...).begin()
	g.status = long
	g.AddTeamScore(7, 59)
	g.AddTeamScore(1, -1_000_000)
	g.Emit(sim.Announcement{Text: long})
	g.Run(2)
	g.expect("YOU", "OX", "59", "…")
	c := &g.screen.Scene.Canvas
	var texts []scene.Rect
	for _, mark := range c.Marks {
		box := mark.Bounds()
		if box.X < cornerRoom-10 || box.X+box.W > c.W-cornerRoom+10 || box.Y < 0 || box.Y+box.H > messageTop {
			t.Errorf("%q fills %v", mark.Text, box)
		}
		if mark.Text != "" {
			if slices.ContainsFunc(texts, func(r scene.Rect) bool { return overlap(r, box) }) {
				t.Errorf("%q crosses another text", mark.Text)
			}
			texts = append(texts, box)
		}
	}
}

func overlap(a, b scene.Rect) bool {
	return a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H
}

func TestMarkersStayOnTheScreenOnTheRightSideAndApartWhereverThePlayerLooks(t *testing.T) {
	g := newGame(t, "", "Blue", "Gold").begin()
	g.objectives = []sim.Objective{{Label: "Flag", At: geom.V(0, 0, -20)}, {Label: "Base", At: geom.V(0, 0, -30), Radius: 3}}
	c := &g.screen.Scene.Canvas
	for degrees := -175; degrees < 180; degrees += 10 {
		for _, pitch := range []float32{-1.4, 0, 1.4} {
			g.Input.Yaw = float32(degrees) * geom.Degree
			g.Input.Pitch = pitch
			g.Run(0)
			flag, base := g.boundsOf("Flag  20 m"), g.boundsOf("Base  30 m")
			for _, box := range []scene.Rect{flag, base} {
				onScreen := box.X >= 0 && box.X+box.W <= c.W && box.Y > 80 && box.Y+box.H < c.H-80
				if isRight := box.X+box.W/2 > c.W/2; !onScreen || isRight != (degrees > 0) || overlap(flag, base) {
					t.Fatalf("at yaw %d and pitch %v, the markers are at %v and %v", degrees, pitch, flag, base)
				}
			}
		}
	}
}

func TestAZoneFollowsAStepUnderARoofAndTakesItsHoldersColour(t *testing.T) {
	const stepAndRoof = "box = [{at = [10, 0, 0], size = [16, 0.6, 20]}, {at = [0, 2.2, 0], size = [20, 0.2, 20]}]"
	g := newGame(t, stepAndRoof, "Blue", "Gold").begin()
	for team, tint := range []colour.RGBA{colour.Mint, colour.Blue} {
		g.objectives = []sim.Objective{{Label: "Hill", Radius: 5, Team: sim.Team(team)}}
		g.Run(0)
		for _, v := range g.screen.Scene.Meshes.Get(g.screen.Scene.Objects[0].Mesh).Vertices {
			ground := float32(0)
			if v.At.X > 2 {
				ground = 0.6
			}
			if v.Colour != tint || v.V == 0 && geom.Abs(v.At.X-2) > segmentLength && geom.Abs(v.At.Y-ground-groundLift) > 0.01 {
				t.Fatalf("a vertex is %+v", v)
			}
		}
	}
	if g.shows("Hill") {
		t.Error("the zone in which the player stands is marked")
	}
}

func TestAPointHasABeamAndObjectivesThatCannotBeDrawnAreLeftOut(t *testing.T) {
	g := newGame(t, "").begin()
	nan := float32(math.NaN())
	g.objectives = append([]sim.Objective{{At: geom.V(nan, 0, 0)}, {Radius: nan}}, slices.Repeat([]sim.Objective{{At: geom.V(0, 0, -9)}}, 99)...)
	g.Run(0)
	if s := g.screen.Scene; len(s.Objects) != maxObjectives || len(s.Glows) == 0 || s.Objects[0].Pose.At != geom.V(0, 0, -9) {
		t.Errorf("there are %d objects and %d glows", len(s.Objects), len(s.Glows))
	}
}

func (g *game) redraw() {
	g.frame.Fresh = false
	g.screen.Scene.Begin(960, 600)
	g.draw(&g.frame)
}

func TestAFrameAllocatesNothingAndPlayingAloneAddsNothingToTheScene(t *testing.T) {
	g := newGame(t, "", "Blue", "Gold")
	g.status = "Run"
	g.objectives = []sim.Objective{{Label: "Hill", At: geom.V(0, 0, -20), Radius: 4}}
	g.Run(0.1)
	s := g.screen.Scene
	if added := len(s.Canvas.Marks) + len(s.Objects) + s.Materials.Len() + s.Meshes.Len(); added > 0 || testing.AllocsPerRun(10, g.redraw) > 0 {
		t.Errorf("alone, it adds %d things to the scene, or allocates", added)
	}
	g.begin()
	if allocations := testing.AllocsPerRun(10, g.redraw); allocations > 0 {
		t.Errorf("a frame of a mode allocates %v times", allocations)
	}
}

func BenchmarkAFrame(b *testing.B) {
	g := newGame(b, "", "Blue", "Gold")
	g.status = "Run"
	g.objectives = []sim.Objective{{Label: "Hill", At: geom.V(0, 0, -20), Radius: 4}}
	measure := func(b *testing.B) {
		for b.Loop() {
			g.redraw()
		}
	}
	g.Run(0)
	b.Run("alone", measure)
	g.begin()
	b.Run("mode", measure)
}

func TestTheTimeThatIsLeftComesBeforeTheStatus(t *testing.T) {
	g := newGame(t, "", "Blue", "Gold")
	g.minutes = 2
	g.begin().expect("2:00")
	g.status = "Run"
	g.Run(1)
	g.expect("1:59  ·  Run")
}
