package maps

import (
	"errors"

	"github.com/flinch-game/flinch/assets/tomldoc"
)

const maxMedalThreshold = 10_000_000

// Medals are the least that earns each medal: points, or the stage to reach if the match is endless. The zero value
// leaves them to the game.
type Medals struct{ Bronze, Silver, Gold int }

func readMedals(file *tomldoc.Table) Medals {
	t := file.Table("medals")
	if len(t.Unread()) == 0 {
		return Medals{}
	}
	m := Medals{
		Bronze: t.Integer("bronze", 0, 0, maxMedalThreshold),
		Silver: t.Integer("silver", 0, 0, maxMedalThreshold),
		Gold:   t.Integer("gold", 0, 0, maxMedalThreshold),
	}
	t.RejectUnread()
	t.Require("bronze", "silver", "gold")
	if m.Bronze >= m.Silver || m.Silver >= m.Gold {
		file.Fail("medals", errors.New("silver must need more than bronze, and gold more than silver"))
	}
	return m
}
