package city

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// In metres.
const (
	roadWidth       = 12  // from kerb to kerb
	spawnClearance  = 10  // between a vehicle's spawn point and any other entity
	hostileDistance = 100 // between a hostile vehicle and the player's start, if the city is large enough
)

var trafficClasses = [...]string{"saloon", "coupe", "truck"}

// addRoads adds the centre line of each street, for computer drivers to follow.
func (s *generator) addRoads() {
	for _, street := range s.open {
		to := s.poseOf(street.end(), 0).At
		s.added = append(s.added, maps.Entity{
			Class: "road", At: s.poseOf(street.from, 0).At, Where: s.where,
			Keys: map[string]string{"to_x": fmt.Sprint(to.X), "to_y": fmt.Sprint(to.Y), "to_z": fmt.Sprint(to.Z), "width": fmt.Sprint(roadWidth)},
		})
	}
}

// addTraffic puts vehicles in the right-hand lanes, as many as there is room for.
func (s *generator) addTraffic() {
	var spawnPoints []geom.Pose
	for _, street := range s.open {
		lane := geom.At(roadWidth/4, 0, 0)
		spawnPoints = append(spawnPoints,
			s.poseOf(street.from.toward(street.side, 1), street.side).Mul(lane),
			s.poseOf(street.end().toward(street.side, -1), street.side+2).Mul(lane))
	}
	s.rng.Shuffle(len(spawnPoints), func(i, j int) { spawnPoints[i], spawnPoints[j] = spawnPoints[j], spawnPoints[i] })
	spawnPoints = slices.DeleteFunc(spawnPoints, func(p geom.Pose) bool {
		return slices.ContainsFunc(s.level.Entities, func(e maps.Entity) bool { return e.At.Dist(p.At) < spawnClearance })
	})
	afar := func(p geom.Pose) bool {
		return !slices.ContainsFunc(s.level.Entities, func(e maps.Entity) bool { return e.Class == "player" && e.At.Dist(p.At) < hostileDistance })
	}
	for i := range min(s.hostile+s.traffic, len(spawnPoints)) {
		crew, point := "civilian", 0
		if i < s.hostile {
			crew, point = "hostile", max(slices.IndexFunc(spawnPoints, afar), 0)
		}
		s.added = append(s.added, maps.Entity{
			Class: trafficClasses[i%len(trafficClasses)], At: spawnPoints[point].At, Yaw: yawOf(spawnPoints[point]),
			Keys: map[string]string{"crew": crew}, Where: s.where,
		})
		spawnPoints = slices.Delete(spawnPoints, point, point+1)
	}
}
