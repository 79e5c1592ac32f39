package states

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

// patch is ground that is quick to light.
var patch = strings.ReplaceAll(ground, "99", "8")

// party is a server on loopback, whose ticks are played by hand, and some players' rigs.
type party struct {
	*server.Server
	t      *testing.T
	mod    string // that has the map
	rigs   []*rig
	frozen bool // whether the server has hung
}

func newParty(t *testing.T, config server.Config) *party {
	t.Helper()
	return newPartyOn(t, config, patch)
}

func newPartyOn(t *testing.T, config server.Config, mapTOML string, extra ...plugins.Plugin) *party {
	t.Helper()
	p := &party{t: t, mod: t.TempDir()}
	p.must(os.Mkdir(filepath.Join(p.mod, "maps"), 0o777))
	p.must(os.WriteFile(filepath.Join(p.mod, "maps", "yard.toml"), []byte("version = 1\n"+mapTOML), 0o666))
	var err error
	config.Host, err = host.Load(append(extra, weapons.Plugin(), enemies.Plugin()), nil, p.mod)
	p.must(err)
	config.Map, err = config.Host.LoadMap("yard", p.must)
	p.must(err)
	config.Address = "127.0.0.1:0"
	config.Identity = transport.NewIdentity()
	config.Seed = new(uint64(1))
	p.Server, err = server.Listen(config)
	p.must(err)
	t.Cleanup(p.Close)
	return p
}

func (p *party) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// arrive returns a player who is on the Multiplayer page.
func (p *party) arrive(name string, extra ...plugins.Plugin) *rig {
	r := newModdedRig(p.t, patch, []string{p.mod}, extra...)
	r.Settings.Name = name
	r.game.Network.Known.File = filepath.Join(p.t.TempDir(), "known")
	r.tap("Escape")
	r.click("Start screen", "Multiplayer")
	p.rigs = append(p.rigs, r)
	return r
}

// dial has them ask to join.
func (p *party) dial(r *rig) {
	r.click("Join")
	r.enter(p.Addr().String())
}

// join returns a player who is in the match.
func (p *party) join(name string, extra ...plugins.Plugin) *rig {
	r := p.arrive(name, extra...)
	p.dial(r)
	p.await(name+" in the match", func() bool { return r.Online != nil && r.Online.Name(r.Player()) == name })
	return r
}

// await plays on until something is so. Between two frames, the sockets' goroutines get their turn.
func (p *party) await(what string, isSo func() bool) {
	p.t.Helper()
	const ticks = 3 // to a frame
	poll := time.NewTicker(100 * time.Microsecond)
	defer poll.Stop()
	for giveUp := time.Now().Add(time.Minute); !isSo(); <-poll.C {
		if time.Now().After(giveUp) {
			p.t.Fatalf("a minute passed without %s", what)
		}
		for i := 0; i < ticks && !p.frozen; i++ {
			p.must(p.Step())
		}
		for _, r := range p.rigs {
			r.frame(ticks * sim.TickSeconds)
		}
	}
}

func (p *party) awaitText(r *rig, text string) {
	p.t.Helper()
	p.await(text, func() bool {
		_, shown := r.find(text)
		return shown
	})
}

func (p *party) pass(seconds float32) {
	until := p.World().Tick() + sim.Ticks(seconds)
	p.await("time passing", func() bool { return p.World().Tick() >= until })
}

// kill waits until the victim is no longer sheltered.
func (p *party) kill(victim, by *rig) {
	p.pass(2)
	p.World().Hurt(sim.Hit{Target: victim.Player(), By: by.Player(), Damage: 1000})
}

// enter types a text, and ends it.
func (r *rig) enter(text string) {
	r.Devices.Typed = text
	r.tap("Enter")
}
