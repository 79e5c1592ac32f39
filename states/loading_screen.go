package states

import (
	"fmt"
	"sync"
	"time"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/scene"
)

const (
	loadingDelay     = 100 * time.Millisecond // A load that ends sooner shows no screen, which would only flash.
	longLoadingDelay = 750 * time.Millisecond // The same, where the player is watching what the screen would hide.
	loadingInterval  = 33 * time.Millisecond  // Between two frames, the cores are left to the load.
)

// stage is a part of a load, and the stretch of the progress bar that it fills.
type stage struct {
	label       string
	from, to    float32
	cancellable bool
}

var (
	listing   = stage{"Listing the maps", 0, 1, false}
	leaving   = stage{"Leaving the server", 0, 1, false}
	asking    = stage{"Looking for choices", 0, 1, false}
	reading   = stage{"Reading the map", 0, 0.1, true}
	lighting  = stage{"Lighting", 0.1, 0.6, true}
	starting  = stage{"Starting the match", 0.6, 0.65, false}
	uploading = stage{"Preparing graphics", 0.65, 1, false}
)

// loadingScreen shows a card and a progress bar. Any goroutine may advance it, and the window's does all else.
type loadingScreen struct {
	card     card
	exit     string // This says what Back does, or is empty if it does nothing.
	device   input.Device
	headBack string      // This names the head's movement for Back, if the job watches for it.
	verb     string      // This heads the progress bar.
	calls    chan func() // The job sends what must run on the window's goroutine.

	scene     scene.Scene // It has a scene of its own, as the job owns the client's.
	began     time.Time
	due       time.Time
	shown     bool
	cancelled bool
	age       float32 // This is the seconds since the job ended.
	over      bool

	mutex sync.Mutex
	stage stage
	done  float32 // This is the share of the whole bar.
}

func newLoadingScreen(c card, first stage, exit string) *loadingScreen {
	now := time.Now()
	return &loadingScreen{card: c, exit: exit, verb: "Loading", calls: make(chan func()), began: now, due: now.Add(loadingDelay), stage: first, done: first.from}
}

func (l *loadingScreen) postpone() { l.due = l.began.Add(longLoadingDelay) }

// advance moves the bar to a share of a stage. It never goes back, as reports from several cores overtake each other.
func (l *loadingScreen) advance(to stage, share float32) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if to.from >= l.stage.from {
		l.stage = to
		l.done = max(l.done, geom.Lerp(to.from, to.to, share))
	}
}

// lighting takes the progress of the light bake, after which the match starts.
func (l *loadingScreen) lighting(share float32) {
	if share < 1 {
		l.advance(lighting, share)
	} else {
		l.advance(starting, 0)
	}
}

func (l *loadingScreen) progress() (stage, float32) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.stage, l.done
}

func (l *loadingScreen) canCancel() bool {
	now, _ := l.progress()
	return l.exit != "" && now.cancellable
}

// cancel records the player's request to cancel, and reports whether this stage allows it.
func (l *loadingScreen) cancel() bool {
	l.cancelled = l.canCancel()
	return l.cancelled
}

func (l *loadingScreen) nextFrame() <-chan time.Time { return time.After(time.Until(l.due)) }

func (l *loadingScreen) isDue() bool { return !time.Now().Before(l.due) }

// show draws a frame in the window.
func (l *loadingScreen) show(w Window) {
	l.scene.Begin(w.Size())
	l.draw(&l.scene.Canvas)
	w.Show(&l.scene)
	l.shown = true
	l.due = time.Now().Add(loadingInterval)
}

func (l *loadingScreen) draw(on *scene.Canvas) {
	const dusk colour.RGBA = 0x1d3a56ff
	const margin = 64
	now, done := l.progress()
	on.Gradient(scene.Rect{W: on.W, H: on.H}, colour.Ink, dusk)
	l.card.draw(on, 0)

	track := scene.Rect{X: margin, Y: on.H - 92, W: on.W - 2*margin, H: 6}
	l.drawBar(on, track, done)
	heading := scene.Style{Font: assets.Bold, Size: 24, Colour: colour.White}
	detail := scene.Style{Font: assets.Body, Size: 18, Colour: colour.Mist}
	y := track.Y - 26
	if l.cancelled && now.cancellable {
		on.Text("Cancelling", margin, y, heading)
		return
	}
	on.Text(l.verb, margin, y, heading)
	on.Text(now.label, margin+heading.Width(l.verb)+16, y+2, detail)
	if done > 0 {
		heading.Align = scene.Right
		on.Text(fmt.Sprintf("%.0f%%", 100*done), track.X+track.W, y, heading)
	}
	switch {
	case l.headBack != "" && now == filming:
		menu.NewPrompts(on).Add(l.exit, l.headBack)
	case l.canCancel():
		menu.DrawBackPrompt(on, l.device, l.exit)
	}
}

// drawBar has a glint that moves along the track, to show life during a step that cannot be measured.
func (l *loadingScreen) drawBar(on *scene.Canvas, track scene.Rect, done float32) {
	const glintWidth, period = 120, 2 * time.Second
	on.Fill(track, colour.White.Fade(0.15))
	filled := track
	filled.W *= done
	on.Fill(filled, colour.Cyan)
	along := float32(time.Since(l.began)%period) / float32(period)
	glint := scene.Rect{X: track.X + along*(track.W-glintWidth), Y: track.Y, W: glintWidth, H: track.H}
	on.Gradient(glint, colour.White.Fade(0), colour.White.Fade(0.7))
}
