package plugintest

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

const packetBytes = 330 // of a snapshot, on a full server

// line is what joins a guest to the match that serves them. It loses nothing, and takes no time.
type line struct {
	server   *Match
	sender   *replication.Sender
	receiver *replication.Receiver
	mirror   sim.Snapshot
}

// Connect adds a remote player, and returns the match as their client has it: its world holds only what a server
// would have sent, one snapshot late, and its events are those that they would hear. Running either match runs
// both. Call [Match.Show] on only one of them.
func (m *Match) Connect() *Match {
	m.t.Helper()
	if m.line != nil {
		return m.line.server.Connect()
	}
	schema, err := replication.SchemaOf(m.host.Rules)
	if err != nil {
		m.t.Fatal(err)
	}
	receiver, err := replication.NewReceiver(schema, schema)
	if err != nil {
		m.t.Fatal(err)
	}
	receiver.Predicting = true
	guest := &Match{World: m.newWorld(), Player: m.Join(), t: m.t, host: m.host, level: m.level}
	receiver.Exempt(&guest.Snapshot)
	if m.source == nil {
		m.source = replication.NewSource(schema, &guest.Snapshot)
	}
	guest.line = &line{server: m, sender: replication.NewSender(m.source, false), receiver: receiver}
	guest.Save(&guest.line.mirror)
	guest.Input.Yaw = sim.Places.Get(m, guest.Player).Yaw
	for m.guests = append(m.guests, guest); !guest.Exists(guest.Player); {
		m.step(0)
	}
	for range replication.Stride { // until all else is as new as they are
		m.step(0)
	}
	return guest
}

// serve tells the guests of a step.
func (m *Match) serve(events []sim.Event) {
	if m.source == nil {
		return
	}
	due := m.source.Tick(&m.Snapshot, events, nil)
	for _, guest := range m.guests {
		l := guest.line
		if due {
			guest.receive()
		}
		shown := max(0, m.Tick()-replication.Stride)
		l.receiver.Show(&l.mirror, shown, guest.Collision())
		guest.Restore(&l.mirror)
		guest.events = append(guest.events, l.receiver.Events(shown)...)
	}
}

// receive has a guest sent a snapshot. Their first is of everything.
func (m *Match) receive() {
	l, viewer := m.line, replication.Viewer{Player: m.Player, Look: geom.Heading(m.Input.Yaw, m.Input.Pitch)}
	if figure := sim.Figures.Get(l.server, m.Player); figure != nil {
		viewer.Eye = figure.Eye()
	}
	var packet, bulk []byte
	if l.receiver.Latest() == 0 {
		bulk = l.sender.All(viewer)
	} else {
		packet, bulk = l.sender.Write(viewer, packetBytes)
	}
	for _, message := range [...][]byte{packet, bulk} {
		if message == nil {
			continue
		}
		if err := l.receiver.Read(message); err != nil {
			m.t.Fatal(err)
		}
	}
	l.sender.Ack(l.receiver.Ack())
}
