package mixer

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

const frame = 1.0 / 60

func TestASourceFliesPastAndThroughTheHeadAndStopsWithoutAClick(t *testing.T) {
	for _, miss := range []float32{0.3, 0} {
		m, s := New(), looping(sine(200, 0.5), geom.V(-10, 0, -miss))
		s.ID, s.Velocity = m.NewID(), geom.V(30, 0, 0)
		m.Listen(newListener())
		var all take
		for i := range 40 {
			s.Muffle = float32(i / 7 % 2)
			m.Play(s)
			all, s.At = all.then(record(m, frame)), s.At.Along(s.Velocity, frame)
		}
		m.Stop(s.ID)
		all = all.then(record(m, 0.3))
		if peak, bend := roughness(all); peak < 0.3 || bend > 0.01*peak || m.Playing(s.ID) {
			t.Errorf("%g m away: a bend of %.4f in a peak of %.2f", miss, bend, peak)
		}
	}
}

// swarm is sources that circle the listener.
type swarm []Source

func newSwarm(m *Mixer, count int, clip *Clip) (s swarm) {
	for i := range count {
		s = append(s, looping(clip, around(47*float32(i), 1+float32(i%7))))
		s[i].ID, s[i].Pitch = m.NewID(), 1+float32(i)/200
	}
	return s
}

func (s swarm) fly(m *Mixer) {
	l := newListener()
	l.Decay, l.Wet = 1.5, 0.5
	m.Listen(l)
	for i := range s {
		s[i].Velocity = s[i].At.Cross(geom.V(0, 2, 0))
		s[i].At = s[i].At.Along(s[i].Velocity, frame)
		m.Play(s[i])
	}
}

func TestACrowdOfLoudVoicesNeitherClipsNorClicks(t *testing.T) {
	for _, count := range []int{MaxVoices, 3 * MaxVoices} {
		m := New()
		crowd, all := newSwarm(m, count, sine(150, 1)), take{}
		for range 45 {
			crowd.fly(m)
			all = all.then(record(m, frame))
		}
		if peak, bend := roughness(all); peak < 0.8 || peak > ceiling+1e-4 || bend > 0.015 {
			t.Errorf("%d voices: a peak of %.3f, and a bend of %.4f", count, peak, bend)
		}
	}
}

func TestMixingAllocatesNothing(t *testing.T) {
	m, samples := New(), make([][2]float64, Rate/60)
	crowd := newSwarm(m, 2*MaxVoices, hiss())
	if count := testing.AllocsPerRun(10, func() { crowd.fly(m); m.Fill(samples) }); count > 0 {
		t.Errorf("%g allocations a frame", count)
	}
}

func TestWhenVoicesAreShortWhatMattersMostIsHeard(t *testing.T) {
	m := New()
	crowd := newSwarm(m, MaxVoices, hiss())
	crowd.fly(m)
	faint, urgent := looping(hiss(), around(0, 30)), looping(hiss(), around(0, 30))
	faint.ID, urgent.ID, urgent.Priority = m.NewID(), m.NewID(), 20
	m.Play(faint)
	m.Play(urgent)
	record(m, 0.3)
	ousted := 0
	for _, s := range crowd {
		if !m.Playing(s.ID) {
			ousted++
			if s.At.Len() < 6.9 {
				t.Errorf("one that is %.1f m away lost its voice", s.At.Len())
			}
		}
	}
	if m.Playing(faint.ID) || !m.Playing(urgent.ID) || ousted != 1 {
		t.Errorf("faint %v, urgent %v, and %d ousted", m.Playing(faint.ID), m.Playing(urgent.ID), ousted)
	}
}

func TestPausingHoldsTheWorldWhereItIsAndLeavesTheMenus(t *testing.T) {
	m, l := New(), newListener()
	shot, chime := looping(sine(200, 0.5), around(0, 1)), looping(sine(900, 0.1), geom.Vec3{})
	shot.ID, shot.Loops, chime.ID, chime.Bus, chime.InHead = m.NewID(), false, m.NewID(), Menus, true
	m.Listen(l)
	m.Play(shot)
	m.Play(chime)
	record(m, 0.1)
	l.Pace = 0
	m.Listen(l)
	record(m, 1.5)
	if paused := record(m, 0.2)[0]; decibelsAround(900, paused)-decibelsAround(200, paused) < 60 {
		t.Error("the world is heard in a pause, or the menu is not")
	}
	m.Listen(newListener())
	if resumed := record(m, 0.2)[0]; decibelsAround(200, resumed) < decibelsAround(900, resumed) {
		t.Error("the sound did not go on afterwards")
	}
	record(m, 1)
	if m.Playing(shot.ID) {
		t.Error("it never ends")
	}
}

func TestTheEchoDiesAwayInTheTimeAskedFor(t *testing.T) {
	for _, decay := range []float64{0.5, 2} {
		m := New()
		l := newListener()
		s := looping(hiss(), around(0, 2))
		l.Decay, l.Wet, s.ID, s.Loops, s.Muffle = float32(decay), 1, m.NewID(), false, 1
		m.Listen(l)
		record(m, 2)
		m.Play(s)
		record(m, 0.4)
		early := decibels(record(m, 0.2)[0])
		record(m, decay/2-0.2)
		if fall := early - decibels(record(m, 0.2)[0]); math.Abs(fall-30) > 5 {
			t.Errorf("in half of %g s it falls by %.0f dB", decay, fall)
		}
	}
}

func TestNothingWaitsOrPilesUpWhileNobodyTakesSamples(t *testing.T) {
	m := New()
	s := looping(hiss(), around(0, 1))
	taken := 0
	for range 10 * queueLength {
		s.ID = m.NewID()
		if m.Play(s) {
			taken++
		}
	}
	m.Listen(newListener())
	record(m, loopTimeout+0.5)
	if taken != queueLength || m.Playing(1) {
		t.Errorf("%d were queued, and a forgotten loop plays: %v", taken, m.Playing(1))
	}
}

func Benchmark64MovingVoices(b *testing.B) {
	m, samples := New(), make([][2]float64, Rate/60)
	crowd := newSwarm(m, MaxVoices, hiss())
	b.ReportAllocs()
	for b.Loop() {
		crowd.fly(m)
		m.Fill(samples)
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)/frame, "%core")
}
