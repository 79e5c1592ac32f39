package transport

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode"
)

// A frame on the stream is its kind, the length of its body, and the body.
const frameHeaderSize = 1 + 4

// The kinds of frame.
const (
	frameWelcome byte = iota + 1 // the server's first: it is ready for datagrams
	frameMessage
	frameClose // the last; its body is the reason
)

// The most bytes that Send takes.
const (
	MaxFromClient = 32 << 10
	MaxFromServer = 8 << 20
)

const maxReasonBytes = 1000 // bytes

var errGarbled = errors.New("a message was garbled or too long")

func appendFrame(stream []byte, kind byte, body []byte) []byte {
	stream = binary.BigEndian.AppendUint32(append(stream, kind), uint32(len(body)))
	return append(stream, body...)
}

// readFrame refuses a body that is too long before it makes room for it.
func readFrame(r io.Reader, largest int) (kind byte, body []byte, err error) {
	var header [frameHeaderSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return 0, nil, err
	}
	kind = header[0]
	size := binary.BigEndian.Uint32(header[1:])
	if kind < frameWelcome || kind > frameClose || size > uint32(largest) {
		return 0, nil, errGarbled
	}
	body = make([]byte, size)
	_, err = io.ReadFull(r, body)
	return kind, body, err
}

// plainReason makes a reason safe to show and to log.
func plainReason(reason string) string {
	reason = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], ""))
	reason = strings.TrimSpace(reason)
	if reason == "" {
		return "the connection was closed"
	}
	return reason
}
