// Package protocol defines the messages that a client and a server exchange.
//
// A client sends [Hello]. The server refuses it by closing the connection with a reason, or answers with a [Round].
// Once the client has loaded that round's map it sends [Ready], and gets the roster and a bulk snapshot. From then on
// it posts [Commands], and the server posts snapshots. Another Round may come at any time.
package protocol

import (
	"encoding/json"
	"errors"
)

// Version is the version of the protocol.
const Version = 1

// DefaultPort is used when an address has none.
const DefaultPort = "27615"

// The refusals after which a client asks for a password.
var (
	ErrNeedsPassword = errors.New("the server needs a password")
	ErrWrongPassword = errors.New("wrong password")
)

// Message is a reliable message. One of its fields is set.
type Message struct {
	Hello  *Hello  `json:"hello,omitempty"`
	Round  *Round  `json:"round,omitempty"`
	Ready  *Ready  `json:"ready,omitempty"`
	Roster *Roster `json:"-"`
	Chat   *Chat   `json:"chat,omitempty"`
	Watch  *bool   `json:"watch,omitempty"` // a client's request to be a spectator, or a player again
	Echo   *uint32 `json:"echo,omitempty"`  // a ping: a number that the server sends back, so that a spectator can time the round trip
	Bulk   []byte  `json:"-"`               // a replication message of the latest round
}

// Hello is a client's first message.
type Hello struct {
	Build    Build  `json:"build"`
	Name     string `json:"name"`
	Password string `json:"password,omitempty"`
	Watch    bool   `json:"watch,omitempty"`
}

// Round is a match on a map. The client makes the same world from it.
type Round struct {
	Number uint8  `json:"number"` // wraps round; it heads each datagram, so that one of another round is dropped
	Map    string `json:"map"`    // by name, and never a path
	MapSum string `json:"map_sum"`
	Seed   uint64 `json:"seed"`
	Seat   int    `json:"seat"` // the client's own, on the roster
}

// Ready says that a client has a round's world.
type Ready struct {
	Number uint8  `json:"number"`
	MapSum string `json:"map_sum"`
}

// Chat is a line of plain text. From a client, only the text counts. Without a name it is the server's own.
type Chat struct {
	Name string `json:"name,omitempty"`
	Text string `json:"text"`
}

// ErrGarbled reports a malformed message.
var ErrGarbled = errors.New("a message is garbled")

// Most messages are JSON. Those that are large or frequent are not, and begin with a mark.
const (
	bulkMark = iota
	rosterMark
)

// maxJSON is the most bytes in a message of JSON, which can decode to many times its size. A hello is the longest.
const maxJSON = 64 << 10

// Encode returns the message's bytes.
func (m Message) Encode() []byte {
	if m.Bulk != nil {
		return append([]byte{bulkMark}, m.Bulk...)
	}
	if m.Roster != nil {
		return m.Roster.append([]byte{rosterMark})
	}
	data, _ := json.Marshal(m) // it holds nothing that could fail
	return data
}

// Decode is the inverse of Encode. A bulk message shares its bytes.
func Decode(data []byte) (m Message, err error) {
	if len(data) > 0 && data[0] == bulkMark {
		return Message{Bulk: data[1:]}, nil
	}
	if len(data) > 0 && data[0] == rosterMark {
		m.Roster, err = readRoster(data[1:])
		return m, err
	}
	if len(data) > maxJSON || json.Unmarshal(data, &m) != nil {
		return Message{}, ErrGarbled
	}
	return m, nil
}
