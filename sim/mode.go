package sim

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// Mode identifies a game mode. [Rules.AddMode] returns one, and [Snapshot.ModeRules] describes that of a match.
type Mode uint8

// The modes that all rules have.
const (
	Solo       Mode = iota // one player, who loses by dying
	Coop                   // players cannot hurt each other, and win together
	Deathmatch             // there are no enemies, and the first to reach the goal wins
)

// MaxColumns is the most columns that a scoreboard has: three of the mode's own, and kills, deaths and dodges.
const MaxColumns = 6

const maxModes = 256

// ModeRules describes a game mode for a shared match. Only Name is required.
//
// TimeLimit, Eliminated, Status and Objectives run on each player's machine too, so they may read only what is sent to
// that player. For a spectator, the entity is 0 unless they look through a player's eyes.
type ModeRules struct {
	Name  string // for --mode: lower-case letters, digits, - and _
	Title string // for menus; the name, if empty
	About string // one sentence that tells a new player how to win

	// Versus has the players fight each other. The map's enemies are removed, and players carry the deathmatch weapons.
	Versus bool
	// Teams lists the teams, eight at most. The first is [Team] 1. With none, each player is a side of their own.
	Teams []TeamInfo
	// FriendlyFire lets allies hurt each other.
	FriendlyFire bool
	// Goal is the default for [Match.Goal]: the side that leads with that score wins. With 0, no score ends the match.
	Goal int32
	// TimeLimit returns the minutes after which the side that leads wins, or 0 for no limit. Players who do not compete
	// win by lasting that long. The function that [AddOption] returns will do.
	TimeLimit func(State) (minutes int)
	// Columns lists up to three scoreboard columns, which [Rules.AddMode] follows with kills, deaths and dodges. Players
	// are ranked by the first, and without teams that is their side's score.
	Columns []Column

	// Begin runs once for each match in this mode, after the map has spawned and before anyone joins.
	Begin func(*World)
	// Tick runs after the systems, until the match is decided.
	Tick func(*World)
	// Assign returns a player's team, each time that they spawn. With 0 they keep their team, or join the smallest.
	Assign func(w *World, player Entity) Team
	// Spawn returns where a player should enter, and which way they face. They get the nearest free ground. If it returns
	// the zero Place, they enter as usual: at their team's [World.Base], or far from their opponents.
	Spawn func(w *World, player Entity) Place
	// Eliminated reports whether a player is out. While they are, they do not respawn, and if they join they enter dead.
	// It kills nobody who is already playing.
	Eliminated func(s *Snapshot, player Entity) bool

	// Status returns the line under the score on a player's HUD, such as "Take the hill".
	Status func(s *Snapshot, player Entity) string
	// Objectives returns the places that a player's HUD marks, most urgent first. A bot goes to the first.
	Objectives func(s *Snapshot, player Entity) []Objective
}

// Column is a column of the scoreboard.
type Column struct {
	Title string
	// Value runs only where the match does, so it may read any component.
	Value func(s *Snapshot, player Entity) int32
}

// Objective is a place that matters in a mode.
type Objective struct {
	Label  string    // a word or two, such as "Hill"
	At     geom.Vec3 // on the ground
	Radius float32   // in metres, of a zone to stand in, which is drawn on the ground; 0 for a point to touch
	Team   Team      // whose colour it takes; optional
}

// Announcement is the event that shows every player a line for a few seconds.
type Announcement struct {
	Text   string `json:"text"`             // "{player}" in it stands for the name of Player
	Player Entity `json:"player,omitempty"` // optional
	Team   Team   `json:"team,omitempty"`   // whose colour it takes; optional
}

// EventName returns "announcement".
func (Announcement) EventName() string { return "announcement" }

var modeName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// AddMode adds a game mode, which servers, `flinch sim` and the Host menu then offer. The plugin's systems and listeners
// run in every mode, so they should compare the result with [Match.Mode].
func (r *Rules) AddMode(m ModeRules) Mode {
	if err := r.checkMode(m); err != nil {
		r.fail(fmt.Errorf("mode %q: %w", m.Name, err))
		return Solo
	}
	m.Title = cmp.Or(m.Title, m.Name)
	m.Teams = slices.Clone(m.Teams)
	m.Columns = slices.Clone(m.Columns)
	for i, column := range m.Columns {
		m.Columns[i].Value = guardedQuery(r.Guard(), column.Value)
	}
	m.Columns = append(m.Columns, standardColumns...)
	m.TimeLimit = guardedTimeLimit(r.Guard(), m.TimeLimit)
	m.Begin = r.guardedIfSet(m.Begin)
	m.Tick = r.guardedIfSet(m.Tick)
	m.Assign = guardedQuery(r.Guard(), m.Assign)
	m.Spawn = guardedQuery(r.Guard(), m.Spawn)
	m.Eliminated = guardedQuery(r.Guard(), m.Eliminated)
	m.Status = guardedQuery(r.Guard(), m.Status)
	m.Objectives = guardedQuery(r.Guard(), m.Objectives)
	r.modes = append(r.modes, m)
	return Mode(len(r.modes) - 1)
}

func guardedTimeLimit(g Guard, limit func(State) int) func(State) int {
	return func(s State) (minutes int) {
		if limit != nil {
			g.Run(func() { minutes = limit(s) })
		}
		return minutes
	}
}

func (r *Rules) checkMode(m ModeRules) error {
	maxOwnColumns := MaxColumns - len(standardColumns)
	switch {
	case !modeName.MatchString(m.Name):
		return errors.New("its name must be lower-case letters, digits, - and _")
	case slices.Contains(r.modeNames(), m.Name):
		return errors.New("another mode has that name")
	case len(r.modes) == maxModes:
		return fmt.Errorf("there is room for only %d modes", maxModes)
	case m.Goal < 0:
		return errors.New("its goal must not be negative")
	case len(m.Teams) == 1 || len(m.Teams) > maxTeams:
		return fmt.Errorf("give it no teams, or from 2 to %d", maxTeams)
	case slices.ContainsFunc(m.Teams, func(t TeamInfo) bool { return t.Name == "" || t.Colour.Bytes()[3] != 0xff }):
		return errors.New("each team needs a name and an opaque colour, such as 0x2f7bffff")
	case len(m.Columns) > maxOwnColumns:
		return fmt.Errorf("the scoreboard has room for %d columns of its own", maxOwnColumns)
	case slices.ContainsFunc(m.Columns, func(c Column) bool { return c.Title == "" || c.Value == nil }):
		return errors.New("each column needs a Title and a Value")
	}
	return nil
}

// Modes returns every mode, indexed by [Mode]. None of their functions is nil. Do not change them.
func (r *Rules) Modes() []ModeRules { return r.modes }

func (r *Rules) modeNames() []string {
	names := make([]string, len(r.modes))
	for i, m := range r.modes {
		names[i] = m.Name
	}
	return names
}

// ModeRules returns the description of the match's mode. None of its functions is nil. Do not change it.
func (s *Snapshot) ModeRules() *ModeRules {
	if mode := int(s.match().Mode); mode < len(s.rules.modes) {
		return &s.rules.modes[mode]
	}
	return &s.rules.modes[Solo] // A server or a replay may send any number.
}

// setMode begins a mode. Players who have already joined stay where they are.
func (w *World) setMode(m Mode, goal int32) {
	w.match().Mode = m
	w.match().Goal = goal
	mode := w.ModeRules()
	if mode.Versus {
		w.replaceEnemiesWithStarts()
	}
	w.layout = nil
	w.spawnPoints = w.findSpawnPoints()
	mode.Begin(w)
	for e := range Players.All(w) {
		w.assignTeam(e)
	}
}

func (w *World) replaceEnemiesWithStarts() {
	for e := range Enemies.All(w) {
		place := Places.Get(w, e)
		if place != nil {
			w.addStart(Place{At: place.At, Yaw: place.Yaw}, 0)
		}
		w.RemoveColliders(e)
		w.Despawn(e)
	}
}
