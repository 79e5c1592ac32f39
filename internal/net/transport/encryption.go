package transport

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"math"
)

// A datagram is the connection's ID, a counter, the payload encrypted with AES-GCM, and the authentication tag, which
// covers them all.
const (
	headerSize = 4 + 4
	tagSize    = 16
	keySize    = 16
	nonceSize  = 12
)

// Overhead is the bytes that a datagram takes on the wire beside its payload, with the headers of UDP and IPv4.
const Overhead = udpHeaders + SealSize

// SealSize is the bytes that sealing adds, and so the size of a keepalive.
const SealSize = headerSize + tagSize

const udpHeaders = 20 + 8

// MaxDatagram is the most that Post takes.
const MaxDatagram = 1200

// replayWindow is how many newer datagrams may overtake one before it is rejected.
const replayWindow = 256

func newGCM(key []byte) cipher.AEAD {
	block, _ := aes.NewCipher(key) // it fails only for a key of another size
	gcm, _ := cipher.NewGCM(block)
	return gcm
}

// sealer encrypts the datagrams of one direction.
type sealer struct {
	gcm     cipher.AEAD
	id      uint32
	counter uint32
	nonce   [nonceSize]byte
}

// seal writes a datagram over a buffer. Once the counter has run out, after years, it gives nothing: no nonce is used twice.
func (s *sealer) seal(buffer, payload []byte) []byte {
	if s.counter == math.MaxUint32 {
		return buffer[:0]
	}
	s.counter++
	binary.BigEndian.PutUint32(s.nonce[0:], s.id)
	binary.BigEndian.PutUint32(s.nonce[4:], s.counter)
	return s.gcm.Seal(append(buffer[:0], s.nonce[:headerSize]...), s.nonce[:], payload, nil) // the header is the nonce
}

// opener decrypts the datagrams of one direction, and rejects replayed ones.
type opener struct {
	gcm    cipher.AEAD
	newest uint32
	seen   [replayWindow]uint32 // accepted counters, each at its index modulo replayWindow
	nonce  [nonceSize]byte
}

// open unseals a datagram in place, and says whether it is the newest so far. One that is not ok changes nothing.
func (o *opener) open(datagram []byte) (payload []byte, newest, ok bool) {
	if len(datagram) < SealSize {
		return nil, false, false
	}
	counter := binary.BigEndian.Uint32(datagram[4:])
	slot := &o.seen[counter%replayWindow]
	if counter <= *slot || (counter < o.newest && o.newest-counter >= replayWindow) {
		return nil, false, false
	}
	copy(o.nonce[:], datagram[:headerSize])
	sealed := datagram[headerSize:]
	payload, err := o.gcm.Open(sealed[:0], o.nonce[:], sealed, nil)
	if err != nil {
		return nil, false, false
	}
	*slot, o.newest = counter, max(o.newest, counter)
	return payload, counter == o.newest, true
}
