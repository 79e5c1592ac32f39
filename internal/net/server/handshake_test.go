package server

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/sim"
)

func TestARefusalNamesItsReasonAndChangesNothing(t *testing.T) {
	r := newRig(t, Config{Password: "sesame", MaxSeats: 1})
	before := r.World().Hash()
	other := r.build
	other.Plugins = nil
	r.connect().hello(protocol.Hello{}).expectDropped("needs a password")
	r.connect().hello(protocol.Hello{Password: "Sesame"}).expectDropped("wrong password")
	r.connect().hello(protocol.Hello{Password: "sesame", Build: other}).expectDropped(`plugin "weapons"`)

	mapless := r.connect().hello(protocol.Hello{Password: "sesame"})
	r.connect().hello(protocol.Hello{Password: "sesame"}).expectDropped("full")
	mapless.send(protocol.Message{Ready: &protocol.Ready{Number: mapless.round.Number, MapSum: "another"}})
	mapless.expectDropped(`map "field" differs`)

	if r.World().Hash() != before || len(r.seated)+len(r.connecting) > 0 || strings.Contains(strings.ToLower(r.lines.String()), "sesame") {
		t.Errorf("something has changed, or the log tells the password:\n%s", &r.lines)
	}
	r.connect().hello(protocol.Hello{Password: "sesame"}).ready()
}

func TestGuessesAtThePasswordAreSlowedHoweverManyCall(t *testing.T) {
	r := newRig(t, Config{Password: "sesame"})
	const guessers = 5
	for range guessers {
		r.connect().send(protocol.Message{Hello: &protocol.Hello{Password: "guess"}})
	}
	for refused, last := 0, -passwordRetryDelay; refused < guessers; refused, last = refused+1, r.now {
		r.await("one more is refused", func() bool { return strings.Count(r.lines.String(), "wrong password") > refused })
		if r.now-last < passwordRetryDelay {
			t.Fatalf("two guesses were answered %d ticks apart", r.now-last)
		}
	}
}

func TestLongHellosThatComeAtOnceAreReadAFewInEachTick(t *testing.T) {
	r := newRig(t, Config{})
	const guessers = 6
	var peers [guessers]*peer
	for i := range peers {
		peers[i] = r.connect()
	}
	r.await("they are connecting", func() bool { return len(r.connecting) == guessers })
	for _, p := range peers {
		p.send(protocol.Message{Hello: &protocol.Hello{Build: r.build, Name: strings.Repeat("a", maxHelloBytesPerTick/2)}})
	}
	for _, c := range r.connecting {
		<-c.conn.Arrived()
	}
	for want := 2; want <= guessers; want += 2 {
		r.serviceClients()
		if len(r.seated) != want {
			t.Fatalf("%d are seated, want %d", len(r.seated), want)
		}
	}
}

func TestNamesArePlainAndUnique(t *testing.T) {
	r := newRig(t, Config{})
	long := strings.Repeat("é", 30)
	var got []string
	for _, name := range []string{"Al", " al\u200b", "\x1b\n", long, long, "x\nlevel=ERROR"} {
		got = append(got, r.join(name).self().Name)
	}
	if want := []string{"Al", "al 2", "Player", long[:40], long[:36] + " 2", "x level=ERROR"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !strings.Contains(r.lines.String(), `name="x level=ERROR"`) {
		t.Errorf("a name is not quoted in the log:\n%s", &r.lines)
	}
}

func TestSilentClientsAreDroppedInTheEnd(t *testing.T) {
	r := newRig(t, Config{})
	mute := r.connect()
	loading := r.connect().hello(protocol.Hello{})
	frozen := r.join("Frozen")
	playing := r.join("Playing")
	r.await("the first is at the door", func() bool { return len(r.connecting) == 1 })
	for range 4 {
		r.time = r.time.Add(commandTimeout - 1)
		playing.command(sim.Command{}, 1)
	}
	mute.expectDropped("not greeted")
	loading.expectDropped("too long to load")
	frozen.expectDropped("no commands")
	playing.expectChat(": Frozen left")
}

func TestGarbledClientsAreDroppedAndHarmNobody(t *testing.T) {
	r := newRig(t, Config{})
	bystander := r.join("Al")
	rude := r.connect()
	rude.send(protocol.Message{Chat: &protocol.Chat{Text: "no hello"}})
	rude.expectDropped("garbled")
	for _, misbehave := range []func(*peer){
		func(p *peer) { p.Send([]byte("{nonsense")) },
		func(p *peer) {
			p.send(protocol.Message{Chat: &protocol.Chat{Text: strings.Repeat("a", maxMessageBytes)}})
		},
		func(p *peer) { p.Post([]byte("nonsense")) },
		func(p *peer) { p.send(protocol.Message{Bulk: []byte{1}}) },
		func(p *peer) { p.send(protocol.Message{Roster: &protocol.Roster{Gone: []int{0}}}) },
	} {
		p := r.join("Bo")
		misbehave(p)
		p.expectDropped("garbled")
	}
	r.steps(3)
	bystander.await("it is alone, and has a snapshot", func() bool { return len(bystander.members) == 1 && bystander.bulks > 0 })
	if players := sim.Players.Count(r.World()); players != 1 || bystander.Err() != nil {
		t.Errorf("%d players are left, and the bystander has %v", players, bystander.Err())
	}
}

func TestAThousandJoinsAndLeavesLeakNothing(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch})
	stayer := r.join("Stayer")
	visit := func(visitors int) (slots int, heap uint64) {
		var party [20]*peer
		for range visitors / len(party) {
			for i := range party {
				party[i] = r.dial()
				party[i].send(protocol.Message{Hello: &protocol.Hello{Build: r.build}})
				party[i].send(protocol.Message{Ready: &protocol.Ready{Number: r.round.Number, MapSum: r.mapSum}})
			}
			r.await("they are in", func() bool { return sim.Players.Count(r.World()) == 1+len(party) })
			r.steps(12)
			for _, p := range party {
				p.Close("bye")
			}
			for _, p := range party {
				<-p.Done()
			}
			stayer.await("they have gone", func() bool { return len(r.seated) == 1 && len(stayer.members) == 1 })
		}
		r.lines = bytes.Buffer{} // Reset would keep its memory.
		stayer.chat = nil
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return privileged.Of(&r.World().Snapshot).Slots(), memory.HeapAlloc
	}
	goroutines := goleak.IgnoreCurrent()
	slots, heap := visit(200) // by when all that keeps a history is full
	if slotsAfter, heapAfter := visit(800); slotsAfter > slots || heapAfter > heap+400<<10 || sim.Players.Count(r.World()) != 1 {
		t.Errorf("%d entities and %d bytes have become %d and %d", slots, heap, slotsAfter, heapAfter)
	}
	goleak.VerifyNone(t, goroutines)
}
