package enemies

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/ai/fuzzy"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
)

// The input variables of the fuzzy rules.
const (
	health = iota
	distance
	visibility
	allies
	factCount
)

// branch is a robot's top-level behaviour. The fuzzy rules give each a score.
type branch uint8

const (
	explore branch = iota
	attack
	retreat
	branchCount
)

var (
	factNames   = [factCount]string{"health", "distance", "visibility", "allies"}
	branchNames = [branchCount]string{"explore", "attack", "retreat"}
)

const (
	defaultStature = 1.15
	maxAttacks     = 16 // as many as [plugins.Orders] has bits for
)

// kind is a kind of enemy, validated and with its defaults filled in.
type kind struct {
	plugins.EnemyKind
	rig             *rig
	custom          *customModel // used for drawing and hit detection, if the kind has a model
	facts, branches []int        // for each of the rules' inputs and outputs
}

func newKind(e plugins.EnemyKind) (k kind, err error) {
	e.Stature = cmp.Or(e.Stature, defaultStature)
	e.Sight = cmp.Or(e.Sight, 30)
	e.Rest = cmp.Or(e.Rest, 1)
	k = kind{EnemyKind: e}
	build := builds[cmp.Or(e.Build, "plain")]
	switch {
	case e.Name == "":
		return k, errors.New("an enemy kind needs a name")
	case !(min(e.Health, e.BoltSpeed, e.Range, e.WindUp) > 0):
		return k, fmt.Errorf("enemy kind %q needs health, a range, a wind-up and a bolt speed above zero", e.Name)
	case !(min(e.Speed, e.Stature, e.Sight, e.Hearing, e.Voice, e.Rest, e.Damage, e.Volley, e.Shield, float32(e.FirstWave)) >= 0):
		return k, fmt.Errorf("enemy kind %q has a number that is negative", e.Name)
	case len(e.Attacks) > maxAttacks:
		return k, fmt.Errorf("enemy kind %q has more than %d attacks", e.Name, maxAttacks)
	case build == nil:
		return k, fmt.Errorf("enemy kind %q: %w", e.Name, described.Unknown("build", e.Build, slices.Collect(maps.Keys(builds))))
	}
	k.rig = newRig(build, e.Stature)
	if e.Model != nil {
		k.custom, err = newCustomModel(e)
		if err != nil {
			return k, fmt.Errorf("enemy kind %q: %w", e.Name, err)
		}
		k.rig.coarseFigure = k.custom.coarseFigure()
	}
	if e.Rules == nil {
		return k, nil
	}
	k.facts, err = lookUp(e.Rules.Inputs(), factNames[:])
	if err == nil {
		k.branches, err = lookUp(e.Rules.Outputs(), branchNames[:])
	}
	if err != nil {
		err = fmt.Errorf("the rules of enemy kind %q: %w", e.Name, err)
	}
	return k, err
}

func lookUp(names, known []string) (indices []int, err error) {
	for _, name := range names {
		i := slices.Index(known, strings.ToLower(name))
		if i < 0 {
			return nil, fmt.Errorf("unknown variable %q (choose from %s)", name, strings.Join(known, ", "))
		}
		indices = append(indices, i)
	}
	return indices, nil
}

// scorer evaluates one kind's fuzzy rules.
type scorer struct {
	kind            *kind
	evaluator       *fuzzy.Evaluator // nil if it has none
	inputs, outputs []float64
}

func (s *system) newScorers() []scorer {
	judges := make([]scorer, len(s.kinds))
	for i := range judges {
		k := &s.kinds[i]
		judges[i] = scorer{kind: k, inputs: make([]float64, len(k.facts)), outputs: make([]float64, len(k.branches))}
		if k.Rules != nil {
			judges[i].evaluator = k.Rules.NewEvaluator()
		}
	}
	return judges
}

func (j *scorer) score(facts [factCount]float32) (scores [branchCount]float32) {
	if j.evaluator == nil {
		scores[attack] = min(1, 4*facts[visibility])
		scores[explore] = 1 - scores[attack]
		return scores
	}
	for i, fact := range j.kind.facts {
		j.inputs[i] = float64(facts[fact])
	}
	j.evaluator.Evaluate(j.inputs, j.outputs)
	for i, b := range j.kind.branches {
		if !math.IsNaN(j.outputs[i]) {
			scores[b] = float32(j.outputs[i])
		}
	}
	return scores
}

// strengths returns how strongly each rule fired in the last scoring.
func (j *scorer) strengths() []float64 {
	if j.evaluator == nil {
		return nil
	}
	return j.evaluator.Strengths()
}
