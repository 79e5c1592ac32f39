package rides

import (
	"fmt"
	"math"
	"strings"

	"github.com/flinch-game/flinch/plugins"
)

// The music is a step sequencer that game time drives. Each note is played as its step comes, so the music keeps its
// place and its pitch through a pause, slow motion and any game speed.
const (
	stepsInBeat  = 4
	stepsInBar   = beatsInBar * stepsInBeat
	barsInPhrase = 4
	maxChords    = 64
)

// chord is a triad.
type chord struct {
	root  int // semitones from A, from -5 to 6
	minor bool
}

// readChords reads a line such as "Am F C G", which has a chord for each bar.
func readChords(text string) (chords []chord, err error) {
	for word := range strings.FieldsSeq(text) {
		name, minor := strings.CutSuffix(word, "m")
		name, sharp := strings.CutSuffix(name, "#")
		root := strings.Index("A.BC.D.EF.G.", name[:min(1, len(name))])
		flat := !sharp && len(name) == 2 && name[1] == 'b'
		if root < 0 || name == "" || name[0] == '.' || len(name) > 1 && !flat {
			return nil, fmt.Errorf(`%q is no chord; write one such as "C", "F#m" or "Bb"`, word)
		}
		if sharp {
			root++
		} else if flat {
			root--
		}
		chords = append(chords, chord{root: (root+5)%12 - 5, minor: minor})
	}
	if len(chords) == 0 || len(chords) > maxChords {
		return nil, fmt.Errorf(`"chords" needs from 1 to %d chords`, maxChords)
	}
	return chords, nil
}

// tone returns a note of the chord in semitones from A: 0 is its root, 1 its third, 2 its fifth, 3 its octave, and so on.
func (c chord) tone(n int) int {
	third := 4
	if c.minor {
		third = 3
	}
	return c.root + 12*(n/3) + [...]int{0, third, 7}[n%3]
}

// part is what one instrument plays. Its pattern has a character for each sixteenth, and repeats. X is a loud hit and
// x a soft one, and a digit is that tone of the chord.
type part struct {
	sound   string
	pattern string
	volume  float32
}

// arrangement is the parts that a point of the path can ask for. The fill is added in the last bar of each phrase.
type arrangement struct {
	name  string
	parts []part
	fill  part
}

var arrangements = []arrangement{
	{name: "calm", parts: []part{
		{"ride_kick", "X...x...x...x...", 0.7},
		{"ride_hat", "..x...x...x...x.", 0.6},
		{"ride_bass", "0.....0.0.......", 0.7},
		{"ride_bell", "3..2..4...3.....3..2..5...4...2.", 0.8},
	}},
	{name: "pulse", fill: part{"ride_snare", "..............xx", 0.8}, parts: []part{
		{"ride_kick", "X...X...X...X...", 0.9},
		{"ride_snare", "....x.......x...", 1},
		{"ride_hat", "..X...X...X...Xx", 0.7},
		{"ride_bass", "0.0.0.03.0.0.03.", 0.8},
		{"ride_bell", "3..2..4...3.....5..4..3...2.1...", 0.8},
	}},
	{name: "drive", fill: part{"ride_snare", "..........x..xXX", 0.9}, parts: []part{
		{"ride_kick", "X...X...X...X..x", 1},
		{"ride_snare", "....X.......X...", 0.9},
		{"ride_hat", "xxXxxxXxxxXxxxXx", 0.7},
		{"ride_bass", "0.030.030.030.23", 0.9},
		{"ride_pluck", "0.23.23.0.24.32.", 0.8},
	}},
	{name: "peak", fill: part{"ride_snare", "........xxxxXXXX", 0.9}, parts: []part{
		{"ride_kick", "X...X...X...X.x.", 1},
		{"ride_snare", "....X.......X..x", 1},
		{"ride_hat", "xxXxxxXxxxXxxxXx", 0.8},
		{"ride_bass", "0030003000300232", 0.9},
		{"ride_pluck", "0234023402345432", 0.7},
		{"ride_bell", "6..5..3...5.6...6..5..3...4.3.2.", 0.9},
	}},
}

func arrangementOf(name string) *arrangement {
	for i := range arrangements {
		if arrangements[i].name == name {
			return &arrangements[i]
		}
	}
	return nil
}

func arrangementNames() (names []string) {
	for _, a := range arrangements {
		names = append(names, a.name)
	}
	return names
}

// musicAt returns the arrangement that plays on a beat, and whether it starts there.
func (c *course) musicAt(beat int) (playing *arrangement, starts bool) {
	playing = arrangementOf("pulse")
	for i := range c.points {
		if p := &c.points[i]; p.music != "" && p.beat <= beat {
			playing = arrangementOf(p.music)
			starts = p.beat == beat
		}
	}
	return playing, starts
}

// sequencer plays a ride's music.
type sequencer struct {
	next int // the first step that has not been played
}

// play plays the step that is nearer to this frame than to the next. Of several that a long frame has passed, it plays
// the one on the beat, or else the last.
func (s *sequencer) play(f *plugins.Frame, audio plugins.Audio, c *course, beat float32) {
	if f.Seconds == 0 {
		return
	}
	halfFrame := f.Seconds / 2 / c.beat.Seconds()
	due := int((beat + halfFrame) * stepsInBeat)
	if due < s.next {
		return
	}
	if onBeat := due - due%stepsInBeat; onBeat >= s.next && (s.next > 0 || onBeat == 0) {
		c.playStep(audio, onBeat)
	} else {
		c.playStep(audio, due)
	}
	s.next = due + 1
}

func (c *course) playStep(audio plugins.Audio, step int) {
	bar := step / stepsInBar
	harmony := c.chords[bar%len(c.chords)]
	playing, starts := c.musicAt(step / stepsInBeat)
	for _, p := range playing.parts {
		p.play(audio, step, harmony)
	}
	if bar%barsInPhrase == barsInPhrase-1 {
		playing.fill.play(audio, step, harmony)
	}
	if starts && step%stepsInBeat == 0 {
		audio.Play(plugins.Voice{Sound: "ride_cymbal"})
	}
	if step%stepsInBar == 0 {
		audio.Play(plugins.Voice{Sound: harmony.pad(), Pitch: pitchOf(harmony.root)})
	}
}

func (c chord) pad() string {
	if c.minor {
		return "ride_minor"
	}
	return "ride_major"
}

func (p part) play(audio plugins.Audio, step int, harmony chord) {
	const soft = 0.5
	if p.pattern == "" {
		return
	}
	voice := plugins.Voice{Sound: p.sound, Volume: p.volume}
	switch mark := p.pattern[step%len(p.pattern)]; mark {
	case '.':
		return
	case 'X':
	case 'x':
		voice.Volume *= soft
	default:
		voice.Pitch = pitchOf(harmony.tone(int(mark - '0')))
	}
	audio.Play(voice)
}

func pitchOf(semitones int) float32 { return float32(math.Exp2(float64(semitones) / 12)) }
