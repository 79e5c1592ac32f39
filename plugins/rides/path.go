package rides

import (
	"sort"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// The channels of a key frame.
const (
	channelX = iota
	channelY
	channelZ
	channelFront
	channelCount
)

// path is a monotone cubic spline over beats, so it is smooth, rests at each stop, and never overshoots a point.
type path []keyFrame

type keyFrame struct {
	beat         float32
	value, slope [channelCount]float32
}

func newPath(points []point) path {
	var p path
	var front float32
	for i, point := range points {
		front += geom.WrapAngle(frontAt(points, i, front) - front) // The front turns the shorter way.
		key := keyFrame{beat: float32(point.beat), value: [...]float32{point.at.X, point.at.Y, point.at.Z, front}}
		p = append(p, key)
		if point.hold > 0 {
			key.beat += float32(point.hold)
			p = append(p, key)
		}
	}
	for i := 1; i+1 < len(p); i++ {
		for channel := range channelCount {
			p[i].slope[channel] = harmonicMean(p.secant(i-1, channel), p.secant(i, channel))
		}
	}
	return p
}

// frontAt returns the yaw that a point faces: its own, or else the way from the point before it to the one after.
func frontAt(points []point, i int, previous float32) float32 {
	way := points[min(i+1, len(points)-1)].at.Sub(points[max(i-1, 0)].at).Flat()
	switch {
	case points[i].hasFront:
		return points[i].front
	case way.Len() < 0.1:
		return previous
	}
	yaw, _ := way.Angles()
	return yaw
}

func (p path) secant(i, channel int) float32 {
	return (p[i+1].value[channel] - p[i].value[channel]) / (p[i+1].beat - p[i].beat)
}

// harmonicMean is Fritsch and Butland's slope between two secants. It is 0 at a turning point.
func harmonicMean(a, b float32) float32 {
	if a*b <= 0 {
		return 0
	}
	return 2 * a * b / (a + b)
}

// at returns the place at a time in beats. Before the start and after the end, it is that end's.
func (p path) at(beat float32) sim.Place {
	i := sort.Search(len(p)-2, func(i int) bool { return beat < p[i+1].beat })
	from := &p[i]
	to := &p[i+1]
	share := geom.InverseLerp(from.beat, to.beat, beat)
	var v [channelCount]float32
	for c := range v {
		v[c] = geom.Hermite(from.value[c], to.value[c], from.slope[c], to.slope[c], to.beat-from.beat, share)
	}
	return sim.Place{At: geom.V(v[channelX], v[channelY], v[channelZ]), Yaw: geom.WrapAngle(v[channelFront])}
}
