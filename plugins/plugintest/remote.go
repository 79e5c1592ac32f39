package plugintest

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

const packetBytes = 330 // of a snapshot, on a full server

// link is the simulated connection between a client and the match that serves it. It has no loss and no latency.
type link struct {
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
	if m.link != nil {
		return m.link.server.Connect()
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
	client := &Match{World: m.newWorld(), Player: m.Join(), t: m.t, host: m.host, level: m.level}
	receiver.Exempt(&client.Snapshot)
	if m.source == nil {
		m.source = replication.NewSource(schema, &client.Snapshot)
	}
	client.link = &link{server: m, sender: replication.NewSender(m.source, false), receiver: receiver}
	client.Save(&client.link.mirror)
	client.Input.Yaw = sim.Places.Get(m, client.Player).Yaw
	for m.clients = append(m.clients, client); !client.Exists(client.Player); {
		m.step(0)
	}
	for range replication.Stride { // until the rest of the world is as recent as the new player
		m.step(0)
	}
	return client
}

// shownPeer returns the server or the client that has a screen, or nil.
func (m *Match) shownPeer() *Match {
	if m.link != nil {
		return m.link.server.shownPeer()
	}
	if m.screen != nil {
		return m
	}
	for _, client := range m.clients {
		if client.screen != nil {
			return client
		}
	}
	return nil
}

// serve replicates a tick to the clients.
func (m *Match) serve(events []sim.Event) {
	if m.source == nil {
		return
	}
	due := m.source.Tick(&m.Snapshot, events, nil)
	for _, client := range m.clients {
		l := client.link
		if due {
			client.receive()
		}
		shown := max(0, m.Tick()-replication.Stride)
		l.receiver.Show(&l.mirror, shown, client.Collision())
		client.Restore(&l.mirror)
		client.events = append(client.events, l.receiver.Events(shown)...)
	}
}

// receive delivers a snapshot to a client. The first is a full snapshot, and later ones are deltas.
func (m *Match) receive() {
	l := m.link
	viewer := replication.Viewer{Player: m.Player, Look: geom.Heading(m.Input.Yaw, m.Input.Pitch)}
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
