package rides

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// What a comfortable and fair ride keeps to, in metres, seconds and radians.
const (
	maxBearing    = 35 * geom.Degree // of an attacker, from the front
	maxElevation  = 25 * geom.Degree
	minRange      = 4
	maxRange      = 60
	maxTurnRate   = 45 * geom.Degree
	checkInterval = 6 // ticks between two samples
)

// cue is one attack of the timeline.
type cue struct {
	attacker *attacker
	beat     int // on which its first step arrives
	beats    int // for which it keeps the player busy; of several choices, the longest
	name     string
}

// check returns what makes a ride unfair or uncomfortable.
func (s *system) check(w *sim.World, _ maps.Entity) []error {
	c := s.course.Of(w)
	warnings := c.checkPath(w.Collision())
	cues := s.cues(c)
	for i, cue := range cues {
		err := cmp.Or(c.checkView(w.Collision(), cue), c.checkRoomToLean(w.Collision(), cue))
		if i > 0 {
			err = cmp.Or(checkSpacing(cues[i-1], cue), err)
		}
		if err != nil {
			warnings = append(warnings, fmt.Errorf("%s: the %s on beat %d %w", cue.attacker.where, cue.name, cue.beat, err))
		}
	}
	return warnings
}

// cues returns the ride's attacks in order.
func (s *system) cues(c *course) (cues []cue) {
	for i := range c.attackers {
		a := &c.attackers[i]
		for offset, choices := range a.pattern {
			if choices != nil {
				cues = append(cues, cue{a, a.beat + offset, s.longest(choices), strings.Join(choices, "/")})
			}
		}
	}
	slices.SortStableFunc(cues, func(a, b cue) int { return cmp.Compare(a.beat, b.beat) })
	return cues
}

func (s *system) longest(names []string) (beats int) {
	for _, attack := range s.attacks.Attacks() {
		if slices.Contains(names, strings.ToLower(attack.Name)) {
			beats = max(beats, attack.Beats())
		}
	}
	return beats
}

func checkSpacing(earlier, later cue) error {
	if free := earlier.beat + earlier.beats; later.beat < free {
		return fmt.Errorf("is too soon to dodge after the %s on beat %d; the next free beat is %d", earlier.name, earlier.beat, free)
	}
	return nil
}

// checkView reports why a player may be unable to read an attack, from its launch until its last step has arrived.
func (c *course) checkView(solid *sim.Collision, cue cue) error {
	last := cue.beat + max(0, cue.beats-1)
	switch {
	case last >= c.beats():
		return fmt.Errorf("is not over before the ride ends, on beat %d", c.beats())
	case last >= cue.attacker.leaves():
		return fmt.Errorf("is not over before its robot leaves; add a \".\" for each of its %d beats", cue.beats)
	}
	core := cue.attacker.at.Raised(coreHeight)
	for t := c.ticks(cue.beat - flightBeats); t <= c.ticks(last); t += checkInterval {
		place := c.placeAt(t)
		eye := place.At.Raised(sim.EyeHeight)
		yaw, pitch := core.Sub(eye).Angles()
		bearing := geom.Abs(geom.WrapAngle(yaw - place.Yaw))
		switch distance := core.Dist(eye); {
		case distance < minRange || distance > maxRange:
			return fmt.Errorf("comes from %.0f m away; keep it from %d to %d m", distance, minRange, maxRange)
		case bearing > maxBearing:
			return fmt.Errorf("is not in front: it is %.0f° to the side, and the limit is %.0f°", bearing/geom.Degree, maxBearing/geom.Degree)
		case geom.Abs(pitch) > maxElevation:
			return fmt.Errorf("is not in front: it is %.0f° above or below, and the limit is %.0f°", geom.Abs(pitch)/geom.Degree, maxElevation/geom.Degree)
		}
		if wall := sweepWalls(solid, geom.Sweep{From: eye, To: core}, sim.Sight); wall.Hit {
			return fmt.Errorf("is out of sight, behind the solid at %s", describe(wall.At))
		}
	}
	return nil
}

// checkRoomToLean reports a solid that stops a full lean as a step of an attack arrives. An invisible barrier does too.
func (c *course) checkRoomToLean(solid *sim.Collision, cue cue) error {
	head := geom.V(sim.HeadRadius, sim.HeadRadius, sim.HeadRadius)
	for beat := cue.beat; beat < cue.beat+cue.beats; beat++ {
		pose := poseOf(c.placeAt(c.ticks(beat)))
		for _, lean := range [...]float32{-1, -0.5, 0.5, 1} {
			eye := pose.Apply(geom.V(lean*sim.LeanReach, sim.EyeHeight, 0))
			if sweepWalls(solid, geom.Sweep{From: eye, To: eye, Half: head}, sim.Movement).Hit {
				return fmt.Errorf("arrives where the solid or barrier at %s leaves no room to lean", describe(eye))
			}
		}
	}
	return nil
}

// checkPath returns a warning for each leg of the path that goes through a solid or turns too fast.
func (c *course) checkPath(solid *sim.Collision) (warnings []error) {
	for i, to := range c.points[1:] {
		from := c.points[i]
		if err := c.checkLeg(solid, from.beat+from.hold, to.beat); err != nil {
			warnings = append(warnings, fmt.Errorf("%s: on the way to this point, %w", to.where, err))
		}
	}
	return warnings
}

func (c *course) checkLeg(solid *sim.Collision, from, to int) error {
	const chest = 1.2              // metres above the feet
	trunk := geom.V(0.4, 0.6, 0.4) // half the size of what must pass: a body from the knees up
	for t := c.ticks(from); t < c.ticks(to); t += checkInterval {
		here := c.placeAt(t)
		next := c.placeAt(t + checkInterval)
		if wall := sweepWalls(solid, geom.Sweep{From: here.At.Raised(chest), To: next.At.Raised(chest), Half: trunk}, sim.Shots); wall.Hit {
			return fmt.Errorf("the path goes through the solid at %s", describe(wall.At))
		}
		rate := geom.Abs(geom.WrapAngle(next.Yaw-here.Yaw)) / sim.Tick(checkInterval).Seconds()
		if rate > maxTurnRate {
			return fmt.Errorf("the view turns by more than %.0f° a second; allow more beats, or set \"face\"", maxTurnRate/geom.Degree)
		}
	}
	return nil
}

func describe(at geom.Vec3) string { return fmt.Sprintf("[%.1f, %.1f, %.1f]", at.X, at.Y, at.Z) }
