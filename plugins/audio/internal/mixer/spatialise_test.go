package mixer

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

// differences returns by how many milliseconds and decibels the right ear leads the left.
func differences(t take, rate float64) (milliseconds, level float64) {
	best, lag := 0.0, 0
	for shift := -50; shift <= 50; shift++ {
		var sum float64
		for i := max(0, -shift); i < min(len(t[0]), len(t[0])-shift); i++ {
			sum += t[0][i+shift] * t[1][i]
		}
		if sum > best {
			best, lag = sum, shift
		}
	}
	return 1000 * float64(lag) / rate, decibels(t[1]) - decibels(t[0])
}

// kemar returns what Gardner and Martin measured at a dummy's ears. They stored only the right half of the circle.
func kemar(t *testing.T, degrees int) (ears take) {
	archive, err := zip.OpenReader("../../../../../shared/data/hrtf/kemar-compact.zip")
	if err != nil {
		t.Skip("the measured ears are not here:", err)
	}
	defer archive.Close()
	data, err := fs.ReadFile(archive, fmt.Sprintf("elev0/H0e%03da.wav", min(degrees, 360-degrees)))
	if err != nil {
		t.Fatal(err)
	}
	const header = 44
	for i := header; i < len(data); i += 2 {
		ears[i/2%2] = append(ears[i/2%2], float64(int16(binary.LittleEndian.Uint16(data[i:]))))
	}
	if degrees > 180 {
		return take{ears[1], ears[0]}
	}
	return ears
}

func TestTheEarsDifferAsMeasuredOnesDo(t *testing.T) {
	for degrees := 0; degrees < 360; degrees += 30 {
		wantTime, wantLevel := differences(kemar(t, degrees), 44100)
		time, level := differences(heard(newListener(), looping(hiss(), around(float32(degrees), 1.4))), Rate)
		t.Logf("%3d°: %5.2f ms for %5.2f, and %5.1f dB for %5.1f", degrees, time, wantTime, level, wantLevel)
		if math.Abs(time-wantTime) > 0.1 || math.Abs(level-wantLevel) > 4 {
			t.Errorf("%d° is too far out", degrees)
		}
	}
}

func TestASoundIsEarlierAndLouderInTheEarThatTurnsOrLeansTowardIt(t *testing.T) {
	for name, pose := range map[string]geom.Pose{"turned": geom.Pose{}.Turned(1, 0, 0), "leaning": geom.At(-0.5, 0, 0)} {
		l := newListener()
		l.Pose = pose
		if time, level := differences(heard(l, looping(hiss(), around(0, 0.6))), Rate); time < 0.25 || level < 6 {
			t.Errorf("%s to the left, the right ear leads by %.2f ms and %.1f dB", name, time, level)
		}
	}
}

func TestASoundIsDullerFromBehindFromAfarAndThroughAWall(t *testing.T) {
	near := looping(hiss(), around(0, 3))
	walled := near
	walled.Muffle = 1
	plain := brightness(heard(newListener(), near)[0])
	for _, c := range []struct {
		name   string
		source Source
		least  float64
	}{{"behind", looping(hiss(), around(180, 3)), 4}, {"afar", looping(hiss(), around(0, 100)), 3}, {"a wall", walled, 30}} {
		if lost := plain - brightness(heard(newListener(), c.source)[0]); lost < c.least {
			t.Errorf("%s takes %.1f dB of the treble", c.name, lost)
		}
	}
}

func TestSpeakersShareTheSamePowerFromEverySide(t *testing.T) {
	l := newListener()
	l.Speakers = true
	alone := decibels(heard(l, looping(hiss(), around(90, 2)))[1])
	for degrees := float32(-150); degrees <= 180; degrees += 30 {
		both := heard(l, looping(hiss(), around(degrees, 2)))
		level, side := decibels(both[1])-decibels(both[0]), float64(geom.Sin(degrees*geom.Degree))
		if total := decibels(both[0], both[1]); math.Abs(total-alone) > 0.1 || math.Abs(side) > 0.1 && level/side < 10 {
			t.Errorf("%g°: %.1f dB in all for %.1f, and the right leads by %.1f", degrees, total, alone, level)
		}
	}
}

func TestASoundFallsBySixDecibelsAsTheDistanceDoublesBeyondItsReach(t *testing.T) {
	level := func(metres float32) float64 {
		return decibels(heard(newListener(), looping(sine(200, 0.5), around(0, metres)))[0])
	}
	for metres, want := range map[float32]float64{0.5: 0, 4: -6.02, 8: -12.04, 64: -30.1} {
		if got := level(metres) - level(2); math.Abs(got-want) > 0.1 {
			t.Errorf("at %g m: %.2f dB, want %.2f", metres, got, want)
		}
	}
}

func TestPitchFollowsDopplersFormula(t *testing.T) {
	for _, speeds := range [][2]float32{{0, 0}, {25, 0}, {-25, 0}, {0, 12}, {90, -30}} { // toward each other
		l, s := newListener(), looping(sine(1000, 0.5), around(0, 50))
		s.Velocity, l.Velocity = geom.V(0, 0, speeds[0]), geom.V(0, 0, -speeds[1])
		want := float64(1000 * (343 + speeds[1]) / (343 - speeds[0]))
		if got := pitch(heard(l, s)[0]); math.Abs(got/want-1) > 0.001 {
			t.Errorf("at %v m/s: %.1f Hz, want %.1f", speeds, got, want)
		}
	}
}

func TestAClipKeepsItsPitchAtAnyRateAndItsSidesInTheHead(t *testing.T) {
	s := looping(&Clip{Left: sine(2000, 0.5).Left, Right: sine(3000, 0.5).Left, Rate: Rate / 4}, geom.Vec3{})
	s.InHead = true
	if both := heard(newListener(), s); math.Abs(pitch(both[0])-500) > 1 || math.Abs(pitch(both[1])-750) > 1 {
		t.Errorf("%.0f Hz and %.0f Hz", pitch(both[0]), pitch(both[1]))
	}
}
