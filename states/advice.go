package states

import (
	"fmt"

	"github.com/flinch-game/flinch/sim"
)

// strikeTips say how to read each form of strike. They name no movement, as the player may use only leans or ducks.
var strikeTips = map[sim.Form]string{
	sim.Wall:  "A wall has one gap, in a bright frame. Put your head in it, and hold it there.",
	sim.Blade: "A blade follows your feet. Move your head past its edge, the way that the chevrons point.",
	sim.Beam:  "A beam sweeps along its striped band. Keep your head out of the band until it has gone by.",
	sim.Laser: "A laser follows your head until its reticle closes. Wait for that, and then move your head.",
}

// fatalStrikeTip returns the tip for the strike that hit a player as the match ended, or "" if none did.
func fatalStrikeTip(now *sim.Snapshot, player sim.Entity) string {
	ended := now.Match().Ended
	for _, strike := range sim.Strikes.All(now) {
		if strike.Target == player && strike.Outcome == sim.StrikeHit && ended <= strike.Ends+1 {
			return strikeTips[strike.Form]
		}
	}
	return ""
}

// advice returns a tip about the strike that killed the player, or else a different one after each death.
func (s *soloSession) advice() string {
	if s.strikeTip != "" {
		return s.strikeTip
	}
	prompt := s.client.Prompt
	lean := fmt.Sprintf("lean with %s or %s", prompt("lean_left"), prompt("lean_right"))
	duck := "Duck under it with " + prompt("duck")
	if s.client.HeadPrompt("duck") != "" {
		lean, duck = "move your head aside", "Lower your head to duck under it"
	}
	row := "A row of bolts is too wide to lean from. " + duck + "."
	switch moves := s.client.Settings.Moves(); {
	case !moves.Lean:
		lean, row = "duck", "Stay upright until a row of bolts has left. "+duck+"."
	case !moves.Duck:
		row = "Stay upright until a bolt has left, or it is aimed at your lean."
	}
	tips := [...]string{
		"A bolt is aimed as it is fired. Wait for it to leave, and then " + lean + ".",
		"An arrow points to an attack that winds up out of view. When it doubles, the attack is on its way.",
		row,
		"Each dodge gives back a little health. A close one also raises the multiplier on your points.",
	}
	return tips[max(s.deaths-1, 0)%len(tips)]
}
