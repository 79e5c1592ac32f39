package protocol

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/flinch-game/flinch/sim"
)

// MaxSeats is the most clients that any server can have.
const MaxSeats = 1024

// Roster is a change to who is on a server.
type Roster struct {
	Members []Member // who are new, or have another entity
	Scores  []Score  // of those who are otherwise as they were
	Gone    []int    // seats
}

// Member is someone on a server.
type Member struct {
	Seat    int                   `json:"seat"`
	Name    string                `json:"name"`
	Player  uint64                `json:"player"` // their entity, or 0 for a spectator
	Bot     bool                  `json:"bot"`
	Team    sim.Team              `json:"team"`    // 0 for a spectator
	Columns [sim.MaxColumns]int32 `json:"columns"` // the values of the mode's columns; a spectator keeps their last
}

// Score is the part of a member that often changes.
type Score struct {
	Seat    int
	Team    sim.Team
	Columns [sim.MaxColumns]int32
}

// Score returns the member's score.
func (m Member) Score() Score { return Score{m.Seat, m.Team, m.Columns} }

func (m *Member) setScore(s Score) {
	m.Seat = s.Seat
	m.Team = s.Team
	m.Columns = s.Columns
}

// Apply makes the change to a list that is in the order of seats, and returns the list.
func (r *Roster) Apply(members []Member) []Member {
	members = slices.DeleteFunc(members, func(m Member) bool { return slices.Contains(r.Gone, m.Seat) })
	bySeat := func(m Member, seat int) int { return m.Seat - seat }
	for _, m := range r.Members {
		if i, found := slices.BinarySearchFunc(members, m.Seat, bySeat); found {
			members[i] = m
		} else {
			members = slices.Insert(members, i, m)
		}
	}
	for _, s := range r.Scores {
		if i, found := slices.BinarySearchFunc(members, s.Seat, bySeat); found {
			members[i].setScore(s)
		}
	}
	return members
}

// On the wire a roster is its three lists, each behind its length. All numbers are varints, so a score takes about five bytes.
func (r *Roster) append(data []byte) []byte {
	data = binary.AppendUvarint(data, uint64(len(r.Members)))
	for _, m := range r.Members {
		data = binary.AppendUvarint(m.Score().append(data), m.Player)
		data = appendFlag(data, m.Bot)
		data = append(binary.AppendUvarint(data, uint64(len(m.Name))), m.Name...)
	}
	data = binary.AppendUvarint(data, uint64(len(r.Scores)))
	for _, s := range r.Scores {
		data = s.append(data)
	}
	data = binary.AppendUvarint(data, uint64(len(r.Gone)))
	for _, seat := range r.Gone {
		data = binary.AppendUvarint(data, uint64(seat))
	}
	return data
}

const allColumns = 1<<sim.MaxColumns - 1

// A score is its seat, its team above a bit for each column that is not zero, and those columns.
func (s Score) append(data []byte) []byte {
	head := uint32(s.Team) << sim.MaxColumns
	for i, value := range s.Columns {
		if value != 0 {
			head |= 1 << i
		}
	}
	data = appendNumbers(data, uint32(s.Seat), head)
	for _, value := range s.Columns {
		if value != 0 {
			data = appendNumbers(data, uint32(value))
		}
	}
	return data
}

func readRoster(data []byte) (*Roster, error) {
	in := reader{rest: data}
	r := &Roster{}
	for n := in.number(MaxSeats); n > 0 && !in.failed; n-- {
		var m Member
		m.setScore(in.score())
		m.Player = in.number(math.MaxUint64)
		m.Bot = in.flag()
		m.Name = Plain(in.text(), MaxNameLength)
		r.Members = append(r.Members, m)
	}
	for n := in.number(MaxSeats); n > 0 && !in.failed; n-- {
		r.Scores = append(r.Scores, in.score())
	}
	for n := in.number(MaxSeats); n > 0 && !in.failed; n-- {
		r.Gone = append(r.Gone, in.seat())
	}
	return r, in.end()
}

func (r *reader) seat() int { return int(r.number(MaxSeats - 1)) }

func (r *reader) score() Score {
	s := Score{Seat: r.seat()}
	head := r.number(math.MaxUint8<<sim.MaxColumns | allColumns)
	s.Team = sim.Team(head >> sim.MaxColumns)
	for i := range s.Columns {
		if head&(1<<i) != 0 {
			s.Columns[i] = int32(r.word())
		}
	}
	return s
}
