package transport

import (
	"bytes"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func listen(t testing.TB) *Listener {
	t.Helper()
	l, err := Listen("127.0.0.1:0", NewIdentity(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close("the test is over") })
	return l
}

// join returns both ends. The listener's Close ends them.
func join(t testing.TB, l *Listener) (client, server *Conn) {
	t.Helper()
	client, err := Dial(t.Context(), l.Addr().String(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return client, l.Accept()
}

func next(t testing.TB, c *Conn) Message {
	t.Helper()
	for {
		err := c.Err()
		if m, ok := c.Receive(); ok {
			return m
		}
		if err != nil {
			t.Fatal(err)
		}
		<-c.Arrived()
	}
}

func expect(t testing.TB, c *Conn, data string, reliable bool) {
	t.Helper()
	if m := next(t, c); string(m.Data) != data || m.Reliable != reliable {
		t.Fatalf("got %.40q (reliable: %v), want %.40q (%v)", m.Data, m.Reliable, data, reliable)
	}
}

func TestMessagesAndDatagramsGoBothWaysAndTheReasonComesLast(t *testing.T) {
	client, server := join(t, listen(t))
	client.Post([]byte("command"))
	expect(t, server, "command", false)
	full := bytes.Repeat([]byte("s"), MaxDatagram)
	server.Post(full)
	expect(t, client, string(full), false)
	client.Send([]byte("hello"))
	expect(t, server, "hello", true)

	bulk := bytes.Repeat([]byte("b"), 300_000)
	server.Send(bulk)
	server.Send(nil)
	server.Close("wrong\npassword\x1b")
	<-client.Done()
	expect(t, client, string(bulk), true)
	expect(t, client, "", true)
	if got := client.Err().Error(); got != "wrong password" {
		t.Errorf("the reason is %q", got)
	}
	if _, received := client.Traffic(); received < 311_000 || received > 330_000 {
		t.Errorf("%d bytes were counted", received)
	}
}
