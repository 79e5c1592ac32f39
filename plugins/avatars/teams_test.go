package avatars

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// newTeams is a match of two teams, with the player on Blue.
func newTeams(t *testing.T, mapTOML string, at geom.Vec3) *party {
	p := &party{adjust: func(*plugins.Frame) {}}
	plugin := Plugin()
	draw := plugin.Draw
	plugin.Draw = func(f *plugins.Frame) {
		frame := *f
		frame.Names = map[sim.Entity]string{p.ada: "Ada"}
		p.adjust(&frame)
		draw(&frame)
	}
	plugin.Simulate = func(r *sim.Rules) error {
		r.AddMode(sim.ModeRules{Name: "sides", Versus: true, Teams: []sim.TeamInfo{{Name: "Blue", Colour: colour.Blue}, {Name: "Gold", Colour: colour.Gold}}})
		return nil
	}
	p.Match = plugintest.New(t, mapTOML, plugin)
	p.SetMode(p.Mode("sides"), 0)
	p.ada = p.join(at)
	p.screen = p.Show()
	return p
}

func (p *party) putAdaOn(team sim.Team) {
	sim.Players.Get(p, p.ada).Team = team
	p.Run(0)
}

func TestAJacketFollowsItsWearersTeamNearAndFar(t *testing.T) {
	for _, distance := range []float32{4, 30} {
		p := newTeams(t, "", geom.V(0, 0, -distance))
		for _, team := range []sim.Team{2, 1, 2} {
			p.putAdaOn(team)
			mesh := p.screen.Scene.Meshes.Get(p.screen.Scene.Objects[0].Mesh)
			wears := func(c colour.RGBA) bool {
				return slices.ContainsFunc(mesh.Vertices, func(v model.Vertex) bool { return v.Colour == c })
			}
			if wears(colour.Blue) != (team == 1) || wears(colour.Gold) != (team == 2) {
				t.Errorf("at %v m on team %d, blue is %v and gold is %v", distance, team, wears(colour.Blue), wears(colour.Gold))
			}
		}
	}
}

func TestOnlyAnAllyIsMarkedThroughAWall(t *testing.T) {
	p := newTeams(t, wall, behindWall)
	for _, team := range []sim.Team{1, 2} {
		p.putAdaOn(team)
		if marked := len(p.screen.Scene.Canvas.Marks) > 0; marked != (team == 1) {
			t.Errorf("on team %d, marked is %v", team, marked)
		}
	}
}

func TestASpectatorReadsEachPlayersTeamByName(t *testing.T) {
	p := newTeams(t, "", geom.V(0, 0, -4))
	p.adjust = func(f *plugins.Frame) { f.Player = 0 }
	p.putAdaOn(2)
	if texts := p.screen.Texts(); !slices.Contains(texts, "Ada · Gold") {
		t.Errorf("the tags are %q", texts)
	}
}
