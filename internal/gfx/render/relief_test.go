package render

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

func TestAHillsShadowIsAsLongAsTheSunsHeightMakesItFromAnySide(t *testing.T) {
	const points, cell, radius, height = 121, 2, 20, 30
	mesa := &scene.Relief{Origin: geom.V(-120, 0, -120), Cell: cell, Columns: points, Rows: points, Heights: make([]float32, points*points)}
	for i := range mesa.Heights {
		if mesa.Origin.Along(geom.V(float32(i%points), 0, float32(i/points)), cell).Len() <= radius {
			mesa.Heights[i] = height
		}
	}
	var shade hillShade
	for yaw := float32(0); yaw < 360; yaw += 25 {
		way := geom.Heading(yaw*geom.Degree, 0)
		sun := way.Raised(0.5).Unit()
		if !shade.update(mesa, sun) || shade.update(mesa, sun) {
			t.Fatal("it is not worked out once for each sun")
		}
		const tip = radius + height/0.5
		for toward, want := range map[float32]bool{radius + 4: false, 0: false, -radius - 4: true, -tip + 6: true, -tip - 4: false} {
			at := way.Scale(toward)
			chart := shade.uvTransform()
			texel := shade.texels[int((at.Z*chart[1]+chart[3])*points)*points+int((at.X*chart[0]+chart[2])*points)]
			if got := texel.ceiling > texel.ground; got != want {
				t.Errorf("with the sun at %v°, %v m toward it: shaded is %v", yaw, toward, got)
			}
		}
	}
}
