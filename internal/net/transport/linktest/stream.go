package linktest

import (
	"net"
	"sync"
	"time"
)

const (
	chunkSize = 32 << 10
	maxChunks = 64 // on their way in one direction
)

func (r *Relay) acceptStreams() {
	for {
		client, err := r.tcp.AcceptTCP()
		if err != nil {
			return
		}
		r.running.Go(func() { r.splice(client) })
	}
}

// splice joins a client's stream to the server until both have finished, or the relay is closed.
func (r *Relay) splice(client *net.TCPConn) {
	defer client.Close()
	server, err := net.DialTCP("tcp", nil, net.TCPAddrFromAddrPort(r.server))
	if err != nil {
		return
	}
	defer server.Close()
	finished := make(chan struct{})
	r.running.Go(func() {
		var both sync.WaitGroup
		both.Go(func() { r.forward(client, server) })
		both.Go(func() { r.forward(server, client) })
		both.Wait()
		close(finished)
	})
	select {
	case <-finished:
	case <-r.closed:
	}
}

// forward copies one direction of a stream, half a round trip late.
func (r *Relay) forward(from, to *net.TCPConn) {
	type chunk struct {
		due  time.Time
		data []byte
	}
	chunks := make(chan chunk, maxChunks)
	r.running.Go(func() {
		defer close(chunks)
		for {
			data := make([]byte, chunkSize)
			n, err := from.Read(data)
			if err != nil {
				return
			}
			chunks <- chunk{time.Now().Add(r.streamDelay()), data[:n]}
		}
	})
	for c := range chunks {
		time.Sleep(time.Until(c.due))
		_, _ = to.Write(c.data) // If that end has closed, the other direction reports it.
	}
	_ = to.CloseWrite()
}

func (r *Relay) streamDelay() time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.config.Virtual {
		return 0
	}
	return r.config.RoundTrip / 2
}
