package states

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/archive"
	"github.com/flinch-game/flinch/internal/client/clip"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var webcamGreen = color.RGBA{0, 0xff, 0, 0xff}

// Picture draws nothing but the canvas's textures, each over the whole picture, whether or not it is private.
func (w *fakeWindow) Picture(s *scene.Scene, width, height int) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for _, mark := range s.Canvas.Marks {
		if mark.Texture != 0 {
			draw.Draw(picture, picture.Rect, s.Textures.Get(mark.Texture), image.Point{}, draw.Src)
		}
	}
	if w.onPicture != nil {
		w.onPicture(s)
	}
	return picture, nil
}

// greenWebcam is a head whose camera sees only green, which it shows on the HUD.
type greenWebcam struct {
	head
	style   string
	texture scene.Texture
	nav     plugins.Navigation // what the head does in a menu
}

func (w *greenWebcam) Navigate(plugins.MenuContext) plugins.Navigation { return w.nav }

func (w *greenWebcam) PortraitStyle() string { return w.style }

func (*greenWebcam) Portrait(into *image.RGBA) bool {
	draw.Draw(into, into.Rect, image.NewUniform(webcamGreen), image.Point{}, draw.Src)
	return true
}

func (w *greenWebcam) plugin() plugins.Plugin {
	preview := func(f *plugins.Frame, in scene.Rect) {
		if w.texture == 0 {
			picture := image.NewRGBA(image.Rect(0, 0, 32, 32))
			w.Portrait(picture)
			w.texture = f.Scene.Textures.Add(picture)
		}
		f.Scene.Canvas.Picture(in, w.texture, true)
	}
	return plugins.Plugin{
		Name: "webcam", Provides: []plugins.Offer{plugins.Provide[plugins.HeadTracking](w)},
		Widgets: []plugins.Widget{{Corner: plugins.TopRight, W: 9, H: 9, InMenus: true, Draw: preview}},
	}
}

// clipRig is a rig that records its matches, in each of which a bolt is fired after five seconds and the player dies
// after seven.
type clipRig struct {
	*rig
	webcam   *greenWebcam
	pictures string
	folder   archive.Folder
}

func newClipRig(t *testing.T, mapTOML string) *clipRig {
	r := &clipRig{webcam: &greenWebcam{style: "plain"}, pictures: t.TempDir()}
	pictures, size := xdg.UserDirs.Pictures, clip.GIF.Size
	t.Cleanup(func() { xdg.UserDirs.Pictures, clip.GIF.Size = pictures, size })
	xdg.UserDirs.Pictures = r.pictures
	clip.GIF.Size = image.Pt(160, 90)

	script := func(w *sim.World) {
		for player := range sim.Players.All(w) {
			switch w.Tick() {
			case sim.Ticks(5):
				w.Launch(sim.Aim{Target: player, From: geom.V(0, sim.EyeHeight, -9), Speed: 12, Damage: 1})
			case sim.Ticks(7):
				w.Hurt(sim.Hit{Target: player, Damage: 999})
			}
		}
	}
	r.rig = newRig(t, "", r.webcam.plugin(), plugins.Plugin{Name: "script", Simulate: func(rules *sim.Rules) error {
		rules.AddSystem(script)
		return nil
	}})
	folder := t.TempDir()
	r.MapName = filepath.Join(folder, "yard.toml")
	r.must(os.WriteFile(r.MapName, []byte("title = 'The yard'\n"+strings.ReplaceAll(ground, "99", "4")+mapTOML), 0o666))
	var err error
	r.Map, err = r.Host.LoadMap(r.MapName, r.Warn)
	r.must(err)
	r.folder = archive.UserFolder()
	r.folder.Path = filepath.Join(folder, "replays")
	r.Archive = archive.NewRecorder(r.folder, r.Host, r.Warn)
	t.Cleanup(r.Archive.Close)
	return r
}

// play plays a match up to its results, and does something just after the bolt has passed.
func (r *clipRig) play(lean float32, afterBolt func()) {
	r.webcam.stance.Lean = 0
	r.game.playFreely()
	r.runUntil("the bolt", func() bool { return r.Now().Tick() > sim.Ticks(5.3) })
	r.webcam.stance.Lean = lean
	r.runUntil("it to pass", func() bool { return r.Now().Tick() > sim.Ticks(6.6) })
	afterBolt()
	r.runUntil("the results", func() bool { return r.state() == "dead" })
	r.run(0)
}

// choose clicks an item that has a loading screen, and then lets the page that it opens be drawn.
func (r *clipRig) choose(label string) {
	r.t.Helper()
	r.click(label)
	r.run(0.05)
}

func (r *clipRig) clips() []string {
	names, err := filepath.Glob(filepath.Join(r.pictures, "Flinch", "*"))
	r.must(err)
	return names
}

func (r *clipRig) webcamPixels(name string) (count int) {
	data, err := os.ReadFile(name)
	r.must(err)
	animation, err := gif.DecodeAll(bytes.NewReader(data))
	r.must(err)
	for _, frame := range animation.Image {
		for _, index := range frame.Pix {
			if red, green, _, _ := frame.Palette[index].RGBA(); green > red+0x4000 {
				count++
			}
		}
	}
	return count
}

func TestTheWebcamIsInAClipOnlyIfThePlayerAsksForThatClip(t *testing.T) {
	r := newClipRig(t, "")
	r.play(1, func() {})
	r.choose("Save best dodge")
	r.expectText("Clip saved", "Missed by")
	r.choose("Save a GIF with my camera's picture")
	r.choose("Back")
	r.choose("Save best dodge")

	clips := r.clips()
	slices.Sort(clips)
	if len(clips) != 3 {
		t.Fatalf("three clips were saved as %v", clips)
	}
	for i, name := range clips {
		if pixels := r.webcamPixels(name); (pixels > 0) != (i == 1) {
			t.Errorf("clip %d has %d of the webcam's pixels", i+1, pixels)
		}
	}
	r.choose("Back")
	r.choose("Try again")
	if r.state() != "play" || r.WebcamFrames() != nil {
		t.Errorf("the results gave way to %s, and the webcam's frames are held: %t", r.state(), r.WebcamFrames() != nil)
	}
}

func TestAFaceThatHasBeenCoveredSinceTheDodgeIsNotOffered(t *testing.T) {
	r := newClipRig(t, "")
	cover := func() { r.webcam.style = "smiley" }
	for _, duringPlay := range []func(){cover, func() {}} {
		r.webcam.style = "plain"
		r.play(1, duringPlay)
		cover()
		r.choose("Save best dodge")
		r.expectText("Clip saved")
		if _, offered := r.find("camera's picture"); offered {
			t.Error("the frames from before the face was covered are offered")
		}
	}
}

func TestNoClipIsOfferedWithoutADodgeOrWithRecordingOff(t *testing.T) {
	r := newClipRig(t, "")
	for _, recorded := range []bool{false, true} {
		r.Settings.RecordMatches = recorded
		lean := float32(1)
		if recorded {
			lean = 0
		}
		r.play(lean, func() {})
		if _, offered := r.find("Save best dodge"); offered || (r.Archive.Wait() != "") != recorded {
			t.Errorf("with recording %t, the offer is %t and the file is %q", recorded, offered, r.Archive.Wait())
		}
	}
}

func TestACancelledClipLeavesNoFileAndTheResultsGoOn(t *testing.T) {
	r := newClipRig(t, "")
	r.play(1, func() {})
	escape, err := input.ParseControl("Escape")
	r.must(err)
	r.window.onPicture = func(*scene.Scene) {
		<-r.game.screenForMatch().nextFrame() // The driver is slow, so the progress bar is drawn meanwhile.
		r.window.press = escape
		r.window.pressing = strings.Contains(strings.Join(r.window.frames, " "), "Saving Drawing the clip")
	}
	match := r.Match
	r.choose("Save best dodge")
	r.expectText("Cancelled")
	if left, _ := os.ReadDir(r.pictures); len(left) > 0 || r.Match != match || r.Player() != match.Player {
		t.Errorf("it left %v, showed %q, and the player is %d", left, r.window.frames, r.Player())
	}
}

func TestTheHeadCanCancelAClip(t *testing.T) {
	r := newClipRig(t, "")
	r.play(1, func() {})
	r.webcam.nav = plugins.Navigation{ByHead: true, Down: true}
	r.run(0)
	r.webcam.nav = plugins.Navigation{ByHead: true, Confirm: true}
	r.window.onPicture = func(*scene.Scene) {
		<-r.game.screenForMatch().nextFrame()
		r.webcam.nav = plugins.Navigation{ByHead: true, Back: strings.Contains(strings.Join(r.window.frames, " "), "Hold ←")}
	}
	r.run(0)
	r.webcam.nav = plugins.Navigation{}
	r.run(0.05)
	r.expectText("Cancelled")
	if clips := r.clips(); len(clips) > 0 {
		t.Errorf("it left %v", clips)
	}
}

func TestAClipSlowsDownAndItsCameraSeesTheHeadFromOutsideEvenInACorner(t *testing.T) {
	const corner = "[[box]]\nat = [0, 0, 0.7]\nsize = [4, 4, 0.4]\nmaterial = 'chrome'\n[[box]]\nat = [-0.8, 0, 0]\nsize = [0.4, 4, 4]\nmaterial = 'chrome'\n"
	for _, walls := range []string{"", corner} {
		r := newClipRig(t, walls)
		r.play(1, func() {})
		player, collision := r.Player(), r.Match.Collision()
		framesAt := map[sim.Tick]int{}
		leaned := false
		r.window.onPicture = func(s *scene.Scene) {
			framesAt[r.Now().Tick()]++
			stance := sim.Bodies.Get(r.Now(), player).Stance
			leaned = leaned || stance.Lean > 0.9
			eye := collision.Eye(*sim.Places.Get(r.Now(), player), stance)
			at, ahead := s.Project(eye)
			framed := ahead && scene.Rect{W: s.Canvas.W, H: s.Canvas.H}.Contains(at)
			if camera := s.Camera.Pose.At; !collision.Sees(eye, camera) || camera.Dist(eye) < 1.5 || !framed {
				t.Errorf("from %v, the head at %v shows at %v", camera, eye, at)
			}
		}
		r.choose("Save best dodge")
		if passing := framesAt[sim.Ticks(5.75)]; passing < 2 || len(framesAt) > 90 || !leaned {
			t.Errorf("%d ticks are shown, the bolt's passing in %d frames, with a lean: %t", len(framesAt), passing, leaned)
		}
	}
}
