//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

// These tune how a bot plays.
const (
	maxDecisionTicks = 90   // ticks for which it keeps to one decision
	maxTurnSpeed     = 2.5  // radians a second
	firingShare      = 0.35 // of its decisions
	jumpChance       = 0.1
	viewLag          = 9 // ticks
)

// botConfig is what all bots share.
type botConfig struct {
	build  protocol.Build
	mapSum string
	schema *replication.Schema
	fire   sim.Buttons
}

func newBotConfig(mapName string) (*botConfig, error) {
	h, err := host.Load(stock.Plugins(), nil)
	if err != nil {
		return nil, err
	}
	m, err := h.LoadMap(mapName, func(error) {})
	if err != nil {
		return nil, err
	}
	build, errBuild := protocol.BuildOf(h)
	schema, errSchema := replication.SchemaOf(h.Rules)
	return &botConfig{build, protocol.MapSum(m), schema, h.Rules.AddButton("fire")}, cmp.Or(errBuild, errSchema)
}

// bot is a client that decodes every snapshot, and runs, turns, leans and fires at random. It predicts nothing, so
// that hundreds can share a core.
type bot struct {
	*botConfig
	number   int
	conn     *transport.Conn
	receiver *replication.Receiver
	rng      *rand.Rand

	outbox   protocol.Commands
	datagram []byte
	command  sim.Command
	decideIn int     // ticks until the next decision
	turn     float32 // radians a tick
	sway     float32 // the phase of its lean

	audit            *audit
	snapshots, kills int
}

// joinAll connects all the bots at once, and returns when each has had its first snapshot.
func (k *botConfig) joinAll(ctx context.Context, address string, count int) ([]*bot, error) {
	bots := make([]*bot, count)
	errs := make([]error, count)
	var joining sync.WaitGroup
	for i := range bots {
		joining.Go(func() { bots[i], errs[i] = k.join(ctx, address, i) })
	}
	joining.Wait()
	return bots, cmp.Or(errs...)
}

func (k *botConfig) join(ctx context.Context, address string, number int) (b *bot, err error) {
	b = &bot{botConfig: k, number: number, rng: rand.New(rand.NewPCG(1, uint64(number)))}
	b.command = sim.Command{Sequence: uint32(number % 2), Yaw: b.between(-3, 3)} // half of them post in each tick
	b.receiver, err = replication.NewReceiver(k.schema, k.schema)
	if err != nil {
		return nil, err
	}
	b.conn, err = transport.Dial(ctx, address, nil)
	if err != nil {
		return nil, err
	}
	b.conn.Send(protocol.Message{Hello: &protocol.Hello{Build: k.build, Name: fmt.Sprint("Bot ", number)}}.Encode())
	for b.receiver.Ack().Bulks == 0 && b.conn.Err() == nil {
		<-b.conn.Arrived()
		b.receive()
	}
	return b, b.conn.Err()
}

func (b *bot) step() {
	b.receive()
	b.decide()
	b.outbox.List = append(b.outbox.List[max(0, len(b.outbox.List)+1-protocol.Repeats):], b.command)
	if b.command.Sequence%2 == 0 {
		b.outbox.Ack = b.receiver.Ack()
		b.datagram = b.outbox.Append(b.datagram[:0])
		b.conn.Post(b.datagram)
	}
}

func (b *bot) receive() {
	for m, ok := b.conn.Receive(); ok; m, ok = b.conn.Receive() {
		var err error
		if m.Reliable {
			err = b.read(m.Data)
		} else if m.Data[0] == b.outbox.Round && b.receiver.Ack().Bulks > 0 {
			err = b.readSnapshot(m.Data[1:])
		}
		if err != nil {
			b.conn.Close(err.Error())
		}
	}
}

func (b *bot) read(data []byte) error {
	switch m, err := protocol.Decode(data); {
	case err != nil:
		return err
	case m.Bulk != nil:
		return b.receiver.Read(m.Bulk)
	case m.Round != nil && b.receiver.Ack().Bulks > 0:
		return fmt.Errorf("round %d began in mid-run", m.Round.Number)
	case m.Round != nil:
		b.outbox.Round = m.Round.Number
		b.conn.Send(protocol.Message{Ready: &protocol.Ready{Number: m.Round.Number, MapSum: b.mapSum}}.Encode())
	}
	return nil
}

func (b *bot) readSnapshot(packet []byte) error {
	if err := b.receiver.Read(packet); err != nil {
		return err
	}
	b.snapshots++
	for _, event := range b.receiver.Events(b.receiver.Latest()) {
		if death, ok := event.(sim.Death); ok && death.By == b.receiver.Self() {
			b.kills++
		}
	}
	if b.audit != nil {
		b.audit.note(b)
	}
	return nil
}

func (b *bot) decide() {
	c := &b.command
	b.decideIn--
	if b.decideIn < 0 {
		b.decideIn = b.rng.IntN(maxDecisionTicks)
		b.turn = b.between(-maxTurnSpeed, maxTurnSpeed) * sim.TickSeconds
		c.Forward = sim.AxisOf(1)
		c.Right = sim.AxisOf(float32(b.rng.IntN(3) - 1))
		c.Buttons = 0
		if b.rng.Float32() < firingShare {
			c.Buttons |= b.fire
		}
		if b.rng.Float32() < jumpChance {
			c.Buttons |= sim.Jump
		}
	}
	b.sway += b.between(0, 4) * sim.TickSeconds
	c.Sequence++
	c.Viewed = b.receiver.Latest() - viewLag
	c.Yaw = geom.WrapAngle(c.Yaw + b.turn)
	c.Pitch = 0.1 * geom.Sin(b.sway/2)
	c.Lean = sim.AxisOf(geom.Sin(b.sway))
}

func (b *bot) between(low, high float32) float32 { return low + (high-low)*b.rng.Float32() }
