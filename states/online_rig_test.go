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

// smallGround is a small floor, whose light is quick to bake.
var smallGround = strings.ReplaceAll(ground, "99", "8")

// onlineRig is a server on loopback, whose ticks are stepped by the test, and some players' rigs.
type onlineRig struct {
	*server.Server
	t      *testing.T
	mod    string // that has the map
	rigs   []*rig
	frozen bool // whether the server has hung
}

func newOnlineRig(t *testing.T, config server.Config) *onlineRig {
	t.Helper()
	return newOnlineRigOn(t, config, smallGround)
}

func newOnlineRigOn(t *testing.T, config server.Config, mapTOML string, extra ...plugins.Plugin) *onlineRig {
	t.Helper()
	p := &onlineRig{t: t, mod: t.TempDir()}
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

func (p *onlineRig) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// newPlayer returns a new player who is on the Multiplayer page.
func (p *onlineRig) newPlayer(name string, extra ...plugins.Plugin) *rig {
	r := newModdedRig(p.t, smallGround, []string{p.mod}, extra...)
	r.Settings.Name = name
	r.game.Network.Known.File = filepath.Join(p.t.TempDir(), "known")
	r.tap("Escape")
	r.click("Start screen", "Multiplayer")
	p.rigs = append(p.rigs, r)
	return r
}

// dial has a player ask to join.
func (p *onlineRig) dial(r *rig) {
	r.click("Join")
	r.enter(p.Addr().String())
}

// join returns a player who is in the match.
func (p *onlineRig) join(name string, extra ...plugins.Plugin) *rig {
	r := p.newPlayer(name, extra...)
	p.dial(r)
	p.await(name+" in the match", func() bool { return r.Online != nil && r.Online.Name(r.Player()) == name })
	return r
}

// await plays on until a condition holds. Between two frames, the sockets' goroutines get their turn.
func (p *onlineRig) await(what string, holds func() bool) {
	p.t.Helper()
	const ticks = 3 // to a frame
	poll := time.NewTicker(100 * time.Microsecond)
	defer poll.Stop()
	for giveUp := time.Now().Add(time.Minute); !holds(); <-poll.C {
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

func (p *onlineRig) awaitText(r *rig, text string) {
	p.t.Helper()
	p.await(text, func() bool {
		_, shown := r.find(text)
		return shown
	})
}

func (p *onlineRig) pass(seconds float32) {
	until := p.World().Tick() + sim.Ticks(seconds)
	p.await("time passing", func() bool { return p.World().Tick() >= until })
}

// kill waits until the victim's spawn protection has ended, and kills them.
func (p *onlineRig) kill(victim, by *rig) {
	p.pass(2)
	p.World().Hurt(sim.Hit{Target: victim.Player(), By: by.Player(), Damage: 1000})
}

// enter types a text, and submits it.
func (r *rig) enter(text string) {
	r.Devices.Typed = text
	r.tap("Enter")
}
