package server

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/sim"
)

// MaxBots is the most bots that a server may be asked for.
const MaxBots = 64

// runBots brings bots in for the seats that people have left free, and gives every bot its command.
func (s *Server) runBots() {
	r := &s.round
	for len(r.bots) < min(s.config.Bots, s.config.MaxSeats-len(s.seated)) {
		added := s.addBot()
		if r.world.Tick() > 0 {
			s.broadcasts.joined = append(s.broadcasts.joined, added.member.Name)
		}
	}
	if r.playersChanged {
		s.balanceTeams()
		r.playersChanged = false
	}
	r.squad.Think(r.lastEvents)
}

func (s *Server) addBot() *rosterEntry {
	r := &s.round
	player, name := r.squad.Add()
	added := &rosterEntry{listed: true, member: protocol.Member{Seat: s.freeSeat(), Name: s.freeName(name), Player: uint64(player), Bot: true}}
	added.updateScore(r.world)
	r.bots = append(r.bots, added)
	r.playersChanged = true
	return added
}

func (s *Server) removeBot(bot *rosterEntry) {
	r := &s.round
	r.noteDeparture(bot.member)
	r.squad.Remove(bot.player())
	r.bots = slices.DeleteFunc(r.bots, func(other *rosterEntry) bool { return other == bot })
	s.broadcasts.gone = append(s.broadcasts.gone, bot.member.Seat)
}

// takeSeatFromBot frees a seat for a newcomer, if bots hold all that are left.
func (s *Server) takeSeatFromBot() {
	if len(s.seated)+len(s.round.bots) >= s.config.MaxSeats {
		bot := s.round.spareBot(s.round.teamSizes())
		s.removeBot(bot)
		s.broadcasts.left = append(s.broadcasts.left, bot.member.Name)
	}
}

// balanceTeams replaces bots of large teams with bots of small ones, until no team with a bot is two players larger than
// another. A bot leaves and joins again, so that a mode sees nothing that a person could not do.
func (s *Server) balanceTeams() {
	r := &s.round
	w := r.world
	if len(w.ModeRules().Teams) == 0 || w.Match().Outcome != sim.Undecided {
		return
	}
	for range len(r.bots) {
		sizes := r.teamSizes()
		bot := r.spareBot(sizes)
		if sizes[r.teamOf(bot.player())] < slices.Min(sizes[1:])+2 || privileged.Of(w).IsTeamChosen(bot.player()) {
			return
		}
		s.removeBot(bot)
		moved := s.addBot().member
		s.broadcasts.queueChat("", moved.Name+" moved to "+w.TeamInfo(moved.Team).Name)
	}
}

// teamSizes counts the players of each team. It is indexed by [sim.Team].
func (r *round) teamSizes() []int {
	sizes := make([]int, len(r.world.ModeRules().Teams)+1)
	for player := range sim.Players.All(r.world) {
		sizes[r.teamOf(player)]++
	}
	return sizes
}

// spareBot returns the bot that will be missed least: of the largest team that has one, the one with the lowest score.
func (r *round) spareBot(sizes []int) *rosterEntry {
	sizeOfTeam := func(bot *rosterEntry) int { return sizes[r.teamOf(bot.player())] }
	return slices.MinFunc(r.bots, func(a, b *rosterEntry) int {
		return cmp.Or(sizeOfTeam(b)-sizeOfTeam(a), cmp.Compare(a.member.Columns[0], b.member.Columns[0]), b.member.Seat-a.member.Seat)
	})
}

// teamOf returns a player's team, or 0 if the mode has no such team.
func (r *round) teamOf(player sim.Entity) sim.Team {
	if team := sim.TeamOf(r.world, player); int(team) <= len(r.world.ModeRules().Teams) {
		return team
	}
	return 0
}
