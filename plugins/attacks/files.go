package attacks

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

const (
	folder        = "attacks"
	formatVersion = 1
	maxSteps      = 32
	maxRest       = 16 // beats before a step
)

// In metres.
const (
	halfBeamPath = 1.3 // well beyond a full lean
	beamRadius   = 0.14
	laserRadius  = 0.08
	maxRowWidth  = 20
)

func contentKind() plugins.ContentKind {
	return plugins.ContentKind{
		Name: "attack", Folder: folder, Extensions: []string{".toml"},
		AffectsRules: true,
		Inspect:      inspect, InspectAlone: true,
	}
}

// inspect reports an attack's length.
func inspect(in plugins.Inspection) (plugins.Report, error) {
	read, err := readAll(in.Content)
	if len(read) == 0 {
		return plugins.Report{}, err
	}
	attack := read[0]
	report := plugins.Report{Values: map[string]float32{"steps": float32(len(attack.Steps)), "beats": float32(attack.Beats())}}
	if first := attack.Steps[0].Strike; first != nil && !fullReach.threatens(*first) {
		report.Warnings = []error{fmt.Errorf("%s: the first step misses a player who stands still", assets.Where(in.Content, in.File))}
	}
	return report, nil
}

// reload hot-reloads the attacks, provided that all of their files are valid.
func (s *system) reload(changed []string) error {
	if !slices.ContainsFunc(changed, contentKind().Matches) {
		return nil
	}
	read, err := readAll(s.rules.Content)
	if i := slices.IndexFunc(read, func(a plugins.Attack) bool { return s.added[a.Name] }); i >= 0 {
		return fmt.Errorf("a plugin has an attack named %q: rename the file", read[i].Name)
	}
	for _, attack := range read {
		if i := slices.IndexFunc(s.attacks, func(old plugins.Attack) bool { return old.Name == attack.Name }); i >= 0 {
			s.attacks[i] = attack
		} else {
			s.attacks = append(s.attacks, attack)
		}
	}
	return err
}

func readAll(content fs.FS) ([]plugins.Attack, error) {
	return described.Read(content, folder, formatVersion, readAttack)
}

func readAttack(file described.File) (plugins.Attack, error) {
	attack := plugins.Attack{Name: file.Name, Fixed: !file.Bool("mirror", true)}
	tables := file.Tables("step")
	file.RejectUnread()
	if len(tables) == 0 || len(tables) > maxSteps {
		file.Fail("step", fmt.Errorf("an attack needs from 1 to %d [[step]] tables", maxSteps))
		return attack, file.Err()
	}
	for _, table := range tables {
		step := readStep(table)
		step.Beat = attack.Beats() + table.Integer("rest", 0, 0, maxRest)
		table.RejectUnread()
		if len(attack.Steps) == 0 && step.Beat > 0 {
			table.Fail("rest", errors.New("the first step cannot follow a rest"))
		}
		if step.Strike != nil {
			if err := checkRoom(*step.Strike); err != nil {
				table.Fail("", err)
			}
		}
		attack.Steps = append(attack.Steps, step)
	}
	return attack, file.Err()
}

// checkRoom refuses a strike that no stance clears.
func checkRoom(strike sim.Outline) error {
	if !fullReach.canDodge(strike) {
		return fmt.Errorf("no lean or duck dodges this %s: leave the head more room", strike.Form)
	}
	return nil
}

func readStep(t *tomldoc.Table) (step plugins.AttackStep) {
	t.Require("shape")
	switch t.Choice("shape", "bolt", []string{"bolt", "row", "wall", "blade", "beam", "laser"}) {
	case "bolt":
		step.Marked = t.Bool("marked", false)
	case "row":
		step.Width = t.Number("width", 3.2, 1, maxRowWidth)
	case "wall":
		gap := sim.Stance{Lean: t.Number("lean", 0, -1, 1), Duck: t.Number("duck", 0, 0, 1)}
		step.Strike = new(wall(gap.Offset(), t.Number("width", 0.7, 0.1, 4), t.Number("height", 2, 0.1, 4)))
	case "blade":
		step.Strike = new(blade(t.Number("angle", 0, -360, 360), t.Number("reach", 0.05, -1, 1)))
	case "beam":
		step.Strike = new(beam(t.Number("angle", 0, -360, 360), t.Number("offset", 0, -1, 1)))
	case "laser":
		step.Strike = &sim.Outline{Form: sim.Laser, Radius: laserRadius}
	}
	return step
}

func wall(gap sim.Offset, width, height float32) sim.Outline {
	return sim.Outline{
		Form: sim.Wall,
		A:    sim.Offset{Right: gap.Right - width/2, Up: gap.Up - height/2},
		B:    sim.Offset{Right: gap.Right + width/2, Up: gap.Up + height/2},
	}
}

// blade returns a blade that comes from a side, given in degrees clockwise from above. Its edge reaches some metres
// past the middle of an upright head.
func blade(degrees, reach float32) sim.Outline {
	a, b := chord(degrees, -reach)
	return sim.Outline{Form: sim.Blade, A: a, B: b}
}

// beam returns a beam that sweeps from left to right, some metres above the upright eye. Its path is then turned
// clockwise about that eye.
func beam(degrees, offset float32) sim.Outline {
	a, b := chord(degrees, offset)
	return sim.Outline{Form: sim.Beam, A: a, B: b, Radius: beamRadius}
}

// chord returns the ends of a level line at a height, after it has been turned clockwise about the upright eye.
func chord(degrees, height float32) (a, b sim.Offset) {
	sin := geom.Sin(degrees * geom.Degree)
	cos := geom.Cos(degrees * geom.Degree)
	end := func(along float32) sim.Offset {
		return sim.Offset{Right: along*cos + height*sin, Up: height*cos - along*sin}
	}
	return end(-halfBeamPath), end(halfBeamPath)
}
