package server

import (
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/match/bot"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

const (
	intermission       = 10 * sim.TicksPerSecond
	enemiesDueBy       = 15 * sim.TicksPerSecond
	maxRoundTicks      = 12 * 3600 * sim.TicksPerSecond // so that a float32 still tells any two ticks apart, as seconds too
	roleChangeCooldown = 3 * second                     // so that spectating and rejoining is no quicker way to heal than dying
)

// round is one match.
type round struct {
	protocol.Round
	world     *sim.World
	source    *replication.Source
	shown     *sim.Snapshot // the state from which the latest snapshot is written
	decidedAt sim.Tick
	names     map[sim.Entity]string // for the recording
	departed  []protocol.Member     // whose players have been removed, oldest first

	squad          *bot.Squad // nil on a server without bots
	bots           []*rosterEntry
	lastEvents     []sim.Event // a copy of the last step's, for the bots
	playersChanged bool        // whether any have come or gone since the teams were last balanced
}

func (s *Server) beginRound() error {
	config := &s.config
	seed := uint64(rand.Uint32())
	if config.Seed != nil {
		seed = *config.Seed
	}
	world, err := sim.NewWorld(config.Host.Rules, config.Map, seed)
	if err != nil {
		return err
	}
	for _, b := range s.round.bots {
		s.broadcasts.gone = append(s.broadcasts.gone, b.member.Seat)
	}
	s.round = round{
		Round: protocol.Round{Number: s.round.Number + 1, Map: config.Map.Name, MapSum: s.mapSum, Seed: seed},
		world: world, source: replication.NewSource(s.schema, &world.Snapshot), shown: &sim.Snapshot{}, names: map[sim.Entity]string{},
	}
	setup := match.Setup{Mode: config.Mode, Goal: config.Goal, Difficulty: config.Difficulty, Options: config.Options}
	if err := setup.Apply(world); err != nil { // after NewSource, so that its changes are replicated
		return err
	}
	if config.Bots > 0 {
		s.round.squad = bot.NewSquad(world, config.Host.Rules, config.Map, seed)
	}
	config.Recorder.Begin(config.Map, config.MapName, seed)
	s.log.Info("round", "map", config.Map.Name, "mode", world.ModeRules().Name, "goal", config.Goal, "seed", seed)
	for _, c := range s.seated {
		s.sendRound(c)
	}
	return nil
}

// sendRound asks a client to load the round.
func (s *Server) sendRound(c *client) {
	c.clientRound = clientRound{}
	c.member = protocol.Member{Seat: c.member.Seat, Name: c.member.Name}
	if c.listed { // A join that is still pending gains no time from a new round.
		c.deadline = s.clock().Add(loadTimeout)
	}
	invitation := s.round.Round
	invitation.Seat = c.member.Seat
	c.conn.Send(protocol.Message{Round: &invitation}.Encode())
}

// enterRound takes a client that is ready into the round.
func (s *Server) enterRound(c *client) {
	c.sender = replication.NewSender(s.round.source, false)
	if !c.wantsToSpectate {
		s.spawnPlayer(c)
	}
	if !c.listed {
		c.listed = true
		s.broadcasts.joined = append(s.broadcasts.joined, c.member.Name)
		s.log.Info("joined", "name", c.member.Name, "address", c.conn.Addr().String(), "spectator", c.wantsToSpectate)
	}
	s.sendWholeRoster(c)
}

// spawnPlayer gives a client a player, with the score that they had.
func (s *Server) spawnPlayer(c *client) {
	c.member.Player = uint64(privileged.Of(s.round.world).JoinWith(c.score))
	c.updateScore(s.round.world)
	c.deadFor = 0
	s.round.playersChanged = true
}

// despawnPlayer removes a client's player, if it has one.
func (s *Server) despawnPlayer(c *client) {
	if c.member.Player != 0 {
		s.round.noteDeparture(c.member)
		s.round.world.Despawn(c.player())
		c.member.Player = 0
		c.member.Team = 0
	}
}

// runMatch is the part of a tick that advances the match and sends snapshots.
func (s *Server) runMatch() error {
	r := &s.round
	if r.squad != nil && !slices.ContainsFunc(s.seated, (*client).isInRound) {
		return nil // Bots get no head start while people load the map.
	}
	ok := s.config.Host.Try(s.step)
	if !ok { // a plugin's panic has left the world in mid-step
		return s.beginRound()
	}
	s.sendSnapshots()
	switch {
	case r.world.Match().Outcome == sim.Undecided && r.world.Tick() < maxRoundTicks:
	case r.decidedAt == 0:
		r.decidedAt = r.world.Tick()
		s.announceOutcome()
	case r.world.Tick()-r.decidedAt >= intermission:
		return s.beginRound()
	}
	return nil
}

func (s *Server) step() {
	r := &s.round
	w := r.world
	for _, c := range s.seated {
		if c.isInRound() {
			s.updateRole(c)
			c.commands.play(w, c.player())
		}
	}
	if r.squad != nil {
		s.runBots()
	}
	switch w.Tick() + 1 {
	case enemiesDueBy:
		s.warnOfNoEnemies()
	case maxRoundTicks:
		r.endOnTime()
	}
	events := w.Step()
	s.captureSnapshot(events)
	for _, event := range events {
		if death, ok := event.(sim.Death); ok {
			s.announceDeath(death)
		}
	}
	for _, c := range s.seated {
		c.updateScore(w)
		if p := sim.Players.Get(w, c.player()); p != nil {
			c.score = p.Score
		}
	}
	for _, b := range r.bots {
		b.updateScore(w)
	}
	if r.squad != nil {
		r.lastEvents = append(r.lastEvents[:0], events...)
	}
	s.record(events)
	if s.config.OnTick != nil {
		s.config.OnTick(w, events)
	}
}

func (s *Server) record(events []sim.Event) {
	r := &s.round
	if s.config.Recorder == nil {
		return
	}
	clear(r.names)
	for e := range s.entries() {
		if e.player() != 0 {
			r.names[e.player()] = e.member.Name
		}
	}
	s.config.Recorder.Tick(&r.world.Snapshot, events, replay.Viewer{Names: r.names})
}

// updateRole switches a client between playing and spectating as it has asked, and respawns a player who has been dead
// for long enough.
func (s *Server) updateRole(c *client) {
	w := s.round.world
	switch plays := w.Exists(c.player()); {
	case c.wantsToSpectate == plays && s.now >= c.nextRoleChange:
		s.despawnPlayer(c)
		if !c.wantsToSpectate {
			s.spawnPlayer(c)
		}
		c.nextRoleChange = s.now + roleChangeCooldown
		c.send(protocol.Message{Roster: &protocol.Roster{Members: []protocol.Member{c.member}}}.Encode())
	case !plays || sim.Living(w, c.player()):
		c.deadFor = 0
	case c.deadFor < match.RespawnAfter:
		c.deadFor++
	case !match.IsEliminated(&w.Snapshot, c.player()):
		w.Respawn(c.player())
	}
}
