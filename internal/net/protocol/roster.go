package protocol

import (
	"encoding/binary"
	"math"
	"slices"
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
	Seat   int    `json:"seat"`
	Name   string `json:"name"`
	Player uint64 `json:"player"` // their entity, or 0 for a spectator
	Kills  int32  `json:"kills"`
	Deaths int32  `json:"deaths"`
	Dodges int32  `json:"dodges"`
}

// Score is the part of a member that often changes.
type Score struct {
	Seat                  int
	Kills, Deaths, Dodges int32
}

// Score returns the member's score.
func (m Member) Score() Score { return Score{m.Seat, m.Kills, m.Deaths, m.Dodges} }

func (m *Member) setScore(s Score) {
	m.Seat = s.Seat
	m.Kills = s.Kills
	m.Deaths = s.Deaths
	m.Dodges = s.Dodges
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

func (s Score) append(data []byte) []byte {
	return appendNumbers(data, uint32(s.Seat), uint32(s.Kills), uint32(s.Deaths), uint32(s.Dodges))
}

func readRoster(data []byte) (*Roster, error) {
	in := reader{rest: data}
	r := &Roster{}
	for n := in.number(MaxSeats); n > 0 && !in.failed; n-- {
		var m Member
		m.setScore(in.score())
		m.Player = in.number(math.MaxUint64)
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
	return Score{r.seat(), int32(r.word()), int32(r.word()), int32(r.word())}
}
