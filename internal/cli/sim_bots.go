package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/match/bot"
	"github.com/flinch-game/flinch/sim"
)

// checkMode checks the flags that ask for a shared match, and settles the setup. Bots without a mode play co-op.
func (t *simRun) checkMode(rules *sim.Rules, wholeCampaign bool, warn func(error)) (err error) {
	o := &t.shared
	if wholeCampaign && (o.mode != "" || o.bots > 0 || o.goal != nil) {
		return usageError{errors.New("the campaign is played alone: give --mode, --bots and --goal with one map")}
	}
	if o.mode == "" && o.bots > 0 {
		o.mode = rules.Modes()[sim.Coop].Name
	}
	t.setup, err = o.setup(rules, t.difficulty)
	if err != nil {
		return err
	}
	mode := rules.Modes()[t.setup.Mode]
	if o.goal != nil && !mode.SidesCompete() {
		return usageError{errors.New("--goal needs a --mode in which sides compete, such as deathmatch")}
	}
	if mode.Versus && o.bots == 0 {
		warn(fmt.Errorf("the bot has no opponent in %s: add some with --bots N", mode.Name))
	}
	return nil
}

// addBots has the other bots join a match after its player, and names them all. It returns the function that gives the
// player's next command, and in a shared match everyone else's too.
func (t *simRun) addBots(m *match.Match, rules *sim.Rules) (think func(lastEvents []sim.Event) sim.Command) {
	if t.setup.Mode == sim.Solo {
		player := bot.New(t.bot, m, rules, *t.seed)
		return func(lastEvents []sim.Event) sim.Command { return player.Command(m.Now, lastEvents) }
	}
	squad := bot.NewSquad(m.World(), rules, m.Map, *t.seed)
	squad.StandIn(t.bot, m.Player)
	m.Names = map[sim.Entity]string{m.Player: t.bot}
	for range t.shared.bots {
		player, name := squad.Add()
		m.Names[player] = name
	}
	return func(lastEvents []sim.Event) sim.Command {
		squad.Think(lastEvents)
		return sim.Players.Get(m.World(), m.Player).Command
	}
}

// outcomeOf returns how a match has ended for its player.
func outcomeOf(m *match.Match) string {
	outcome := sim.OutcomeFor(m.Now, m.Player)
	if outcome == sim.Lost && m.Now.Match().Mode == sim.Solo {
		return "dead"
	}
	return [...]string{sim.Undecided: "timeout", sim.Won: won, sim.Lost: "lost", sim.Drawn: "drawn"}[outcome]
}

// winnerOf returns the name of the team or the player that has beaten the others, or "" if none has.
func winnerOf(m *match.Match) string {
	winner := m.Now.Match().Winner
	return cmp.Or(m.Now.TeamInfo(winner.Team).Name, m.Names[winner.Player])
}
