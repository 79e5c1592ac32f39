package attacks

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// validName matches what a map can list among a robot's attacks.
var validName = regexp.MustCompile(`^[a-z0-9_-]{1,64}$`)

func (s *system) AddAttack(attack plugins.Attack) error {
	added := plugins.Attack{Name: strings.ToLower(attack.Name), Fixed: attack.Fixed}
	switch {
	case s.closed:
		return fmt.Errorf("attack %q comes too late: add it from Simulate", attack.Name)
	case !validName.MatchString(added.Name):
		return fmt.Errorf("attack %q needs a name of up to 64 letters, digits, - and _", attack.Name)
	case s.indexOf(added.Name) >= 0:
		return fmt.Errorf("there is another attack named %q: rename one of them", added.Name)
	case len(attack.Steps) == 0 || len(attack.Steps) > maxSteps:
		return fmt.Errorf("attack %q needs from 1 to %d steps", added.Name, maxSteps)
	}
	for i, step := range attack.Steps {
		if step.Beat == 0 {
			step.Beat = added.Beats()
		}
		if err := checkStep(step, added.Beats()); err != nil {
			return fmt.Errorf("attack %q, step %d: %w", added.Name, i+1, err)
		}
		if step.Strike != nil {
			step.Strike = new(*step.Strike) // The caller may reuse its outline.
		}
		if step.Launch != nil {
			step.Launch = guarded(s.rules.Guard(), step.Launch)
		}
		added.Steps = append(added.Steps, step)
	}
	s.attacks = append(s.attacks, added)
	s.added[added.Name] = true
	return nil
}

// checkStep holds a plugin's step to the limits of a file's, given the first beat that is free.
func checkStep(step plugins.AttackStep, free int) error {
	switch {
	case free == 0 && step.Beat != 0:
		return errors.New("the first step's beat must be 0")
	case step.Beat < free || step.Beat > free+maxRest:
		return fmt.Errorf("its beat must be from %d to %d", free, free+maxRest)
	case !(step.Width >= 0 && step.Width <= maxRowWidth):
		return fmt.Errorf("its width must be from 0 to %d", maxRowWidth)
	case step.Strike == nil:
		return nil
	case step.Launch != nil:
		return errors.New("it has both a Strike and a Launch: give each a step")
	case step.Strike.Form > sim.Laser:
		return errors.New("its form must be a wall, a blade, a beam or a laser")
	}
	return checkRoom(*step.Strike)
}

// guarded returns a step's function under its plugin's panic guard. Once that plugin is disabled, the result launches
// the plain bolt, so that a robot with no other attack still fights.
func guarded(guard sim.Guard, own func(*sim.World, sim.Aim)) func(*sim.World, sim.Aim) {
	return func(w *sim.World, aim sim.Aim) {
		if !guard.Run(func() { own(w, aim) }) {
			w.Launch(aim)
		}
	}
}
