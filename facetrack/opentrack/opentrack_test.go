package opentrack

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/flinch-game/flinch/facetrack"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func datagram(values ...float64) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func TestAPoseBecomesTheSameMoveOfTheHead(t *testing.T) {
	g := facetrack.NewGauge()
	rest, _ := decode(datagram(0, 0, 0, 0, 0, 0))
	g.Measure(rest, 0)
	g.Recentre()
	moved, _ := decode(datagram(15, -7.5, -12, 30, 10, 5))
	var p facetrack.Pose
	for i := range time.Duration(30) {
		p = g.Measure(moved, i*time.Second/30).Pose
	}
	if got := fmt.Sprintf("%.2f", p); got != "{-1.00 0.50 0.25 -0.52 0.17}" {
		t.Errorf("left, down, nearer, turned right and up gave %s", got)
	}
}

func TestMovingOnlyForwardOrBackNeitherLeansNorDucks(t *testing.T) {
	for _, z := range []float64{-25, 30} {
		g := facetrack.NewGauge()
		for i := range time.Duration(3000) { // long enough for the centre to follow
			s, _ := decode(datagram(12, 10, z*min(float64(i/30), 1), 0, 0, 0))
			if p := g.Measure(s, i*time.Second/30).Pose; math.Hypot(p.Sideways, p.Down) > 1e-9 {
				t.Fatalf("z = %v, frame %d: %+v", z, i, p)
			}
		}
	}
}

func TestGarbageIsDropped(t *testing.T) {
	for _, bad := range [][]byte{
		nil, datagram(1, 2, 3, 4, 5), append(datagram(1, 2, 3, 4, 5, 6), 0),
		datagram(math.NaN(), 0, 0, 0, 0, 0), datagram(0, 0, 0, 0, 0, math.Inf(-1)), datagram(0, 1e300, 0, 0, 0, 0),
	} {
		if got, ok := decode(bad); ok {
			t.Errorf("%x gave %+v", bad, got)
		}
	}
}

func TestAListenerHearsDatagramsOfTheRightLengthOnLoopback(t *testing.T) {
	l, err := Listen("0")
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	if _, err := Listen(l.Addr().String()); !strings.Contains(fmt.Sprint(err), l.Addr().String()) || !strings.HasPrefix(l.Addr().String(), "127.0.0.1:") {
		t.Errorf("listening twice on %v gave %v", l.Addr(), err)
	}
	sender, err := net.Dial("udp", l.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer sender.Close()
	var got facetrack.Sighting
	for ; got.Width == 0; got, _ = l.Sight() {
		_, _ = sender.Write(datagram(-9, 0, 0, 0, 0, 0, 0))
		_, _ = sender.Write(datagram(9, 0, 0, 0, 0, rand.Float64()))
		runtime.Gosched()
	}
	if got.X <= 0 {
		t.Errorf("got %+v", got)
	}
}

func TestSilenceIsALostFace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l Listener
		l.accept(datagram(0, 0, 0, 0, 0, 0))
		fresh, _ := l.Sight()
		<-time.After(time.Second / 2)
		if stale, err := l.Sight(); fresh.Width == 0 || stale.Width != 0 || err != nil {
			t.Errorf("got %+v, and then %+v, %v", fresh, stale, err)
		}
	})
}

func TestHalfASecondOfIdenticalDatagramsIsALostFaceUntilTheyChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l Listener
		foundAfter := func(length time.Duration, roll float64) bool {
			const interval = 4 * time.Millisecond
			for range length / interval {
				<-time.After(interval)
				l.accept(datagram(15, 0, 0, 0, 0, roll))
			}
			sighting, _ := l.Sight()
			return sighting.Width > 0
		}
		for i := range 5 {
			if !foundAfter(480*time.Millisecond, float64(i)*1e-9) {
				t.Fatalf("the face was lost after %d changes of the roll", i)
			}
		}
		if foundAfter(520*time.Millisecond, 1) || foundAfter(time.Minute, 1) {
			t.Error("a frozen pose counts as a face")
		}
		if !foundAfter(4*time.Millisecond, 1.001) {
			t.Error("the first new pose does not count as a face")
		}
	})
}

func TestAnAddressIsLoopbackUnlessItNamesAHost(t *testing.T) {
	for given, want := range map[string]string{
		"": DefaultAddress, "5000": "127.0.0.1:5000", ":5000": "127.0.0.1:5000", "localhost": "localhost:4242",
		"0.0.0.0:5000": "0.0.0.0:5000", "::1": "[::1]:4242",
	} {
		if got := complete(given); got != want {
			t.Errorf("%q became %q", given, got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(datagram(1, 2, -60, 4, 5, 6))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, ok := decode(data)
		if r := facetrack.NewGauge().Measure(s, 0); r.Found != ok || r.Lean != 0 {
			t.Errorf("%+v gave %+v", s, r)
		}
	})
}

func ExampleListen() {
	source, err := Listen("127.0.0.1:0")
	if err != nil {
		fmt.Println(err)
		return
	}
	defer source.Close()
	sighting, _ := source.Sight() // once for each frame of a game
	reading := facetrack.NewGauge().Measure(sighting, 0)
	fmt.Println("found:", reading.Found)
	// Output: found: false
}
