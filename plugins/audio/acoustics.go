package audio

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	rayCount     = 32
	raysPerFrame = 2
	maxRayLength = 50   // metres; sound that goes further never comes back
	absorption   = 0.16 // the fraction of the energy that a wall absorbs
	detour       = 1.5  // metres aside, by which sound gets around a corner
)

// acoustics estimates the room around the listener by casting rays, a few in each frame.
type acoustics struct {
	distances [rayCount]float32
	next      int
}

func (s *acoustics) castRays(f *plugins.Frame) {
	const goldenAngle = 2.399963
	count, ear := raysPerFrame, f.Scene.Camera.Pose.At
	if f.Fresh {
		count = rayCount
	}
	for range count {
		s.next = (s.next + 1) % rayCount
		up := 1 - (2*float64(s.next)+1)/rayCount
		dir := geom.Heading(goldenAngle*float32(s.next), float32(math.Asin(up)))
		s.distances[s.next] = maxRayLength * f.Collision.Sweep(geom.Sweep{From: ear, To: ear.Along(dir, maxRayLength)}, sim.Sound).Fraction
	}
}

// measure returns the fraction of the rays that hit nothing, and the mean length of the rest.
func (s *acoustics) measure() (open, metres float32) {
	for _, reach := range s.distances {
		if reach >= maxRayLength {
			open++
		} else {
			metres += reach
		}
	}
	return open / rayCount, metres / max(1, rayCount-open)
}

// reverberation returns the reverb time (RT60) by Eyring's formula, and the wet level.
func (s *acoustics) reverberation() (seconds, wet float32) {
	// From a head's height, walls seem about half as far as they are from each other.
	const secondsPerMetre = 2 * 0.161 / 4
	open, metres := s.measure()
	kept := (1 - open) * (1 - absorption)
	seconds = secondsPerMetre * metres / -float32(math.Log(float64(kept)+1e-6))
	return geom.Clamp(seconds, 0.25, 2.6), geom.Lerp(0.12, 0.75, indoors(open))
}

// indoors is 0 on open ground, where half of all rays hit nothing, and 1 in a closed room.
func indoors(open float32) float32 { return 1 - geom.Ease(0, 0.45, open) }

// playAmbience cross-fades the ambient loops of wind and room tone.
func (s *acoustics) playAmbience(audio plugins.Audio) {
	open, _ := s.measure()
	audio.Loop(plugins.Voice{Sound: "wind", Around: true, Volume: 1.1 - indoors(open)})
	audio.Loop(plugins.Voice{Sound: "room", Around: true, Volume: 0.01 + indoors(open)})
}

// occlusion is 0 if the path from a sound to the ear is clear, 1 behind a wall, and between the two behind a post.
func occlusion(solid *sim.Collision, ear, source geom.Vec3) float32 {
	const clearance = 0.3 // metres, as many sounds are made on a surface
	dir := ear.Sub(source).Unit()
	source = source.Along(dir, min(clearance, ear.Dist(source)))
	blocked := func(from, to geom.Vec3) bool { return solid.Sweep(geom.Sweep{From: from, To: to}, sim.Sound).Hit }
	direct := solid.Sweep(geom.Sweep{From: ear, To: source}, sim.Sound)
	if !direct.Hit {
		return 0
	}
	muffle := float32(0.25)
	aside, up := dir.Tangents()
	for _, step := range [...]geom.Vec3{aside, aside.Scale(-1), up} {
		if corner := direct.At.Along(dir, 0.05).Along(step, detour); blocked(ear, corner) || blocked(corner, source) {
			muffle += 0.25
		}
	}
	return muffle
}
