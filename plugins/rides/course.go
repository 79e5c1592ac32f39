package rides

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

// The limits and defaults of the format.
const (
	maxBeats      = 4000
	maxAttacks    = 8000 // names in all the attackers' words
	maxOnStage    = 32   // attackers at one time
	minTempo      = 60   // beats a minute
	maxTempo      = 60 / plugins.MinBeat
	defaultDamage = 14
	defaultChords = "Am F C G"
)

var (
	pointKeys    = []string{"hold", "cover", "face", "title", "music"}
	attackerKeys = []string{"beat", "kind", "attacks", "damage", "teach"}
)

// course is a ride as its map describes it. It never changes during a match.
type course struct {
	beat      sim.Tick // the length of one
	chords    []chord
	points    []point // in the order of their beats
	attackers []attacker
	path      path
	room      []room // at each beat; only the simulation has it
}

// point is a point on the path.
type point struct {
	at         geom.Vec3
	beat, hold int
	cover      bool
	front      float32 // radians
	hasFront   bool    // whether the map gave that
	title      string
	music      string // one of the arrangements, or "" to carry on
	where      string
}

// attacker is a robot's part in the timeline.
type attacker struct {
	at      geom.Vec3
	kind    string
	beat    int        // of the first word of its attacks
	pattern [][]string // for each beat from there, the attacks of which one arrives on it; none is a rest
	damage  float32
	teach   string
	rises   bool // whether it comes out of the floor, as there is a roof over it; only the simulation knows
	where   string
}

// ticks returns the ride's time at a beat.
func (c *course) ticks(beat int) sim.Tick { return sim.Tick(beat) * c.beat }

// beats returns the ride's length.
func (c *course) beats() int {
	last := c.points[len(c.points)-1]
	return last.beat + last.hold
}

// placeAt returns the middle of the carriage and its front, at a time of the ride.
func (c *course) placeAt(t sim.Tick) sim.Place { return c.path.at(float32(t) / float32(c.beat)) }

// readCourse compiles the ride among a map's entities. It returns nil if there is none.
func readCourse(entities []maps.Entity) (*course, error) {
	i := slices.IndexFunc(entities, isRide)
	if i < 0 {
		return nil, nil
	}
	c, err := readRide(entities[i])
	if err != nil {
		return nil, err
	}
	for _, e := range entities {
		if err := c.add(e); err != nil {
			return nil, fmt.Errorf("%s: %w", e.Where, err)
		}
	}
	if err := c.checkSize(); err != nil {
		return nil, err
	}
	if err := c.sortPoints(); err != nil {
		return nil, err
	}
	c.path = newPath(c.points)
	return c, nil
}

func readRide(e maps.Entity) (*course, error) {
	tempo, errTempo := e.Number("tempo", maxTempo, minTempo, maxTempo)
	chords, errChords := readChords(cmp.Or(e.Keys["chords"], defaultChords))
	first, errPoint := readPoint(e)
	c := &course{beat: sim.Ticks(60 / tempo), chords: chords, points: []point{first}}
	return c, cmp.Or(errTempo, errChords, errPoint)
}

func (c *course) add(e maps.Entity) error {
	switch {
	case e.Inherited:
	case e.Class == pointClass:
		p, err := readPoint(e)
		c.points = append(c.points, p)
		return err
	case e.Class == attackerClass:
		a, err := readAttacker(e)
		c.attackers = append(c.attackers, a)
		return err
	}
	return nil
}

// checkSize refuses a timeline that would take too long to check or to play.
func (c *course) checkSize() error {
	var onStage [2*maxBeats + entranceBeats]int // by beat
	attacks := 0
	for _, a := range c.attackers {
		for _, choices := range a.pattern {
			attacks += len(choices)
		}
		if attacks > maxAttacks {
			return fmt.Errorf("the attacker at %s takes the ride over its limit of %d attacks", a.where, maxAttacks)
		}
		for beat := a.enters(); beat < a.leaves()+entranceBeats; beat++ {
			onStage[beat]++
			if onStage[beat] > maxOnStage {
				return fmt.Errorf("the attacker at %s is one too many on beat %d; the limit is %d at a time", a.where, beat, maxOnStage)
			}
		}
	}
	return nil
}

func (c *course) sortPoints() error {
	slices.SortStableFunc(c.points, func(a, b point) int { return cmp.Compare(a.beat, b.beat) })
	if len(c.points) < 2 {
		return errors.New(`the ride has no path; add an entity with class = "ride_point"`)
	}
	for i, p := range c.points[1:] {
		if leaves := c.points[i].beat + c.points[i].hold; p.beat <= leaves {
			return fmt.Errorf("the point at %s is reached on beat %d, but the point before it is not left until beat %d", p.where, p.beat, leaves)
		}
	}
	return nil
}

func readPoint(e maps.Entity) (point, error) {
	p := point{at: e.At, title: e.Keys["title"], music: strings.ToLower(e.Keys["music"]), where: e.Where}
	var errBeat, errHold, errCover, errFace error
	if e.Class == pointClass {
		p.beat, errBeat = requiredBeat(e, 1)
	}
	p.hold, errHold = e.Integer("hold", 0, 0, maxBeats)
	p.cover, errCover = e.Bool("cover", false)
	p.front, errFace = e.Number("face", 0, -360, 360)
	p.front *= geom.Degree
	_, p.hasFront = e.Keys["face"]
	switch err := cmp.Or(errBeat, errHold, errCover, errFace); {
	case err != nil:
		return p, err
	case e.Yaw != 0:
		return p, errors.New(`a point of a ride has no "yaw"; to turn the view, give it "face"`)
	case p.cover && p.hold < 2:
		return p, errors.New(`cover needs a stop: give this point a "hold" of 2 beats or more`)
	case p.music != "" && arrangementOf(p.music) == nil:
		return p, described.Unknown("music", p.music, arrangementNames())
	}
	return p, nil
}

func readAttacker(e maps.Entity) (attacker, error) {
	a := attacker{at: e.At, kind: cmp.Or(e.Keys["kind"], "rifleman"), teach: strings.ToLower(e.Keys["teach"]), where: e.Where}
	var errBeat, errDamage, errPattern error
	a.beat, errBeat = requiredBeat(e, leadInBeats+1)
	a.damage, errDamage = e.Number("damage", defaultDamage, 0, 1000)
	a.pattern, errPattern = readPattern(e.Keys["attacks"])
	if a.teach != "" && lessonOf(a.teach) == nil {
		return a, described.Unknown("lesson", a.teach, lessonNames())
	}
	return a, cmp.Or(errBeat, errDamage, errPattern)
}

func requiredBeat(e maps.Entity, earliest int) (int, error) {
	beat, err := e.Integer("beat", math.MinInt, earliest, maxBeats)
	if err == nil && beat < 0 {
		err = fmt.Errorf(`the %s needs a "beat"`, e.Class)
	}
	return beat, err
}

// readPattern reads a line such as "bolt . blade/wall . | zigzag . . .", which has a word for each beat.
func readPattern(text string) (pattern [][]string, err error) {
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		switch word {
		case "|":
		case ".":
			pattern = append(pattern, nil)
		default:
			pattern = append(pattern, strings.Split(word, "/"))
		}
	}
	if len(pattern) == 0 || len(pattern) > maxBeats {
		return nil, fmt.Errorf(`"attacks" needs from 1 to %d words, one for each beat, such as "bolt . blade ."`, maxBeats)
	}
	return pattern, nil
}

// checkNames reports the first kind of robot or attack that no plugin knows. Without the plugins that provide them, a
// ride is only scenic.
func (s *system) checkNames(a attacker) error {
	var kinds, attacks []string
	for _, kind := range s.enemies.EnemyKinds() {
		kinds = append(kinds, strings.ToLower(kind.Name))
	}
	for _, attack := range s.attacks.Attacks() {
		attacks = append(attacks, strings.ToLower(attack.Name))
	}
	if kinds != nil && !slices.Contains(kinds, strings.ToLower(a.kind)) {
		return described.Unknown("kind of robot", a.kind, kinds)
	}
	for _, name := range slices.Concat(a.pattern...) {
		if attacks != nil && !slices.Contains(attacks, name) {
			return described.Unknown("attack", name, attacks)
		}
	}
	return nil
}
