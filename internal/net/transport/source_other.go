//go:build !linux

package transport

import "net/netip"

// sourceControl leaves the choice of a datagram's source address to the system.
func sourceControl(netip.Addr) []byte { return nil }
