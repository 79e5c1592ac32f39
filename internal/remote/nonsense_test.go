package remote

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"

	"github.com/flinch-game/flinch/internal/backstage"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/link"
	"github.com/flinch-game/flinch/internal/protocol"
	"github.com/flinch-game/flinch/internal/wire"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

// impostor is a server that says what a test tells it to.
type impostor struct {
	*link.Conn
	game   *Game
	world  *sim.World
	rules  *sim.Rules
	source *wire.Source
}

func newImpostor(t *testing.T, more ...plugins.Plugin) *impostor {
	l := must(link.Listen("127.0.0.1:0", link.NewIdentity(), nil))
	t.Cleanup(func() { l.Close("") })
	h, m := (&table{place: yard + "[[entity]]\nclass = 'saloon'\nat = [2, 0, 0]\n[[entity]]\nclass = 'pane'\nat = [0, 0, -3]"}).load()
	if len(more) > 0 {
		guard, list := host.NewGuard(stock.Plugins(more...), func(err error) { t.Log(err) })
		h = must(host.Load(list, nil))
		guard.Watch(h)
	}
	g := &Game{conn: must(link.Dial(t.Context(), l.Addr().String(), nil)), Round: protocol.Round{Map: "yard", MapSum: protocol.MapSum(m)}}
	t.Cleanup(g.Close)
	if err := g.Enter(h, m); err != nil {
		t.Fatal(err)
	}
	w := must(sim.NewWorld(h.Rules, m, 0))
	return &impostor{l.Accept(), g, w, h.Rules, wire.NewSource(must(wire.SchemaOf(h.Rules)), &w.Snapshot)}
}

// say returns when the client has taken a message in.
func (i *impostor) say(message []byte) {
	i.Send(message)
	i.Send(protocol.Message{Chat: &protocol.Chat{Text: "over"}}.Encode())
	for i.game.receive(); i.game.Err() == nil && i.game.Heard() == nil; i.game.receive() {
		<-i.game.conn.Arrived()
	}
}

func TestAServerThatMakesNoSenseEndsTheGameWithAReason(t *testing.T) {
	for reason, message := range map[string][]byte{
		"a message is garbled":            []byte("{"),
		"a snapshot is garbled":           protocol.Message{Bulk: []byte{0xff}}.Encode(),
		`"../x" is not the name of a map`: protocol.Message{Round: &protocol.Round{Map: "../x"}}.Encode(),
		"no snapshot has come":            []byte("{}"),
	} {
		i := newImpostor(t)
		i.say(message)
		for range longestSilence + 1 {
			i.game.Step(sim.Command{})
		}
		if err := i.game.Err(); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func TestAnotherRoundWaitsForItsMap(t *testing.T) {
	i := newImpostor(t)
	i.say(protocol.Message{Round: &protocol.Round{Number: 1, Map: "plaza", MapSum: "other"}}.Encode())
	if name, waiting := i.game.Waiting(); name != "plaza" || !waiting || i.game.Step(sim.Command{}) != nil {
		t.Errorf("it waits for %q: %v", name, waiting)
	}
	if err := i.game.Enter((&table{place: yard}).load()); err == nil || !strings.Contains(err.Error(), `"plaza" differs`) {
		t.Errorf("another map gives %v", err)
	}
}

func TestAPluginThatPanicsOnAServerIsOffOnlyUntilThePlayerLeaves(t *testing.T) {
	type bell interface{ Ring() }
	var rung bell
	calls := 0
	i := newImpostor(t, plugins.Plugin{Name: "clumsy", Provides: []plugins.Offer{plugins.Provide[bell](nil)}, Simulate: func(r *sim.Rules) error {
		r.AddController(func(*sim.World, sim.Entity, sim.Input) { panic("oops") })
		return nil
	}}, plugins.Plugin{Name: "user", Uses: []plugins.Need{plugins.Use(&rung)}, Simulate: func(r *sim.Rules) error {
		r.AddSystem(func(*sim.World) { calls++ })
		return nil
	}})
	for range wire.Stride {
		i.world.Step()
	}
	player := i.world.Join()
	i.source.Tick(&i.world.Snapshot, nil, nil)
	i.say(protocol.Message{Bulk: wire.NewSender(i.source, false).All(wire.Viewer{Player: player})}.Encode())
	i.game.Step(sim.Command{})
	calls = 0
	i.world.Despawn(player)
	if i.world.Step(); calls > 0 || i.game.Err() != nil {
		t.Fatalf("on the server, its user ran %d times, and the game has %v", calls, i.game.Err())
	}
	i.game.Close()
	if i.world.Step(); calls != 1 {
		t.Errorf("afterwards, its user ran %d times", calls)
	}
}

func TestComponentsFullOfNoiseDoNotPanicTheClient(t *testing.T) {
	for seed := range uint64(3 * *longer) {
		i, dice := newImpostor(t), rand.New(rand.NewPCG(seed, *luck))
		player := i.world.Join()
		for range wire.Stride {
			i.world.Step()
		}
		kinds, _ := backstage.Of(i.rules).Kinds()
		tables := backstage.Of(&i.world.Snapshot)
		for n := 0; n < 40; {
			kind := dice.IntN(len(kinds))
			if component, size := tables.Get(kind, dice.IntN(tables.Slots())), int(kinds[kind].Type.Size()); component != nil && size > 0 {
				unsafe.Slice((*byte)(component), size)[dice.IntN(size)], n = byte(dice.Uint32()), n+1
			}
		}
		i.source.Tick(&i.world.Snapshot, nil, nil)
		i.say(protocol.Message{Bulk: wire.NewSender(i.source, false).All(wire.Viewer{Player: player})}.Encode())
		for n := range 10 {
			c := romp(n)
			c.Buttons |= i.rules.Button("fire") | sim.Use*sim.Buttons(seed%2)
			i.game.Step(c)
		}
		t.Log(i.game.Err())
	}
}
