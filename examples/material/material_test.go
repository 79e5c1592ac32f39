package material

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
)

func TestTheBeaconHangsAheadOfTheStartInItsOwnMaterial(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	s := m.Show().Scene
	m.Run(0)
	if len(s.Objects) != 1 || s.Objects[0].Pose.At.Dist(geom.V(0, 3, -5)) > 0.01 {
		t.Fatalf("got %+v", s.Objects)
	}
	if finish := s.Materials.Get(s.Objects[0].Material); finish.Optics == scene.Plain().Optics {
		t.Errorf("got %+v", finish)
	}
}
