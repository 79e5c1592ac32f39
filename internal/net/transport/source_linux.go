package transport

import (
	"net/netip"

	"golang.org/x/sys/unix"
)

// sourceControl returns the control message that makes a datagram leave from a local address. Without it, a socket
// that listens on every address uses that of the route, and the client's router drops a reply from a stranger.
func sourceControl(local netip.Addr) []byte {
	if local.Unmap().Is4() {
		return unix.PktInfo4(&unix.Inet4Pktinfo{Spec_dst: local.As4()})
	}
	return unix.PktInfo6(&unix.Inet6Pktinfo{Addr: local.As16()})
}
