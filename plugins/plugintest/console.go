package plugintest

import (
	"errors"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host/command"
	"github.com/flinch-game/flinch/sim"
)

// Console runs a line as the console does, and returns what it prints. It has the plugins' commands, and help, spawn,
// inspect, god and noclip. The crosshair is where [Match.Input] aims. A match from [Match.Connect] refuses cheats.
func (m *Match) Console(line string) (printed string, err error) {
	m.t.Helper()
	var out strings.Builder
	err = m.commands().Run(line, &out)
	return out.String(), err
}

// Complete returns what the console's Tab key offers for the last word of a line.
func (m *Match) Complete(line string) []string {
	m.t.Helper()
	_, matches := m.commands().Complete(line)
	return matches
}

func (m *Match) commands() *command.Table {
	m.t.Helper()
	table, err := command.NewTable(m.host, consoleTarget{m})
	if err != nil {
		m.t.Fatal(err)
	}
	return table
}

// consoleTarget implements [command.Target] for a match.
type consoleTarget struct{ match *Match }

func (t consoleTarget) View() command.View {
	m := t.match
	view := command.View{Now: &sim.Snapshot{}, Collision: m.Collision(), Player: m.Player, Replicated: m.link != nil}
	m.Save(view.Now)
	var eye geom.Pose
	if figure := sim.Figures.Get(m, m.Player); figure != nil {
		eye.At = figure.Eye()
	}
	view.Camera = eye.Turned(m.Input.Yaw, m.Input.Pitch, 0)
	return view
}

func (t consoleTarget) Cheat(run func(*sim.World) error) error {
	if t.match.link != nil {
		return errors.New("cheats are refused on a server")
	}
	return run(t.match.World)
}
