package replay

import (
	"fmt"
	"slices"
	"sort"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// Playback is a file at one of its ticks.
type Playback struct {
	*File
	Match       *Match
	Map         *maps.Map
	Before, Now *sim.Snapshot // the last two ticks
	Viewer      Viewer
	Warn        func(error) // receives the problems that do not stop playback

	host   *host.Host
	schema *replication.Schema // of the present rules
	world  *sim.World          // which never steps: it keeps the colliders where the snapshots have them
	origin sim.Snapshot        // the initial state, to which the match's base snapshot is applied
	shown  sim.Snapshot
	tick   sim.Tick // of the match

	receiver *replication.Receiver
	next     int    // the index of the match's next chunk
	unread   []byte // the rest of the current chunk
	broken   bool   // whether there has been a warning of damage
}

// Play returns a playback at the file's start. A file can have one at a time.
func (f *File) Play(h *host.Host, warn func(error)) (*Playback, error) {
	schema, err := replication.SchemaOf(h.Rules)
	if err != nil {
		return nil, err
	}
	if _, err := replication.NewReceiver(schema, f.schema); err != nil {
		return nil, fmt.Errorf("%s: the replay's description of its fields is damaged: %w", f.Name, err)
	}
	f.warnOfMissingMods(h, warn)
	p := &Playback{File: f, Before: &sim.Snapshot{}, Now: &sim.Snapshot{}, Warn: warn, host: h, schema: schema}
	return p, p.Seek(0)
}

// Collision returns the collision world. Each match has its own.
func (p *Playback) Collision() *sim.Collision { return p.world.Collision() }

// At returns the tick on the file's clock.
func (p *Playback) At() sim.Tick { return p.Match.Start + min(p.tick, p.Match.Last) - p.Match.First }

// Over reports whether the match has been shown to its end.
func (p *Playback) Over() bool { return p.tick >= snapshotAfter(p.Match.Last) }

// Step shows the match's next tick, unless it is over. It returns the events, which are good until the next.
func (p *Playback) Step() []sim.Event {
	if !p.Over() {
		p.tick++
	}
	p.Before, p.Now = p.Now, p.Before
	return p.show()
}

// Said returns the lines of chat of the tick that is shown.
func (p *Playback) Said() (lines []Note) {
	notes := p.Match.Notes
	for i := sort.Search(len(notes), func(i int) bool { return notes[i].Tick >= p.tick }); i < len(notes) && notes[i].Tick == p.tick; i++ {
		if notes[i].Kind == Chat {
			lines = append(lines, notes[i])
		}
	}
	return lines
}

// MatchAt returns the match that is nearest to a tick on the file's clock.
func (p *Playback) MatchAt(tick sim.Tick) *Match {
	return p.Matches[sort.Search(len(p.Matches)-1, func(i int) bool { return p.Matches[i].end() >= tick })]
}

// Seek goes to a tick on the file's clock, or the nearest one. If that match's map cannot be loaded, it fails and stays
// where it was.
func (p *Playback) Seek(to sim.Tick) error {
	m := p.MatchAt(to)
	if m != p.Match {
		if err := p.enter(m); err != nil {
			return err
		}
	}
	p.tick = m.First + max(0, to-m.Start)
	if to >= m.end() {
		p.tick = snapshotAfter(m.Last)
	}
	p.world.Restore(&p.origin)
	p.world.Save(&p.shown)
	p.rewind()
	for i := 1; i < len(m.stream) && m.stream[i-1].tick+replication.Stride <= p.tick; i++ {
		if m.stream[i].kind == keyframeChunk {
			p.next = i
		}
	}
	if p.next > 0 && p.read() { // a joined game may have skipped some ticks just here
		p.tick = max(p.tick, min(p.receiver.Latest(), m.Last))
	}
	p.show()
	p.world.Save(p.Before)
	return nil
}

func (p *Playback) enter(m *Match) (err error) {
	on := p.Map
	if p.Match == nil || m.Map != p.Match.Map || m.Sum != p.Match.Sum || m.File != p.Match.File {
		on, err = p.loadMap(p.host, m, p.Warn)
		if err != nil {
			return err
		}
	}
	world, err := sim.NewWorld(p.host.Rules, on, m.Seed)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Name, err)
	}
	p.Match = m
	p.Map = on
	p.world = world
	p.findOrigin()
	return nil
}

// findOrigin keeps only those entities of the new world that the recording also has. They supply the fields that the
// recording lacks. Under other rules a slot may hold a different entity, whose fields must not show through.
func (p *Playback) findOrigin() {
	p.world.Save(&p.origin)
	p.world.Save(&p.shown)
	for slot := 1; slot < privileged.Of(&p.shown).Slots(); slot++ {
		privileged.Of(&p.shown).Renew(slot, 0)
	}
	p.rewind()
	p.receiver.Show(&p.shown, p.Match.First, p.Collision())

	made, recorded := privileged.Of(&p.origin), privileged.Of(&p.shown)
	for kind, ours := range p.schema.Components {
		if !slices.ContainsFunc(p.File.schema.Components, func(theirs replication.Record) bool { return theirs.Name == ours.Name }) {
			continue
		}
		for slot := 1; slot < made.Slots(); slot++ {
			if made.Generation(slot) != recorded.Generation(slot) || (made.Get(kind, slot) == nil) != (recorded.Get(kind, slot) == nil) {
				made.Renew(slot, 0)
			}
		}
	}
}

// rewind makes a receiver that has read the match's base, and nothing more.
func (p *Playback) rewind() {
	p.receiver, _ = replication.NewReceiver(p.schema, p.File.schema) // Play has tried it
	p.receiver.Complete = true
	p.receiver.Exempt(&p.origin)
	var err error
	p.next = 0
	p.unread, err = p.chunks.unpack(p.Match.base)
	if p.check(err) {
		p.read()
	}
}

func (p *Playback) show() []sim.Event {
	for more := true; more && p.receiver.Latest() <= p.tick+replication.Stride; {
		more = p.read()
	}
	p.receiver.Show(&p.shown, p.tick, p.Collision())
	p.world.Restore(&p.shown)
	p.world.Save(p.Now)
	p.Viewer.Player = p.receiver.Self()
	p.Viewer.Names = p.Match.Names
	return p.receiver.Events(p.tick)
}

// read hands the receiver the next snapshot, and reports whether there was one.
func (p *Playback) read() bool {
	var err error
	if len(p.unread) == 0 {
		if p.next >= len(p.Match.stream) {
			return false
		}
		p.unread, err = p.chunks.unpack(p.Match.stream[p.next])
		p.next++
	}
	var message []byte
	if err == nil {
		message, p.Viewer.Zoom, p.unread, err = cutSnapshot(p.unread)
	}
	if err == nil {
		err = p.receiver.Read(message)
	}
	return p.check(err)
}

// check reports whether err is nil. After an error, the match is frozen until the next Seek.
func (p *Playback) check(err error) bool {
	if err == nil {
		return true
	}
	p.unread = nil
	p.next = len(p.Match.stream)
	if !p.broken {
		p.broken = true
		p.Warn(fmt.Errorf("%s: the replay cannot be read near %s: %w", p.Name, Clock(max(0, p.At())), cause(err)))
	}
	return false
}
