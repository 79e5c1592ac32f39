package archive

import (
	"fmt"
	"time"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const (
	minTicks      = 5 * sim.TicksPerSecond // of play; a shorter match leaves no file
	afterTicks    = 2 * sim.TicksPerSecond // that are recorded after a match is decided
	headroomShare = 16                     // The last sixteenth of a file's limit is for the chunks that are on their way.
)

// Recorder records each match to a file of its own. It is for one goroutine. A nil one records nothing.
type Recorder struct {
	Folder Folder

	host   *host.Host
	warn   func(error)
	warned bool
	match  *recording // the latest, which may have ended
}

// recording is one match, and how far it has come.
type recording struct {
	recorder *replay.Recorder
	file     *matchFile
	ended    bool
	stopped  bool // by a failure
	ticks    sim.Tick
	points   int
	scored   bool // whether the viewer has played, and not only watched
	cheated  bool
}

// NewRecorder returns a recorder of a host's matches. It touches the disk only once a match is long enough. Of all the
// failures to write, it warns of the first.
func NewRecorder(folder Folder, h *host.Host, warn func(error)) *Recorder {
	return &Recorder{Folder: folder, host: h, warn: warn}
}

// Begin finishes any recording, and starts another. It is slow, and belongs behind a loading screen. The name is the
// one by which the map was loaded.
func (r *Recorder) Begin(m *maps.Map, name string, seed uint64) {
	if r == nil {
		return
	}
	r.Close()
	entry := Entry{Title: protocol.Plain(m.Title, maxTitleLength), Seed: seed, Played: time.Now(), Own: true, Writing: true}
	match := &recording{file: &matchFile{folder: r.Folder, mapName: m.Name, entry: entry}}
	var err error
	match.recorder, err = replay.CreateOn(match.file, r.Folder.Path, r.host, func(err error) {
		match.stopped = true
		r.warnOnce(err)
	})
	if err != nil {
		r.warnOnce(fmt.Errorf("matches are not recorded: %w", err))
		return
	}
	match.recorder.Begin(m, name, seed)
	match.recorder.WriteMap()
	r.match = match
}

func (r *Recorder) warnOnce(err error) {
	if !r.warned {
		r.warned = true
		r.warn(err)
	}
}

// Recording reports whether the next tick would be recorded.
func (r *Recorder) Recording() bool {
	return r != nil && r.match != nil && !r.match.ended && !r.match.stopped
}

// Tick records a tick, with its events. The recording ends soon after the match is decided, or when its file is full.
func (r *Recorder) Tick(state *sim.Snapshot, events []sim.Event, v replay.Viewer) {
	if !r.Recording() {
		return
	}
	match := r.match
	match.recorder.Tick(state, events, v)
	match.ticks++
	status := state.Match()
	if player := sim.Players.Get(state, v.Player); player != nil {
		own := status
		own.Outcome = sim.OutcomeFor(state, v.Player) // The loser of a round gets no bonus for winning.
		match.points = campaign.Rate(own, player.Score, state.Tick()).Points
		match.scored = true
	}
	decided := status.Outcome != sim.Undecided
	if match.ticks >= minTicks && !decided {
		match.file.wanted.Store(true)
	}
	limit := r.Folder.MaxMatchBytes
	switch {
	case decided && state.Tick() >= status.Ended+afterTicks:
		r.End()
	case match.file.size.Load() > limit-limit/headroomShare:
		r.End()
		r.warn(fmt.Errorf("the replay of this match ends here, at its limit of %d MB", limit>>20))
	}
}

// NoteCheat keeps the match's points out of the list of replays.
func (r *Recorder) NoteCheat() {
	if r.Recording() {
		r.match.cheated = true
	}
}

// Chat records a line of chat.
func (r *Recorder) Chat(line protocol.Chat) {
	if r.Recording() {
		r.match.recorder.Chat(line)
	}
}

// Saved reports whether the latest match has a file, or is about to have one.
func (r *Recorder) Saved() bool {
	return r != nil && r.match != nil && r.match.file.wanted.Load() && !r.match.stopped
}

// End ends the recording, without waiting for the disk.
func (r *Recorder) End() {
	if r == nil || r.match == nil || r.match.ended {
		return
	}
	match := r.match
	match.ended = true
	result := &Entry{Ticks: match.ticks}
	if match.scored && !match.cheated {
		result.Points = &match.points
	}
	match.file.result.Store(result)
	match.recorder.Finish()
}

// Wait ends the recording and waits for the disk. It returns the path of the latest match's file, or "" if there is none.
func (r *Recorder) Wait() string {
	if r == nil || r.match == nil {
		return ""
	}
	r.End()
	r.match.recorder.Close()
	if file := r.match.file.file; file != nil {
		return file.Name()
	}
	return ""
}

// Close is Wait, and then forgets the latest match.
func (r *Recorder) Close() {
	if r != nil {
		r.Wait()
		r.match = nil
	}
}
