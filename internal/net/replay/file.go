package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxTicks      = 1 << 30  // in a file: 200 days
	maxMatches    = 1 << 16  // likewise
	maxJSONBytes  = 32 << 20 // bytes of notes and settings that are kept in memory; later notes are passed over
	maxPathLength = 1024     // characters
	maxMods       = 64       // of a match, whose names are kept for a warning
	maxChunks     = 1 << 22  // of snapshots in a file: 48 days
)

// File is a replay's index. The snapshots stay on the disk until they are shown.
type File struct {
	Name    string
	Version int
	Matches []*Match // at least one
	CutOff  bool     // whether it stops short of its end, as after a crash
	Damage  error    // why it cannot be read to its end, if that is something else

	// Loaded is optional: a map that the caller has already, which is used for any match that was played on it.
	Loaded *maps.Map

	schema         *replication.Schema
	chunks         unpacker
	mapCopy        chunk // of the latest map
	jsonBytes      int
	snapshotChunks int // of the chunks of snapshots
	close          func() error
}

// Match is one of the matches in a file.
type Match struct {
	Setting
	First, Last sim.Tick // on its own clock
	Start       sim.Tick // on the file's, which runs through all its matches from 0
	Names       map[sim.Entity]string
	Players     int    // the most at once
	Notes       []Note // chat and marks, in order

	mapCopy, base chunk
	stream        []chunk
}

// Ticks returns how long the file plays.
func (f *File) Ticks() sim.Tick { return f.Matches[len(f.Matches)-1].end() }

// end returns the match's last tick, on the file's clock. The next match starts a tick later.
func (m *Match) end() sim.Tick { return m.Start + m.Last - m.First }

// Is reports whether a file is a replay, or is named as one.
func Is(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return strings.HasSuffix(strings.ToLower(name), ".replay")
	}
	header := make([]byte, len(magic))
	if file, err := os.Open(name); err == nil {
		_, _ = io.ReadFull(file, header) // what is not read does not match
		file.Close()
	}
	return string(header) == magic || strings.HasSuffix(strings.ToLower(name), ".replay")
}

// Open checks a file, and indexes as much of it as is whole. It fails if that is no match at all.
func Open(name string) (*File, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a plain file; give a replay", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	release := Hold(name)
	f, err := read(name, file)
	if err != nil {
		release()
		file.Close()
		return nil, err
	}
	f.close = func() error {
		release()
		return file.Close()
	}
	return f, nil
}

// Close closes the file.
func (f *File) Close() { _ = f.close() } // it was only read

func read(name string, from io.ReaderAt) (*File, error) {
	header := make([]byte, fileHeaderSize)
	n, _ := from.ReadAt(header, 0)
	if !strings.HasPrefix(magic, string(header[:min(n, len(magic))])) {
		return nil, fmt.Errorf("%s: not a replay; --record makes one", name)
	}
	version := order.Uint32(header[len(magic):])
	if n == fileHeaderSize && (version > Version || version == 0) {
		return nil, fmt.Errorf("%s: the replay is of version %d, and this program reads up to version %d; get a newer Flinch", name, version, Version)
	}
	f := &File{Name: name, Version: int(version), chunks: unpacker{from: from}}
	at, err := f.scan()
	if last := len(f.Matches) - 1; last >= 0 && f.Matches[last].base.kind == 0 {
		f.Matches = f.Matches[:last]
	}
	f.CutOff = errors.Is(err, io.EOF)
	switch {
	case len(f.Matches) == 0 && (f.CutOff || err == nil):
		return nil, fmt.Errorf("%s: the replay is cut off before its first tick", name)
	case len(f.Matches) == 0:
		return nil, fmt.Errorf("%s: the replay cannot be read from byte %d, before its first tick: %w", name, at, cause(err))
	case err != nil && !f.CutOff:
		f.Damage = fmt.Errorf("%s: the replay cannot be read past %s, at byte %d: %w", name, Clock(f.Ticks()), at, cause(err))
	}
	return f, nil
}

// scan indexes the chunks. If one stops it, it returns where that begins.
func (f *File) scan() (at int64, err error) {
	for at = int64(fileHeaderSize); ; {
		c, err := f.chunks.check(at)
		if err == nil && c.kind != endChunk {
			err = f.index(c)
		}
		if err != nil || c.kind == endChunk {
			return at, err
		}
		at = c.at + int64(c.size)
	}
}

func (f *File) index(c chunk) error {
	m := &Match{Start: -1}
	if len(f.Matches) > 0 {
		m = f.Matches[len(f.Matches)-1]
	}
	based := m.base.kind != 0
	switch {
	case (c.kind == schemaChunk) != (f.schema == nil):
		return errDamaged
	case c.kind == schemaChunk:
		f.schema = &replication.Schema{}
		return f.decode(c, f.schema)
	case c.kind == mapChunk:
		f.mapCopy = c
	case c.kind == matchChunk && (based || len(f.Matches) == 0):
		return f.addMatch(c, m.end()+1)
	case c.kind == baseChunk && !based && len(f.Matches) > 0:
		m.base = c
	case c.kind == notesChunk && based:
		return f.addNotes(c, m)
	case (c.kind == keyframeChunk || c.kind == deltaChunk && len(m.stream) > 0) && based && c.tick > m.Last && c.tick-m.Last < maxTicks-m.end():
		return f.addSnapshots(c, m)
	case c.kind < 'a' || c.kind > 'z': // those are for additions that a reader may do without
		return errDamaged
	}
	return nil
}

func (f *File) addMatch(c chunk, start sim.Tick) error {
	if len(f.Matches) == maxMatches || f.jsonBytes > 2*maxJSONBytes {
		return errors.New("it holds too many matches")
	}
	m := &Match{First: c.tick, Last: c.tick, Start: start, mapCopy: f.mapCopy}
	if err := f.decode(c, &m.Setting); err != nil {
		return err
	}
	m.Map = protocol.Plain(m.Map, maxPathLength)
	m.Title = protocol.Plain(m.Title, maxPathLength)
	m.File = protocol.Plain(m.File, maxPathLength)
	m.Hour = max(0, min(m.Hour, 24))
	m.Mods = slices.Clone(m.Mods[:min(len(m.Mods), maxMods)])
	for i, mod := range m.Mods {
		m.Mods[i] = protocol.Plain(mod, maxPathLength)
	}
	f.Matches = append(f.Matches, m)
	return nil
}

func (f *File) addSnapshots(c chunk, m *Match) error {
	if f.snapshotChunks == maxChunks {
		return errors.New("it is too long")
	}
	f.snapshotChunks++
	m.stream = append(m.stream, c)
	m.Last = c.tick
	return nil
}

func (f *File) addNotes(c chunk, m *Match) error {
	if f.jsonBytes > maxJSONBytes {
		return nil
	}
	var notes []Note
	if err := f.decode(c, &notes); err != nil {
		return err
	}
	for _, n := range notes {
		n.Name = protocol.Plain(n.Name, protocol.MaxNameLength)
		n.Text = protocol.Plain(n.Text, protocol.MaxChatLength)
		n.Tick = max(m.Last, min(n.Tick, c.tick))
		switch n.Kind {
		case Naming:
			if m.Names == nil { // as it stays for someone who played alone
				m.Names = map[sim.Entity]string{}
			}
			m.Names[sim.Entity(n.Player)] = n.Name
		case Crowd:
			m.Players = max(m.Players, n.Count)
		default:
			if len(m.Notes) > 0 {
				n.Tick = max(n.Tick, m.Notes[len(m.Notes)-1].Tick)
			}
			m.Notes = append(m.Notes, n)
		}
	}
	return nil
}

// decode reads a chunk of JSON. An empty object takes far more memory than text, so it first counts the marks that may
// begin a value, and charges for those where they outweigh the text.
func (f *File) decode(c chunk, into any) error {
	const (
		largestJSON = 8 << 20 // bytes
		objectCost  = 32      // bytes charged at least; no note or field that a recorder writes is much shorter
		elementCost = 4
	)
	body, err := f.chunks.unpack(c)
	if err != nil {
		return err
	}
	cost := max(len(body), objectCost*bytes.Count(body, []byte("{")), elementCost*bytes.Count(body, []byte(",")))
	f.jsonBytes += cost
	if cost > largestJSON || json.Unmarshal(body, into) != nil {
		return errDamaged
	}
	return nil
}

// Clock spells a time as minutes and seconds, after the hours if there are any.
func Clock(t sim.Tick) string {
	seconds := int(t / sim.TicksPerSecond)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
