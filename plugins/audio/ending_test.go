package audio

import (
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// playlist is an audio facade that notes what is played.
type playlist struct {
	plugins.Audio
	played, looped []string
}

func (p *playlist) Play(v plugins.Voice) { p.played = append(p.played, v.Sound) }
func (p *playlist) Loop(v plugins.Voice) { p.looped = append(p.looped, v.Sound) }

func TestVictoryIsPlayedOnceAndOnlyToTheWinner(t *testing.T) {
	m := plugintest.New(t, "")
	m.SetMode(sim.Deathmatch, 0)
	loser := m.Join()
	m.EndMatch(sim.SideOf(m, m.Player))
	for listener, want := range map[sim.Entity]string{m.Player: "music_won", loser: "music_over", 0: "music_over"} {
		var s soundtrack
		var p playlist
		for range 2 {
			s.update(&plugins.Frame{Now: &m.Snapshot, Player: listener}, &p)
		}
		if got := strings.Join(p.played, " "); got != want {
			t.Errorf("player %d heard %q, not %q", listener, got, want)
		}
	}
}

func TestAnAllysBoltSoundsNoWarning(t *testing.T) {
	for mode, warns := range map[sim.Mode]bool{sim.Coop: false, sim.Deathmatch: true} {
		m := plugintest.New(t, "")
		m.SetMode(mode, 0)
		bolt := m.Launch(sim.Aim{Shooter: m.Join(), Target: m.Player, From: geom.V(0, 1, -9), Speed: 10})
		var p playlist
		new(foley).update(&plugins.Frame{Now: &m.Snapshot, Player: m.Player, Events: []sim.Event{sim.Launch{Bolt: bolt}}}, &p)
		if slices.Contains(p.played, "launch") != warns || slices.Contains(p.looped, "bolt") != warns {
			t.Errorf("in mode %d, the sounds are %v and %v", mode, p.played, p.looped)
		}
	}
}
