package replay

import (
	"encoding/json"
	"fmt"
	"io"
	stdmaps "maps"
	"slices"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const (
	flushEvery        = sim.TicksPerSecond     // ticks, which is the most that a crash loses
	maxTickSkip       = 2 * sim.TicksPerSecond // in a joined game; after a longer stall, a new match is begun
	flushBytes        = 1 << 20
	chunksPerKeyframe = 10 // a seek reads at most so many
)

// Viewer is whose game is recorded. On a server, the player is nobody.
type Viewer struct {
	Player sim.Entity
	Zoom   float32
	Names  map[sim.Entity]string // of the players whom they know
}

// Recorder writes matches to a file, one after another. It is for one goroutine. A nil one records nothing.
type Recorder struct {
	warn        func(error)
	onKept      func(earlier string) // optional
	host        *host.Host
	mods        []string
	schema      *replication.Schema
	writer      *asyncWriter
	wroteSchema bool // whether the schema has been written
	warned      bool
	finished    bool
	copied      *maps.Map       // the map that was last written
	sum         string          // its fingerprint
	current     *matchRecording // nil between matches
}

// matchRecording is the state of the match that is being recorded.
type matchRecording struct {
	setting     Setting
	level       *maps.Map
	source      *replication.Source // nil until the first tick
	sender      *replication.Sender
	names       map[sim.Entity]string
	peakPlayers int // the most players so far

	state  *sim.Snapshot // as it was last given, like the next two
	tick   sim.Tick
	viewer Viewer

	body    []byte // of the next chunk
	notes   []Note
	chunks  int
	flushed sim.Tick
}

// Create returns a recorder of a host's matches, or nil if the name is empty. It refuses a file that is not a replay.
// One that is stays as it is until a match has begun, and is then kept under another name. If the recording
// fails later on, there is one warning.
func Create(name string, h *host.Host, warn func(error)) (*Recorder, error) {
	if name == "" {
		return nil, nil
	}
	r, err := newRecorder(h, warn)
	if err != nil {
		return nil, fmt.Errorf("--record %s: %w", name, err)
	}
	r.writer, err = newAsyncWriter(name)
	if err != nil {
		return nil, fmt.Errorf("--record %w", err)
	}
	return r, nil
}

// CreateOn returns a recorder that writes to a sink, on another goroutine, and closes it if it wrote anything. The name
// is for the warning.
func CreateOn(sink io.WriteCloser, name string, h *host.Host, warn func(error)) (*Recorder, error) {
	r, err := newRecorder(h, warn)
	if err != nil {
		return nil, err
	}
	r.writer = startAsyncWriter(name, sink)
	return r, nil
}

func newRecorder(h *host.Host, warn func(error)) (r *Recorder, err error) {
	r = &Recorder{warn: warn, host: h, mods: modNames(h)}
	r.schema, err = replication.SchemaOf(h.Rules)
	return r, err
}

// OnKept sets the function that is told the new name of an earlier recording. It is called on the recorder's goroutine.
func (r *Recorder) OnKept(tell func(earlier string)) {
	if r != nil {
		r.onKept = tell
	}
}

// Begin ends any current match, and starts recording another. The name is the one by which its map was loaded.
func (r *Recorder) Begin(m *maps.Map, name string, seed uint64) {
	if r == nil {
		return
	}
	setting := Setting{Map: m.Name, Title: m.Title, Hour: m.Hour, Seed: seed, Mods: r.mods}
	if !isInContent(r.host, name) {
		setting.File = name
	}
	r.begin(setting, m)
}

func (r *Recorder) begin(setting Setting, on *maps.Map) {
	r.end()
	r.current = &matchRecording{setting: setting, level: on, names: map[sim.Entity]string{}}
}

// Tick records a tick of the match, with its events.
func (r *Recorder) Tick(state *sim.Snapshot, events []sim.Event, v Viewer) {
	if !r.isRecording() {
		return
	}
	if t := r.current; t.source != nil && max(state.Tick()-t.tick, t.tick-state.Tick()) > maxTickSkip {
		r.begin(t.setting, t.level)
	}
	t := r.current
	if t.source == nil {
		r.writePreamble(state, v)
	}
	t.state = state
	t.tick = max(t.tick, state.Tick())
	t.viewer = v
	for _, e := range events {
		t.mark(e)
	}
	if !t.source.Tick(state, events, nil) {
		return
	}
	t.writeSnapshot()
	if t.tick-t.flushed >= flushEvery || len(t.body) > flushBytes {
		r.flush(t.tick / replication.Stride * replication.Stride)
	}
}

// Chat records a line of chat.
func (r *Recorder) Chat(line protocol.Chat) {
	const maxNotes = 4096 // in a chunk, which a server could otherwise grow by holding its clock still
	if r.isRecording() && len(r.current.notes) < maxNotes {
		r.current.notes = append(r.current.notes, Note{Tick: r.current.tick + 1, Kind: Chat, Name: line.Name, Text: line.Text})
	}
}

func (r *Recorder) end() {
	if t := r.current; r.isRecording() && t.source != nil {
		if t.state.Tick() == t.tick { // the last tick or two, in which it may have been won, get a snapshot early
			privileged.Of(t.state).SetTick(int32(snapshotAfter(t.tick)))
			if t.source.Tick(t.state, nil, nil) {
				t.writeSnapshot()
			}
			privileged.Of(t.state).SetTick(int32(t.tick))
		}
		r.flush(t.tick)
	}
	r.current = nil
}

// Close finishes the file. If no match was recorded, it leaves none.
func (r *Recorder) Close() {
	if r == nil {
		return
	}
	r.Finish()
	<-r.writer.done
	r.isRecording()
}

// Finish is the part of Close that does not wait for the disk. Nothing more can be recorded, and Close must still follow.
func (r *Recorder) Finish() {
	if r.finished {
		return
	}
	r.finished = true
	r.end()
	if r.wroteSchema {
		r.writer.add(endChunk, 0, nil)
	}
	close(r.writer.queue)
}

// isRecording reports whether a match is being recorded. It also passes on the writer's first failure, and the new name
// of an earlier recording.
func (r *Recorder) isRecording() bool {
	if r == nil {
		return false
	}
	earlier := r.writer.earlier.Swap(nil)
	if earlier != nil && r.onKept != nil {
		r.onKept(*earlier)
	}
	if err := r.writer.err(); err != nil && !r.warned {
		r.warned = true
		r.warn(fmt.Errorf("the recording to %s has stopped: %w", r.writer.name, err))
	}
	return r.current != nil && !r.warned
}

// WriteMap copies the map of the match that has been begun. The first tick does that otherwise, which makes it slow.
func (r *Recorder) WriteMap() {
	t := r.current
	if !r.wroteSchema {
		r.wroteSchema = true
		r.addJSON(schemaChunk, 0, r.schema)
	}
	if r.copied != t.level {
		r.copied = t.level
		r.sum = protocol.MapSum(t.level)
		r.writer.add(mapChunk, 0, copyMap(r.host, t.level, t.setting))
	}
}

// writePreamble writes what comes before a match's snapshots.
func (r *Recorder) writePreamble(state *sim.Snapshot, v Viewer) {
	t := r.current
	first := state.Tick() / replication.Stride * replication.Stride
	r.WriteMap()
	t.setting.Sum = r.sum
	r.addJSON(matchChunk, first, t.setting)
	t.source = replication.NewSource(r.schema, state)
	t.flushed = first
	everything := replication.NewSender(t.source, true).All(replication.Viewer{Player: v.Player})
	r.writer.add(baseChunk, first, appendSnapshot(nil, everything, v.Zoom))
}

func (t *matchRecording) writeSnapshot() {
	if t.chunks%chunksPerKeyframe == 0 && len(t.body) == 0 {
		t.sender = replication.NewSender(t.source, false)
	}
	t.body = appendSnapshot(t.body, t.sender.All(replication.Viewer{Player: t.viewer.Player}), t.viewer.Zoom)
	t.sender.Delivered()
	if count := sim.Players.Count(t.state); count > t.peakPlayers {
		t.peakPlayers = count
		t.notes = append(t.notes, Note{Tick: t.tick, Kind: Crowd, Count: count})
	}
	stdmaps.DeleteFunc(t.names, func(player sim.Entity, _ string) bool { return t.viewer.Names[player] == "" })
	for player, name := range t.viewer.Names {
		if t.names[player] != name {
			t.names[player] = name
			t.notes = append(t.notes, Note{Tick: t.tick, Kind: Naming, Player: uint64(player), Name: name})
		}
	}
}

// mark notes the viewer's kills, deaths and dodges, or on a server anyone's: one of each in a chunk.
func (t *matchRecording) mark(event sim.Event) {
	note := func(kind NoteKind, of sim.Entity) {
		theirs := of != 0 && of == t.viewer.Player || t.viewer.Player == 0 && sim.Players.Get(t.state, of) != nil
		if theirs && !slices.ContainsFunc(t.notes, func(n Note) bool { return n.Kind == kind }) {
			t.notes = append(t.notes, Note{Tick: t.tick, Kind: kind, Player: uint64(of)})
		}
	}
	switch e := event.(type) {
	case sim.Kill:
		note(Kill, e.By)
	case sim.Dodge:
		note(Dodge, e.Player)
	case sim.Death:
		note(Death, e.Player)
		if t.viewer.Player != 0 && e.By != e.Player {
			note(Kill, e.By)
		}
	}
}

func (r *Recorder) flush(tick sim.Tick) {
	t := r.current
	k := deltaChunk
	if len(t.notes) > 0 {
		r.addJSON(notesChunk, tick, t.notes)
	}
	if t.chunks%chunksPerKeyframe == 0 {
		k = keyframeChunk
	}
	if len(t.body) > 0 {
		r.writer.add(k, tick, slices.Clone(t.body))
	}
	t.body = t.body[:0]
	t.notes = t.notes[:0]
	t.chunks++
	t.flushed = tick
}

func (r *Recorder) addJSON(k kind, tick sim.Tick, value any) {
	body, err := json.Marshal(value)
	r.writer.fail(err)
	r.writer.add(k, tick, body)
}
