package city

import (
	"cmp"
	"fmt"
	stdmaps "maps"
	"math"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

const (
	stepHeight    = 0.57 // metres that a map's entity is lifted at most, to stand on a tile
	repeatPenalty = 0.2  // the share of its weight that a tile keeps beside a copy of itself
)

// bodyHalf is half the room that a map's entity needs above a step, in metres.
var bodyHalf = geom.V(0.5, 0.6, 0.5)

// plot holds what the map itself has placed in a cell.
type plot struct {
	pin      *pin
	entities []*maps.Entity
}

func (p plot) isOccupied() bool { return p.pin != nil || p.entities != nil }

// pin is a map's own choice for a cell.
type pin struct {
	choice
	where string
}

// choice is a way to fill a cell.
type choice struct {
	tile              *tile
	variant, quarters int
}

func (c choice) stamp() *maps.Stamp { return &c.tile.variants[c.variant] }

// findPlots groups by cell the map's entities that lie in the city.
func (s *generator) findPlots() (map[cell]plot, error) {
	plots := map[cell]plot{}
	for i := range s.level.Entities {
		e := &s.level.Entities[i]
		c := s.cellAt(e.At)
		p := plots[c]
		switch {
		case e.Class == "tile" && !s.holds(c):
			return nil, fmt.Errorf("the tile at %s is outside the city", e.Where)
		case e.Class == "city" && e.Where != s.where:
			return nil, fmt.Errorf("a map can have one city, and there is another at %s", e.Where)
		case e.Laid != nil:
			return nil, fmt.Errorf("the city must come before the %s at %s", e.Class, e.Where)
		case e.Class == "city" || !s.holds(c):
			continue
		case e.Class != "tile":
			p.entities = append(p.entities, e)
		case p.pin != nil:
			return nil, fmt.Errorf("the tiles at %s and %s are in the same cell", p.pin.where, e.Where)
		default:
			pinned, err := s.readPin(*e)
			if err != nil {
				return nil, fmt.Errorf("the tile at %s: %w", e.Where, err)
			}
			p.pin, e.At = &pin{pinned, e.Where}, s.pose.At // or it would be reported as being inside its own building
		}
		plots[c] = p
	}
	return plots, nil
}

func (s *generator) readPin(e maps.Entity) (c choice, err error) {
	var names []string
	for _, t := range s.tiles {
		names = append(names, t.name)
		if strings.EqualFold(t.name, strings.TrimSpace(e.Keys["name"])) {
			c.tile = t
		}
	}
	if c.tile == nil {
		return c, fmt.Errorf("no tile has the name %q; there are %s", e.Keys["name"], strings.Join(names, ", "))
	}
	c.quarters = int(math.Round(float64(e.Yaw-yawOf(s.pose))/(math.Pi/2))) & 3
	c.variant, err = e.Integer("variant", 0, 0, len(c.tile.variants)-1)
	return c, err
}

// build fills each cell. It takes them in random order, so that a tile with a limited number of copies can be anywhere.
func (s *generator) build(plots map[cell]plot) error {
	cells, chosen := slices.Collect(s.cells()), map[cell]*tile{}
	s.rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for _, c := range cells {
		pick, err := s.choose(c, plots[c], chosen)
		if err != nil {
			return err
		}
		chosen[c] = pick.tile
		s.place(pick, s.poseOf(c, pick.quarters), plots[c])
	}
	for _, t := range s.tiles {
		s.level.Stamps = append(s.level.Stamps, slices.DeleteFunc(t.variants, func(v maps.Stamp) bool { return v.Poses == nil })...)
	}
	return nil
}

func (s *generator) fits(c cell, pick choice) bool {
	return pick.tile.roads.turned(pick.quarters) == s.roads[c] && pick.tile.shore.turned(pick.quarters) == s.shore(c)
}

// choose makes a weighted random choice among the tiles that fit a cell. Those that leave room for the map's entities
// there come before all others.
func (s *generator) choose(c cell, p plot, chosen map[cell]*tile) (best choice, err error) {
	if p.pin != nil {
		if !s.fits(c, p.pin.choice) {
			err = fmt.Errorf("the tile %q at %s does not fit as it is turned; that cell needs one with %s", p.pin.tile.name, p.pin.where, s.needs(c))
		}
		return p.pin.choice, err
	}
	fewest, soonest := math.MaxInt, math.Inf(1)
	for _, t := range s.tiles {
		ways := s.choicesFor(t, c)
		weight := float64(t.weight) / float64(len(ways))
		for side := range sideSteps {
			if chosen[c.toward(side, 1)] == t && t.roads|t.shore == 0 {
				weight *= repeatPenalty
			}
		}
		for _, way := range ways {
			// This is an exponential race: each wait is the shortest in proportion to its weight.
			buried := s.countBlocked(way, c, p.entities)
			wait := s.rng.ExpFloat64() / weight
			if cmp.Or(buried-fewest, cmp.Compare(wait, soonest)) < 0 {
				best = way
				fewest = buried
				soonest = wait
			}
		}
	}
	if best.tile == nil {
		return best, fmt.Errorf(`the city needs a tile with %s; add one to "tiles", with a "weight" above 0 and no "most"`, s.needs(c))
	}
	return best, nil
}

// choicesFor returns the ways in which a tile can fill a cell. A building has its north side to a road, if there is one.
func (s *generator) choicesFor(t *tile, c cell) (ways []choice) {
	fronts := s.frontage(c)
	if fronts == 0 || t.roads|t.shore != 0 {
		fronts = 0xf
	}
	for quarters := range sideSteps {
		for variant := range t.variants {
			if way := (choice{t, variant, quarters}); t.weight > 0 && t.used < t.maxCopies && fronts.has(quarters) && s.fits(c, way) {
				ways = append(ways, way)
			}
		}
	}
	return ways
}

// needs says what a cell's tile must have, as its file would.
func (s *generator) needs(c cell) string {
	key, set := "roads", s.roads[c]
	if set == 0 {
		key, set = "shore", s.shore(c)
	}
	if set == 0 {
		return `neither "roads" nor "shore"`
	}
	var names []string
	for side, name := range sideNames {
		if set.has(side) {
			names = append(names, name)
		}
	}
	return fmt.Sprintf(`%s = ["%s"]`, key, strings.Join(names, `", "`))
}

// countBlocked counts the entities that would have no room to stand.
func (s *generator) countBlocked(way choice, c cell, entities []*maps.Entity) (count int) {
	for _, e := range entities {
		if _, free := footing(way.stamp(), s.poseOf(c, way.quarters).Inverse().Apply(e.At)); !free {
			count++
		}
	}
	return count
}

// footing returns how far something must rise to stand on a tile, and whether it has room there.
func footing(stamp *maps.Stamp, at geom.Vec3) (rise float32, free bool) {
	from := at.Raised(stepHeight + bodyHalf.Y)
	fall := geom.Sweep{From: from, To: from.Raised(-stepHeight), Half: bodyHalf}
	for _, b := range stamp.Brushes {
		if !b.Solid {
			continue
		}
		if _, within := b.Shape.Sweep(geom.Sweep{From: from, To: from, Half: bodyHalf}); within {
			return 0, false
		}
		if hit, met := b.Shape.Sweep(fall); met {
			rise = max(rise, (1-hit.Fraction)*stepHeight)
		}
	}
	return rise, true
}

func (s *generator) place(pick choice, pose geom.Pose, p plot) {
	stamp := pick.stamp()
	stamp.Poses = append(stamp.Poses, pose)
	pick.tile.used++
	for _, e := range p.entities {
		if at, found := roomNear(stamp, pose.Inverse().Apply(e.At)); found {
			e.At = pose.Apply(at)
		}
	}
	for _, f := range pick.tile.entities {
		if e := f.Entity; p.pin != nil || s.rng.Float32() < f.chance {
			e.At = pose.Apply(e.At)
			e.Yaw = geom.WrapAngle(e.Yaw + yawOf(pose))
			e.Keys = stdmaps.Clone(e.Keys)
			s.added = append(s.added, e)
		}
	}
}

// roomNear returns the nearest place of a tile at which something can stand.
func roomNear(stamp *maps.Stamp, at geom.Vec3) (geom.Vec3, bool) {
	const ways = 8
	for try := range ways * tileSize / 2 {
		near := at.Along(geom.Heading(float32(try)*2*math.Pi/ways, 0), float32((try+ways-1)/ways))
		if rise, free := footing(stamp, near); free && max(geom.Abs(near.X), geom.Abs(near.Z)) <= tileSize/2 {
			return near.Raised(rise), true
		}
	}
	return at, false
}
