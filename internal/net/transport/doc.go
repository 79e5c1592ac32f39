// Package transport joins a client to a server: TLS over TCP for what must arrive, and UDP on the same port for what may be lost.
//
// Datagrams are sealed with keys that are exported from the TLS session. All reading and writing is done by the
// package's own goroutines, behind queues of limited length, so a game never waits for a peer. Those goroutines also
// keep a connection alive while its game is busy, as in loading a map.
package transport
