package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

// Version is the version of the format that is written, and the newest that can be read.
const Version = 1

// A file is the magic, the version in four bytes, and then chunks.
const (
	magic           = "FLINCHREPLAY"
	fileHeaderSize  = len(magic) + 4
	chunkHeaderSize = 17       // of a chunk: its kind, tick, size and checksum, and a checksum of those
	maxBodySize     = 32 << 20 // bytes, whether compressed or not
)

// kind is what a chunk holds.
type kind byte

const (
	schemaChunk   kind = 'D' // the description of the fields; it comes first
	mapChunk      kind = 'Z' // a copy of the map of the matches that follow
	matchChunk    kind = 'M' // a setting; its tick is the match's first
	baseChunk     kind = 'B' // a snapshot of everything at that tick
	keyframeChunk kind = 'K' // snapshots, of which the first needs only the base; its tick is that of the last
	deltaChunk    kind = 'S' // snapshots that go on from those before
	notesChunk    kind = 'N'
	endChunk      kind = 'E'
)

// Setting is where a match is played.
type Setting struct {
	Map   string   `json:"map"`
	Title string   `json:"title"`
	File  string   `json:"file,omitempty"` // of the map, as it was given, if it is not in the content
	Sum   string   `json:"sum"`
	Hour  float32  `json:"hour"`
	Seed  uint64   `json:"seed"`
	Mods  []string `json:"mods,omitempty"` // the names of those that were in use
}

// Note is something beside the snapshots.
type Note struct {
	Tick   sim.Tick `json:"tick"`
	Kind   NoteKind `json:"kind"`
	Player uint64   `json:"player,omitempty"`
	Name   string   `json:"name,omitempty"`
	Text   string   `json:"text,omitempty"`
	Count  int      `json:"count,omitempty"`
}

// NoteKind is what a note tells of.
type NoteKind string

// The kinds of note. The last three are marks on the timeline.
const (
	Naming NoteKind = "name"
	Crowd  NoteKind = "crowd" // more players than there have been
	Chat   NoteKind = "chat"
	Kill   NoteKind = "kill"
	Death  NoteKind = "death"
	Dodge  NoteKind = "dodge"
)

// chunk is a chunk's header and its position in a file.
type chunk struct {
	kind      kind
	tick      sim.Tick
	size, sum uint32 // of its body, as it is stored
	at        int64  // likewise
}

var (
	order      = binary.LittleEndian
	errDamaged = errors.New("it is damaged")
)

func (c chunk) putHeader(head []byte) {
	head[0] = byte(c.kind)
	order.PutUint32(head[1:], uint32(c.tick))
	order.PutUint32(head[5:], c.size)
	order.PutUint32(head[9:], c.sum)
	order.PutUint32(head[13:], crc32.ChecksumIEEE(head[:13]))
}

// packer compresses chunks.
type packer struct {
	out     bytes.Buffer
	deflate *flate.Writer
}

// pack returns a chunk's bytes, which are good until the next.
func (p *packer) pack(k kind, tick sim.Tick, body []byte) []byte {
	if p.deflate == nil {
		p.deflate, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	p.out.Reset()
	p.out.Write(make([]byte, chunkHeaderSize))
	p.deflate.Reset(&p.out)
	_, _ = p.deflate.Write(body) // memory takes it all
	_ = p.deflate.Close()
	head, stored := p.out.Bytes()[:chunkHeaderSize], p.out.Bytes()[chunkHeaderSize:]
	chunk{kind: k, tick: tick, size: uint32(len(stored)), sum: crc32.ChecksumIEEE(stored)}.putHeader(head)
	return p.out.Bytes()
}

// unpacker reads chunks. Where the file ends too soon, its error is [io.EOF].
type unpacker struct {
	from         io.ReaderAt
	stored, body bytes.Buffer
	inflate      io.Reader
}

// check returns the chunk that begins at a byte, if it is whole.
func (u *unpacker) check(at int64) (chunk, error) {
	var head [chunkHeaderSize]byte
	if n, err := u.from.ReadAt(head[:], at); n < chunkHeaderSize {
		return chunk{}, err
	}
	c := chunk{kind(head[0]), sim.Tick(order.Uint32(head[1:])), order.Uint32(head[5:]), order.Uint32(head[9:]), at + chunkHeaderSize}
	if order.Uint32(head[13:]) != crc32.ChecksumIEEE(head[:13]) || c.size > maxBodySize || c.tick < 0 || c.tick > maxTicks {
		return chunk{}, errDamaged
	}
	return c, u.fetch(c)
}

func (u *unpacker) fetch(c chunk) error {
	u.stored.Reset()
	switch n, err := u.stored.ReadFrom(io.NewSectionReader(u.from, c.at, int64(c.size))); {
	case err != nil:
		return err
	case n < int64(c.size):
		return io.EOF
	case crc32.ChecksumIEEE(u.stored.Bytes()) != c.sum:
		return errDamaged
	}
	return nil
}

// unpack returns a chunk's body, which is good until the next.
func (u *unpacker) unpack(c chunk) ([]byte, error) {
	if err := u.fetch(c); err != nil {
		return nil, err
	}
	if old, ok := u.inflate.(flate.Resetter); ok {
		_ = old.Reset(&u.stored, nil) // it never fails
	} else {
		u.inflate = flate.NewReader(&u.stored)
	}
	u.body.Reset()
	if n, err := u.body.ReadFrom(io.LimitReader(u.inflate, maxBodySize+1)); err != nil || n > maxBodySize {
		return nil, errDamaged
	}
	return u.body.Bytes(), nil
}

// appendSnapshot adds to a chunk's body the size of a replication message, how far the viewer has zoomed, and the
// message.
func appendSnapshot(body, message []byte, zoom float32) []byte {
	return append(append(binary.AppendUvarint(body, uint64(len(message))), byte(sim.AxisOf(zoom))), message...)
}

// cutSnapshot is the inverse of appendSnapshot.
func cutSnapshot(body []byte) (message []byte, zoom float32, rest []byte, err error) {
	size, n := binary.Uvarint(body)
	if n <= 0 || size >= uint64(len(body)-n) {
		return nil, 0, nil, errDamaged
	}
	return body[n+1:][:size], max(0, sim.Axis(body[n]).Value()), body[n+1:][size:], nil
}

// snapshotAfter returns the tick of the first snapshot that holds all of a tick.
func snapshotAfter(tick sim.Tick) sim.Tick {
	return (tick + replication.Stride - 1) / replication.Stride * replication.Stride
}
