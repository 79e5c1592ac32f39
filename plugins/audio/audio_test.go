package audio

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio/internal/mixer"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// booth is the plugin in a match. The built-in sounds are left unmade, and so silent, but for "hiss", which the tests play.
type booth struct {
	*system
	plugins.Shell
	match    *plugintest.Match
	frame    plugins.Frame
	warnings []string
	each     func() // runs after the plugin's Draw, as another plugin's would
}

func (b *booth) Audible() bool      { return false }
func (b *booth) Warn(problem error) { b.warnings = append(b.warnings, problem.Error()) }

func newBooth(t *testing.T, mapTOML string) *booth { return newBoothWith(t, mapTOML, fstest.MapFS{}) }

func newBoothWith(t *testing.T, mapTOML string, content fstest.MapFS) *booth {
	b := &booth{system: newSystem(), match: plugintest.New(t, mapTOML, glass.Plugin()), each: func() {}}
	b.frame = plugins.Frame{
		Client: &plugins.Client{Scene: &scene.Scene{}, Shell: b, Content: content}, Before: &sim.Snapshot{}, Now: &sim.Snapshot{},
		Collision: b.match.Collision(), Player: b.match.Player, Blend: 1, Seconds: sim.TickSeconds, Pace: 1, Fresh: true,
	}
	b.frame.Scene.Camera.Pose = geom.At(0, 1.6, 0)
	hiss, rng := make([]float32, plugins.SampleRate), rand.New(rand.NewPCG(1, 1))
	for i := range hiss {
		hiss[i] = 0.4 * (rng.Float32() - 0.5)
	}
	if err := b.present(b.frame.Client); err != nil {
		t.Fatal(err)
	}
	if err := b.voices.AddSounds(catalogue); err != nil {
		t.Fatal(err)
	}
	if err := b.voices.AddSound(plugins.Sound{Name: "Hiss", Samples: hiss, Cue: "hissing"}); err != nil {
		t.Fatal(err)
	}
	b.voices.mixer = mixer.New()
	b.listen(0)
	return b
}

// listen plays for some seconds, and returns what each ear heard.
func (b *booth) listen(seconds float32) (ears [2][]float32) {
	var samples [plugins.SampleRate / sim.TicksPerSecond][2]float64
	for range max(1, sim.Ticks(seconds)) {
		f := &b.frame
		b.match.Save(f.Before)
		b.match.Command(b.match.Player, b.match.Input)
		f.Events = b.match.Step()
		b.match.Save(f.Now)
		b.draw(f)
		b.each()
		f.Fresh = false
		b.voices.mixer.Fill(samples[:])
		for _, s := range samples {
			ears = [2][]float32{append(ears[0], float32(s[0])), append(ears[1], float32(s[1]))}
		}
	}
	return ears
}

func (b *booth) hissAt(at geom.Vec3) {
	b.each = func() { b.voices.Loop(plugins.Voice{Sound: "hiss", At: at}) }
	b.listen(0.2)
}

func decibels(samples []float32) float64 {
	var power float64
	for _, x := range samples {
		power += float64(x * x)
	}
	return 10 * math.Log10(power/float64(len(samples))+1e-20)
}

func treble(samples []float32) float64 {
	shares := spectrum(samples, 0, 1)
	return sum(shares[15:])
}

func TestAPaneMufflesWhatIsBehindItUntilItBreaks(t *testing.T) {
	b := newBooth(t, "[[entity]]\nclass = 'pane'\nat = [0, 0, -3]\nwidth = 5\nheight = 4\nmaterial = 'tempered'")
	b.hissAt(geom.V(0, 1.6, -6))
	behind := b.listen(0.3)[0]
	b.match.Emit(plugins.Blast{At: geom.V(0, 1.6, -2.5), Radius: 6, Damage: 200})
	b.listen(0.2)
	if open := b.listen(0.3)[0]; treble(behind) > 0.05 || treble(open) < 0.7 || decibels(open) < decibels(behind)+10 {
		t.Errorf("%.2f treble at %.0f dB, and then %.2f at %.0f", treble(behind), decibels(behind), treble(open), decibels(open))
	}
}

func TestAPostMufflesLessThanAWallAndASurfaceNotTheSoundsOnIt(t *testing.T) {
	m := plugintest.New(t, "[[box]]\nat = [0, 0, -3]\nsize = [0.5, 4, 0.5]\n[[box]]\nat = [0, 0, 3]\nsize = [20, 9, 0.5]")
	ear := geom.V(0, 1.6, 0)
	post := occlusion(m.Collision(), ear, geom.V(0, 1.6, -6))
	wall := occlusion(m.Collision(), ear, geom.V(0, 1.6, 6))
	on := occlusion(m.Collision(), ear, geom.V(1, 1, 2.75))
	if post == 0 || post > 0.5 || wall != 1 || on != 0 {
		t.Errorf("a post %g, a wall %g, and on the wall %g", post, wall, on)
	}
}

func room(width, height string) string {
	var toml string
	for _, box := range []string{"at = [0, H, 0]\nsize = [99, 1, 99]", "at = [W, 0, 0]\nsize = [1, 30, 99]", "at = [-W, 0, 0]\nsize = [1, 30, 99]", "at = [0, 0, W]\nsize = [99, 30, 1]", "at = [0, 0, -W]\nsize = [99, 30, 1]"} {
		toml += "[[box]]\n" + strings.NewReplacer("W", width, "H", height).Replace(box) + "\n"
	}
	return toml
}

func TestAHallEchoesLongerThanACellAndOpenGroundHardlyAtAll(t *testing.T) {
	var echoes []float64
	for _, space := range []string{"", room("2.5", "2.6"), room("20", "14")} {
		b := newBooth(t, space)
		b.listen(1)
		b.hissAt(geom.V(0, 1.6, -1))
		b.each = func() {}
		b.listen(0.3)
		echoes = append(echoes, decibels(b.listen(0.2)[0]))
	}
	if echoes[1] < echoes[0]+10 || echoes[2] < echoes[1]+6 {
		t.Errorf("got %.0f dB", echoes)
	}
}

func TestAVoiceFollowsItsEntityAndEndsWithIt(t *testing.T) {
	b := newBooth(t, "")
	robot := b.match.Dummy(geom.V(-3, 0, 0), 10)
	b.listen(0)
	b.voices.Play(plugins.Voice{Sound: "hiss", On: robot, At: geom.V(0, 1.6, 0)})
	left := b.listen(0.1)
	sim.Places.Get(b.match, robot).At.X = 3
	b.listen(0.1)
	right := b.listen(0.1)
	b.match.Despawn(robot)
	b.listen(0.4)
	if gone := decibels(b.listen(0.1)[1]); decibels(left[0]) < decibels(left[1])+8 || decibels(right[1]) < decibels(right[0])+8 || gone > -70 {
		t.Errorf("left %.0f and %.0f, right %.0f and %.0f, and then %.0f", decibels(left[0]), decibels(left[1]), decibels(right[0]), decibels(right[1]), gone)
	}
}

func TestVolumesAndAPauseQuietTheWorld(t *testing.T) {
	b := newBooth(t, "")
	b.hissAt(geom.V(0, 1.6, -2))
	full := decibels(b.listen(0.2)[0])
	for _, c := range []struct {
		name   string
		change func()
		loss   float64
	}{
		{"no music", func() { b.music = 0 }, 0}, {"half the effects", func() { b.effects /= 2 }, 12},
		{"and half the master", func() { b.master /= 2 }, 24}, {"a pause", func() { b.frame.Pace = 0 }, 60},
	} {
		c.change()
		b.listen(0.5)
		if loss := min(60, full-decibels(b.listen(0.2)[0])); math.Abs(loss-c.loss) > 1 {
			t.Errorf("%s takes %.1f dB", c.name, loss)
		}
	}
}

// recorder is an audio facade that notes what it is asked for.
type recorder struct {
	plugins.Audio
	played  []string
	volumes map[string]float32
}

func (r *recorder) Play(v plugins.Voice) { r.played = append(r.played, v.Sound) }
func (r *recorder) Loop(v plugins.Voice) { r.volumes[v.Sound] = v.Volume }

func TestTheMusicSwellsWithTheFightAndCalmsAfterIt(t *testing.T) {
	b := newBooth(t, "")
	r := &recorder{volumes: map[string]float32{}}
	s := soundtrack{}
	b.each = func() { s.update(&b.frame, r) }
	for _, c := range []struct {
		windUps      int
		seconds      float32
		tense, fight bool
	}{{0, 2, false, false}, {1, 2, true, false}, {3, 2, true, true}, {0, 20, false, false}} {
		for range c.windUps {
			b.match.Emit(sim.WindUp{})
		}
		b.listen(c.seconds)
		if r.volumes["music_calm"] < 1 || r.volumes["music_tense"] > 0.5 != c.tense || r.volumes["music_fight"] > 0.5 != c.fight {
			t.Errorf("%+v: got %v", c, r.volumes)
		}
	}
}

func TestWalkingJumpingAndLandingAreHeard(t *testing.T) {
	b := newBooth(t, "")
	r := &recorder{}
	feet := foley{}
	b.each = func() { feet.update(&b.frame, r) }
	b.listen(0.5)
	b.match.Input.Forward = sim.AxisOf(1)
	b.listen(2)
	steps := len(r.played)
	b.match.Input.Forward = 0
	b.match.Hold("jump", 0)
	b.listen(1.5)
	if steps < 4 || steps > 6 || !slices.Equal(r.played[steps-1:], []string{"step", "swish", "land"}) {
		t.Errorf("got %v", r.played)
	}
}

func TestACuePointsTowardItsSoundEvenWithNobodyHearing(t *testing.T) {
	b := newBooth(t, "")
	b.voices.mixer = nil
	b.draw(&b.frame)
	b.voices.Play(plugins.Voice{Sound: "hiss", At: geom.V(-5, 1, 0)})
	b.frame.Scene.Begin(960, 600)
	b.voices.cues.draw(&b.frame, scene.Rect{X: 480, Y: 300})
	marks := b.frame.Scene.Canvas.Marks
	if word := marks[len(marks)-1]; word.Text != "hissing" || word.Corners[0].X > 260 || geom.Abs(word.Corners[0].Y-300) > 20 {
		t.Errorf("got %+v", word)
	}
}

func TestACueFromAheadStaysOnTheCanvasOfALargeHUD(t *testing.T) {
	canvas := scene.Canvas{W: 768, H: 432, Scale: 1}
	cue{sound: &plugins.Sound{Cue: "blade"}, left: 1}.draw(&canvas, scene.Point{X: 384, Y: 216}, 0)
	if word := canvas.Marks[len(canvas.Marks)-1]; word.Text != "blade" || word.Corners[0].Y < word.Style.Size {
		t.Errorf("got %+v", word)
	}
}

func wavOf(samples ...int16) *fstest.MapFile {
	data := []byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\xbb\x00\x00\x00\x00\x00\x00\x02\x00\x10\x00data\x00\x00\x00\x00")
	data, _ = binary.Append(data, binary.LittleEndian, samples)
	return &fstest.MapFile{Data: data}
}

func TestAModReplacesSoundsByNameAndItsBrokenFilesAreReported(t *testing.T) {
	b := newBoothWith(t, "", fstest.MapFS{
		"Sounds/Shot.1.WAV": wavOf(1, 2), "Sounds/shot.2.wav": wavOf(3), "Sounds/hiss.wav": wavOf(1), "Sounds/step.wav": wavOf(1, 2, 3),
		"Sounds/hurt.ogg": {Data: []byte("OggS")}, "Sounds/._shot.wav": {}, "Sounds/credits.txt": {}, "Sounds/shoot.wav": wavOf(1),
	})
	shot := b.library["shot"]
	if len(shot.takes) != 2 || shot.Reach != builtInNamed("shot").Reach || len(b.library["hiss"].takes[0].Left) != 1 || len(b.library["step"].takes[0].Left) != 3 {
		t.Errorf("got %+v", shot)
	}
	if len(b.warnings) != 2 || !strings.Contains(b.warnings[1], `mean "shot"`) || !strings.HasPrefix(b.warnings[0], "Sounds/hurt.ogg: ") || b.library["hurt"].modFile != "" {
		t.Errorf("got %q", b.warnings)
	}
}

func TestASoundThatWillNotDoIsRefusedByNameAndABadVoiceIsSilent(t *testing.T) {
	b, nan := newBooth(t, ""), float32(math.NaN())
	for _, s := range []plugins.Sound{{}, {File: []byte("junk")}, {Samples: []float32{nan}}, {Samples: []float32{0}, Reach: -1}, {Samples: []float32{0}, Vary: 1},
		{Samples: []float32{0}, Generate: stepSound}, {Generate: stepSound, Takes: -1}, {Generate: stepSound, Takes: maxTakes + 1}} {
		s.Name = "horn"
		if err := b.voices.AddSound(s); err == nil || !strings.Contains(err.Error(), `"horn"`) {
			t.Errorf("%+v: got %v", s, err)
		}
	}
	for _, v := range []plugins.Voice{{Sound: "horn"}, {Sound: "horn"}, {Sound: "hiss", At: geom.V(nan, 0, 0)}, {Sound: "hiss", Pitch: nan}, {Sound: "hiss", On: 12345}} {
		b.voices.Play(v)
	}
	if level := decibels(b.listen(0.2)[0]); !(level < -150) || len(b.warnings) != 1 {
		t.Errorf("got %g dB, and %q", level, b.warnings)
	}
}

func TestVoicesDoNotPileUpWhileNobodyTakesSamples(t *testing.T) {
	b := newBooth(t, "")
	for range 2000 {
		b.draw(&b.frame)
		b.voices.Play(plugins.Voice{Sound: "hiss"})
		b.voices.Play(plugins.Voice{Sound: "hurt"})
	}
	b.listen(2)
	if len(b.voices.voices) > 10 {
		t.Errorf("%d voices are left", len(b.voices.voices))
	}
}

func TestWhenOneOfTwoLikeLoopsStopsTheOtherKeepsItsVoice(t *testing.T) {
	b, places := newBooth(t, ""), []geom.Vec3{{X: -3}, {X: 3}}
	b.each = func() {
		for _, at := range places {
			b.voices.Loop(plugins.Voice{Sound: "hiss", At: at})
		}
	}
	b.listen(0.1)
	second := b.voices.voices[len(b.voices.voices)-1].source.ID
	places = places[1:]
	b.listen(0.1)
	if b.voices.voices[len(b.voices.voices)-1].source.ID != second {
		t.Error("it has the first one's")
	}
}

// listening is a shell whose player can hear.
type listening struct {
	plugins.Shell
	fill func([][2]float64)
}

func (*listening) Audible() bool                       { return true }
func (l *listening) AddStream(fill func([][2]float64)) { l.fill = fill }

func TestASoundOfTheVeryFirstFrameIsHeard(t *testing.T) {
	t.Setenv("PATH", "") // Without pactl, no sound server is asked about old microphones.
	b := newBooth(t, "")
	shell := &listening{Shell: b}
	b.frame.Shell = shell
	s := newSystem()
	s.music = 0
	if err := s.present(b.frame.Client); err != nil {
		t.Fatal(err)
	}
	defer s.close()
	if err := s.voices.AddSounds(catalogue); err != nil {
		t.Fatal(err)
	}
	s.draw(&b.frame)
	s.voices.Play(plugins.Voice{Sound: "menu_choose"})
	samples := make([][2]float64, plugins.SampleRate/10)
	shell.fill(samples)
	if !slices.ContainsFunc(samples, func(s [2]float64) bool { return s[0] > 0.02 }) {
		t.Error("the first tenth of a second is silent")
	}
}

func TestABrokenGeneratorIsReportedOnceAndStaysSilent(t *testing.T) {
	for name, generate := range map[string]synth.Generator{
		"panics": func(synth.RNG) (left, right synth.Wave) { panic("oops") },
		"empty":  func(synth.RNG) (left, right synth.Wave) { return nil, nil },
		"uneven": func(synth.RNG) (left, right synth.Wave) { return synth.Wave{1, 1}, synth.Wave{1} },
		"nan":    func(synth.RNG) (left, right synth.Wave) { return synth.Wave{float32(math.NaN())}, nil },
	} {
		b := newBooth(t, "")
		if err := b.voices.AddSound(plugins.Sound{Name: name, Generate: generate}); err != nil {
			t.Fatal(err)
		}
		b.each = func() { b.voices.Play(plugins.Voice{Sound: name, Around: true}) }
		if level := decibels(b.listen(0.1)[0]); !(level < -150) || len(b.warnings) != 1 || !strings.Contains(b.warnings[0], name) {
			t.Errorf("%s: got %g dB, and %q", name, level, b.warnings)
		}
	}
}

func TestAddSoundReplacesAnotherPluginsSoundWhateverTheirOrder(t *testing.T) {
	for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		var audio plugins.Audio
		all := [...]plugins.Plugin{Plugin(), glass.Plugin(), {
			Name: "outsider", Uses: []plugins.Need{plugins.Use(&audio)},
			Present: func(*plugins.Client) error {
				return audio.AddSound(plugins.Sound{Name: "shard", Samples: []float32{1}})
			},
		}}
		plugintest.New(t, "", all[order[0]], all[order[1]], all[order[2]]).Show()
		known := *audio.(*voiceManager).library
		if known["shard"].Generate != nil || known["break_tile"] == nil {
			t.Errorf("in the order %v, the library is %v", order, known)
		}
	}
}

func TestTheCommandListsTheSoundsOfEveryPluginOnce(t *testing.T) {
	var out strings.Builder
	mine := plugins.Plugin{Sounds: []plugins.Sound{{Name: "Shard", Samples: make([]float32, 3*plugins.SampleRate)}}}
	if err := listSounds(plugins.Call{Out: &out, Plugins: []plugins.Plugin{glass.Plugin(), mine}}, ""); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); !strings.HasPrefix(got, "break_window") || strings.Count(got, "shard") != 1 || !strings.HasSuffix(got, " 3.0 s\n") {
		t.Errorf("got %q", got)
	}
}
