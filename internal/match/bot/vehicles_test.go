package bot_test

import (
	"testing"

	"github.com/flinch-game/flinch/sim"
)

// drive is what befell a bot in vehicles, over some matches.
type drive struct {
	won, dodges    int32
	minutes        float32
	crashes, shots float32 // the damage that each did to its vehicle
}

func (d *drive) damagePerMinute() float32 { return (d.crashes + d.shots) / d.minutes }

func driveMatches(t *testing.T, on venue, kind string, matches int32) (d drive) {
	t.Helper()
	for seed := range uint64(matches) {
		m, player := on.start(t, kind, "normal", seed+1)
		var events []sim.Event
		for m.Now.Match().Outcome == sim.Undecided && m.Now.Tick() < sim.Ticks(patience) {
			events = m.Step(player.Command(m.Now, events))
			if vehicle := sim.VehicleOf(m.Before, m.Player); vehicle != 0 {
				d.count(events, vehicle)
			}
		}
		if m.Now.Match().Outcome == sim.Won {
			d.won++
		}
	}
	t.Logf("%s, %s: %+v", on.level.Title, kind, d)
	return d
}

func (d *drive) count(events []sim.Event, vehicle sim.Entity) {
	d.minutes += sim.TickSeconds / 60
	crashed := false
	for _, event := range events {
		crashed = crashed || event.EventName() == "crash"
		switch e := event.(type) {
		case sim.Dodge:
			d.dodges++
		case sim.Hit:
			if e.Target != vehicle {
				continue
			}
			if crashed {
				d.crashes += e.Damage
			} else {
				d.shots += e.Damage
			}
		}
	}
}

// The damage is compared by the minute, because a bot that dies early has little time to take any.
func TestInVehiclesTheDodgerTakesFarLessDamageThanTheStander(t *testing.T) {
	needLong(t)
	for _, name := range []string{"valley", "city"} {
		t.Run(name, func(t *testing.T) {
			on := venueOf(t, name)
			dodger := driveMatches(t, on, "dodger", longSeeds)
			stander := driveMatches(t, on, "stander", longSeeds)
			if dodger.won < minWins["normal"] || 2*stander.won >= longSeeds || 2*dodger.damagePerMinute() > stander.damagePerMinute() {
				t.Errorf("the dodger has %+v, and the stander %+v", dodger, stander)
			}
		})
	}
}
