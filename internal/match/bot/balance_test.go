package bot_test

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/sim"
)

func TestTheHeadDecidesEachChapterOnFoot(t *testing.T) {
	for _, name := range []string{"pier", "plaza", "atrium", "station"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			on, matches := venueOf(t, name), seeds(1)
			play := func(kind string) record { return trial{kind: kind, difficulty: "normal", matches: matches}.play(t, on) }
			dodger, strafer, stander := play("dodger"), play("strafer"), play("stander")
			if strafer.hits < 3*max(1, dodger.hits) {
				t.Errorf("the strafer was hit %d times, and the dodger %d", strafer.hits, dodger.hits)
			}
			if 5*stander.won > matches || 10*dodger.won < 9*matches {
				t.Errorf("of %d matches, the stander won %d and the dodger %d", matches, stander.won, dodger.won)
			}
			if !*long && name != "plaza" {
				return
			}
			if keys := play("keys"); 10*keys.won < 7*matches {
				t.Errorf("of %d matches, keys won %d", matches, keys.won)
			}
		})
	}
}

func TestEachChapterBringsAnAttackThatNoEarlierOneHas(t *testing.T) {
	var known []string
	for _, chapter := range []struct{ name, attack string }{
		{"pier", "blade"}, {"plaza", "wall"}, {"atrium", "beam"}, {"station", "marked"}, {"valley", "laser"}, {"city", "slalom"},
	} {
		m, player := venueOf(t, chapter.name).start(t, "dodger", "normal", 1)
		if slices.Contains(known, chapter.attack) {
			t.Errorf("%s came before the %s", chapter.attack, chapter.name)
		}
		var events []sim.Event
		for !slices.Contains(known, chapter.attack) {
			if m.Now.Match().Outcome != sim.Undecided || m.Now.Tick() > sim.Ticks(patience) {
				t.Fatalf("the %s never brought %s", chapter.name, chapter.attack)
			}
			events = m.Step(player.Command(m.Now, events))
			for _, event := range events {
				if e, ok := event.(sim.WindUp); ok {
					known = append(known, e.Attack)
				}
			}
		}
	}
}

func TestAReturnedBoltGoesThroughAClosedShield(t *testing.T) {
	const room = `box = [{at = [0, -1, 0], size = [60, 1, 60]}]
entity = [{class = "player", at = [0, 0, 0]}, {class = "guardian", at = [0, 0, -12], yaw = 180, hold = true, attacks = "marked"}]`
	m, player := venueFrom(t, room, "weapons").start(t, "dodger", "normal", 1)
	var events []sim.Event
	var names []string
	for !slices.Contains(names, "return_impact") && m.Now.Tick() < sim.Ticks(20) {
		events = m.Step(player.Command(m.Now, events))
		names = names[:0]
		for _, event := range events {
			names = append(names, event.EventName())
		}
	}
	if !slices.Contains(names, "hit") || slices.Contains(names, "deflect") {
		t.Errorf("the last tick's events were %q", names)
	}
}
