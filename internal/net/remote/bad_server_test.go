package remote

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

// fakeServer is a server that sends whatever a test tells it to.
type fakeServer struct {
	*transport.Conn
	game   *Game
	world  *sim.World
	rules  *sim.Rules
	source *replication.Source
}

func newFakeServer(t *testing.T, more ...plugins.Plugin) *fakeServer {
	l := must(transport.Listen("127.0.0.1:0", transport.NewIdentity(), nil))
	t.Cleanup(func() { l.Close("") })
	h, m := (&rig{place: yard + "[[entity]]\nclass = 'saloon'\nat = [2, 0, 0]\n[[entity]]\nclass = 'pane'\nat = [0, 0, -3]"}).load()
	if len(more) > 0 {
		guard, list := host.NewGuard(stock.Plugins(more...), func(err error) { t.Log(err) })
		h = must(host.Load(list, nil))
		guard.Watch(h)
	}
	g := &Game{conn: must(transport.Dial(t.Context(), l.Addr().String(), nil)), Round: protocol.Round{Map: "yard", MapSum: protocol.MapSum(m)}}
	t.Cleanup(g.Close)
	if err := g.Enter(h, m); err != nil {
		t.Fatal(err)
	}
	w := must(sim.NewWorld(h.Rules, m, 0))
	return &fakeServer{l.Accept(), g, w, h.Rules, replication.NewSource(must(replication.SchemaOf(h.Rules)), &w.Snapshot)}
}

// say sends a message, and returns when the client has handled it.
func (i *fakeServer) say(message []byte) {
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
		i := newFakeServer(t)
		i.say(message)
		for range snapshotTimeout + 1 {
			i.game.Step(sim.Command{})
		}
		if err := i.game.Err(); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func TestAnotherRoundWaitsForItsMap(t *testing.T) {
	i := newFakeServer(t)
	i.say(protocol.Message{Round: &protocol.Round{Number: 1, Map: "plaza", MapSum: "other"}}.Encode())
	if name, waiting := i.game.Waiting(); name != "plaza" || !waiting || i.game.Step(sim.Command{}) != nil {
		t.Errorf("it waits for %q: %v", name, waiting)
	}
	if err := i.game.Enter((&rig{place: yard}).load()); err == nil || !strings.Contains(err.Error(), `"plaza" differs`) {
		t.Errorf("another map gives %v", err)
	}
}

func TestAPluginThatPanicsOnAServerIsOffOnlyUntilThePlayerLeaves(t *testing.T) {
	type bell interface{ Ring() }
	var rung bell
	calls := 0
	i := newFakeServer(t, plugins.Plugin{Name: "clumsy", Provides: []plugins.Offer{plugins.Provide[bell](nil)}, Simulate: func(r *sim.Rules) error {
		r.AddController(func(*sim.World, sim.Entity, sim.Input) { panic("oops") })
		return nil
	}}, plugins.Plugin{Name: "user", Uses: []plugins.Need{plugins.Use(&rung)}, Simulate: func(r *sim.Rules) error {
		r.AddSystem(func(*sim.World) { calls++ })
		return nil
	}})
	for range replication.Stride {
		i.world.Step()
	}
	player := i.world.Join()
	i.source.Tick(&i.world.Snapshot, nil, nil)
	i.say(protocol.Message{Bulk: replication.NewSender(i.source, false).All(replication.Viewer{Player: player})}.Encode())
	i.game.Step(sim.Command{})
	calls = 0
	i.world.Despawn(player)
	i.world.Step()
	if calls > 0 || i.game.Err() != nil {
		t.Fatalf("on the server, its user ran %d times, and the game has %v", calls, i.game.Err())
	}
	i.game.Close()
	i.world.Step()
	if calls != 1 {
		t.Errorf("afterwards, its user ran %d times", calls)
	}
}

// begin spawns the client's player, and moves the match on to its first snapshot.
func (i *fakeServer) begin() (player sim.Entity) {
	player = i.world.Join()
	for range replication.Stride {
		i.world.Step()
	}
	return player
}

// sendAll sends the whole world as it now is, a snapshot later than before.
func (i *fakeServer) sendAll(player sim.Entity) {
	privileged.Of(&i.world.Snapshot).SetTick(int32(i.world.Tick() + replication.Stride))
	i.source.Tick(&i.world.Snapshot, nil, nil)
	i.say(protocol.Message{Bulk: replication.NewSender(i.source, false).All(replication.Viewer{Player: player})}.Encode())
}

// scramble changes random bytes of a world's components, and adds and removes some.
func (i *fakeServer) scramble(rng *rand.Rand, changes int) {
	kinds, _ := privileged.Of(i.rules).Kinds()
	tables := privileged.Of(&i.world.Snapshot)
	for changes > 0 {
		kind := rng.IntN(len(kinds))
		slot := rng.IntN(tables.Slots())
		component := tables.Get(kind, slot)
		size := int(kinds[kind].Type.Size())
		switch odds := rng.IntN(100); {
		case odds == 0:
			tables.Need(kind, slot)
		case odds == 1:
			tables.Remove(kind, slot)
		case component != nil && size > 0:
			unsafe.Slice((*byte)(component), size)[rng.IntN(size)] = byte(rng.Uint32())
			changes--
		}
	}
}

// No guard is on the plugins here, so a panic in one of them fails the test too.
func TestComponentsFullOfNoiseArePlayedWithoutAPanic(t *testing.T) {
	for seed := range uint64(40 * *longer) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			i := newFakeServer(t)
			player := i.begin()
			if seed%3 == 0 {
				privileged.Of(i.world).Play(player, sim.Command{Buttons: sim.Use}) // into the car
			}
			i.scramble(rand.New(rand.NewPCG(seed, *luck)), 1+int(seed%40))
			i.sendAll(player)
			for n := range 10 {
				c := moveEveryWay(n)
				c.Buttons |= i.rules.Button("fire") | sim.Use*sim.Buttons(seed%2)
				i.game.Step(c)
			}
			if err := i.game.Err(); err != nil || i.game.Now.Tick() == 0 {
				t.Errorf("it has got to tick %d, with %v", i.game.Now.Tick(), err)
			}
			if self := i.game.Player; self != 0 && (!hasPlayerComponents(i.game.Before, self) || !hasPlayerComponents(i.game.Now, self)) {
				t.Error("plugins are shown a player who lacks a core component")
			}
		})
	}
}

func TestABugInTheClientKeepsItsPanic(t *testing.T) {
	i := newFakeServer(t)
	i.sendAll(i.begin())
	i.game.state.smoother.body = nil
	defer func() {
		if recover() == nil || i.game.Err() != nil {
			t.Errorf("the panic was hidden, and the game has %v", i.game.Err())
		}
	}()
	i.game.Step(sim.Command{})
}

func TestAPlayerWhomPredictionDespawnsIsShownAsNobody(t *testing.T) {
	i := newFakeServer(t, plugins.Plugin{Name: "trapdoor", Simulate: func(r *sim.Rules) error {
		r.AddController(func(w *sim.World, e sim.Entity, in sim.Input) {
			if in.Buttons.Has(sim.Jump) {
				w.Despawn(e)
			}
		})
		return nil
	}})
	i.sendAll(i.begin())
	for range 3 {
		i.game.Step(sim.Command{Buttons: sim.Jump})
	}
	if i.game.Player != 0 || i.game.Err() != nil {
		t.Errorf("the player is %x, and the game has %v", i.game.Player, i.game.Err())
	}
}
