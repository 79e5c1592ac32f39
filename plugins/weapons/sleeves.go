package weapons

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// teamSleeveShade is how much darker than its team's colour a sleeve is, so that it does not draw the eye.
const teamSleeveShade = 0.25

// wearTeamColour gives the sleeves of one rig the colour of the player's team, or their own without one.
func (vm *viewModel) wearTeamColour(f *plugins.Frame, r *rig) {
	paint := sleeve
	if team := sim.TeamOf(f.Now, f.Player); team != 0 {
		paint.Colour = f.Now.TeamInfo(team).Colour.Mix(colour.Ink, teamSleeveShade)
	}
	if paint != r.sleeve {
		r.sleeve = paint
		f.Scene.Meshes.Set(r.glovesHandle, withSleeves(r.gloves, paint))
	}
}

// withSleeves returns a copy of the arms, whose sleeves have another paint.
func withSleeves(arms *model.Mesh, paint model.Paint) *model.Mesh {
	repainted := *arms
	repainted.Vertices = slices.Clone(arms.Vertices)
	for i, v := range arms.Vertices {
		if v.Paint == shaded(sleeve, v.Normal) {
			repainted.Vertices[i].Paint = shaded(paint, v.Normal)
		}
	}
	return &repainted
}
