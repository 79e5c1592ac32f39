package city

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// In metres.
const (
	roadWidth = 12  // from kerb to kerb
	carRoom   = 10  // between a vehicle in traffic and any other entity
	fairStart = 100 // between a hostile one and the player's start, if the city is large enough
)

var trafficClasses = [...]string{"saloon", "coupe", "truck"}

// addRoads adds the centre line of each street, for computer drivers to follow.
func (s *site) addRoads() {
	for _, street := range s.open {
		to := s.poseOf(street.end(), 0).At
		s.added = append(s.added, maps.Entity{
			Class: "road", At: s.poseOf(street.from, 0).At, Where: s.where,
			Keys: map[string]string{"to_x": fmt.Sprint(to.X), "to_y": fmt.Sprint(to.Y), "to_z": fmt.Sprint(to.Z), "width": fmt.Sprint(roadWidth)},
		})
	}
}

// addTraffic puts vehicles in the right-hand lanes, as many as there is room for.
func (s *site) addTraffic() {
	var berths []geom.Pose
	for _, street := range s.open {
		lane := geom.At(roadWidth/4, 0, 0)
		berths = append(berths,
			s.poseOf(street.from.toward(street.side, 1), street.side).Mul(lane),
			s.poseOf(street.end().toward(street.side, -1), street.side+2).Mul(lane))
	}
	s.dice.Shuffle(len(berths), func(i, j int) { berths[i], berths[j] = berths[j], berths[i] })
	berths = slices.DeleteFunc(berths, func(p geom.Pose) bool {
		return slices.ContainsFunc(s.level.Entities, func(e maps.Entity) bool { return e.At.Dist(p.At) < carRoom })
	})
	afar := func(p geom.Pose) bool {
		return !slices.ContainsFunc(s.level.Entities, func(e maps.Entity) bool { return e.Class == "player" && e.At.Dist(p.At) < fairStart })
	}
	for i := range min(s.hostile+s.traffic, len(berths)) {
		crew, berth := "civilian", 0
		if i < s.hostile {
			crew, berth = "hostile", max(slices.IndexFunc(berths, afar), 0)
		}
		s.added = append(s.added, maps.Entity{
			Class: trafficClasses[i%len(trafficClasses)], At: berths[berth].At, Yaw: yawOf(berths[berth]),
			Keys: map[string]string{"crew": crew}, Where: s.where,
		})
		berths = slices.Delete(berths, berth, berth+1)
	}
}
