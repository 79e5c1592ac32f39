package states

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/flinch-game/flinch/internal/client/clip"
	"github.com/flinch-game/flinch/internal/client/highlight"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/client/screenshots"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const saveClipLabel = "Save best dodge"

var (
	searching    = stage{"Finding the dodge", 0, 0.05, true}
	clipLighting = stage{"Lighting", 0.05, 0.15, true}
	filming      = stage{"Drawing the clip", 0.15, 1, true}
)

// clipOffer is a replay whose best dodge can be saved from a menu.
type clipOffer struct {
	on     *screen
	title  string
	path   func() string     // of the replay; it may wait for the disk
	moment *highlight.Moment // nil if the best dodge has yet to be found
	webcam bool              // whether the client holds the webcam's frames of that moment
}

// offerClip adds an item to a results page, if the match was recorded and has a dodge.
func (s *soloSession) offerClip(on *screen, page *menu.Page) {
	c := s.client
	if _, dodged := c.Highlight.Best(); !dodged || !c.Archive.Saved() {
		return
	}
	offer := &clipOffer{on: on, title: c.Map.Title, path: c.Archive.Wait}
	page.Items = append(page.Items, menu.Item{Label: saveClipLabel, Do: func() {
		moment, _ := c.Highlight.Best()
		offer.moment = &moment
		offer.webcam = c.WebcamFrames() != nil
		offer.save(clip.GIF, false)
	}})
}

// save makes a clip behind a progress bar, and then opens a page that says how that ended.
func (o *clipOffer) save(format clip.Format, withWebcam bool) {
	g, c := o.on.game, o.on.client
	screen := newLoadingScreen(card{heading: "BEST DODGE", title: o.title}, searching, "Cancel")
	screen.verb = "Saving"
	job := &clip.Job{Client: c, Format: format, Size: format.Size, Picture: g.pictureFor(screen)}
	if c.Input.Device() == input.Head {
		screen.headBack = headBackPrompt(c.Settings.Moves())
	}
	if withWebcam {
		job.Webcam = c.WebcamFrames()
	}
	c.Input.Swallow()
	var result clip.Result
	err := g.load(screen, func(ctx context.Context) (err error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		job.Progress = func(done float32) {
			screen.advance(filming, done)
			if c.HeadGoesBack() {
				cancel()
			}
		}
		result, err = o.make(ctx, job, screen)
		return err
	})
	switch {
	case errors.Is(err, highlight.ErrNoDodge):
		o.on.Open(&menu.Page{Title: "No dodge", Text: "Nothing was dodged in this match.", Items: []menu.Item{o.backItem()}})
	case errors.Is(err, errAbandoned):
		o.on.Open(o.page("Cancelled", "No clip was saved."))
	case err != nil:
		c.Complain(fmt.Errorf("the clip was not saved: %w", err))
		o.on.Open(o.page("Not saved", menu.Capitalised(err.Error())))
	default:
		c.Report(result)
		o.on.Open(o.page("Clip saved", clip.Verdict(job.Moment.Dodge)+". The clip is at:\n"+result.File))
	}
}

// headBackPrompt names the movement with which the head goes back in a menu.
func headBackPrompt(moves sim.Moves) string {
	if moves.Lean {
		return "Hold ←"
	}
	return "Hold ↑"
}

// make runs as a loading job. It borrows the client, and gives it back as it was.
func (o *clipOffer) make(ctx context.Context, job *clip.Job, screen *loadingScreen) (none clip.Result, err error) {
	c := job.Client
	path := o.path()
	if path == "" {
		return none, errors.New("the match could not be recorded")
	}
	job.Playback, err = o.on.game.openReplay(path)
	if err != nil {
		return none, err
	}
	defer job.Playback.Close()
	job.Moment, err = o.bestDodge(ctx, job.Playback)
	if err != nil {
		return none, err
	}
	c.Mute(true)
	defer c.Mute(false)
	resume := c.Suspend()
	defer resume()
	if err := c.Prepare(ctx, job.Playback.Map, func(done float32) { screen.advance(clipLighting, done) }); err != nil {
		return none, err
	}
	return job.Create(ctx, screenshots.Folder(), time.Now())
}

func (o *clipOffer) bestDodge(ctx context.Context, p *replay.Playback) (highlight.Moment, error) {
	if o.moment != nil {
		return *o.moment, nil
	}
	return highlight.Best(ctx, p)
}

// page offers the other kinds of clip. Only the items that say so put the camera's picture in one.
func (o *clipOffer) page(title, text string) *menu.Page {
	page := &menu.Page{Title: title, Text: text, Items: []menu.Item{o.backItem()}}
	offer := func(label string, format clip.Format, withWebcam bool) {
		if format.Check() != nil || withWebcam && !o.webcam {
			return
		}
		page.Items = append(page.Items, menu.Item{Label: label, Shortened: true, Do: func() {
			o.on.Close()
			o.save(format, withWebcam)
		}})
	}
	offer("Save an MP4", clip.MP4, false)
	offer("Save a GIF with my camera's picture", clip.GIF, true)
	offer("Save an MP4 with my camera's picture", clip.MP4, true)
	if o.webcam {
		page.Note = "The camera's picture is in a clip only if you choose that here. It looks as it does on your screen."
	}
	return page
}

func (o *clipOffer) backItem() menu.Item {
	return menu.Item{Label: "Back", Shortened: true, Do: o.on.Close}
}

// pictureFor returns a function with which a loading job has the window's goroutine draw off screen.
func (g *Game) pictureFor(screen *loadingScreen) func(*scene.Scene, int, int) (*image.RGBA, error) {
	return func(s *scene.Scene, width, height int) (picture *image.RGBA, err error) {
		drawn := make(chan struct{})
		screen.calls <- func() {
			picture, err = g.Window.Picture(s, width, height)
			close(drawn)
		}
		<-drawn
		return picture, err
	}
}

// openReplay opens a file at its start. It uses the client's map if that is the same, as that is lit already.
func (g *Game) openReplay(path string) (*replay.Playback, error) {
	c := g.client
	file, err := replay.Open(path)
	if err != nil {
		return nil, err
	}
	file.Loaded = c.Map
	playback, err := file.Play(c.Host, c.Warn)
	if err != nil {
		file.Close()
	}
	return playback, err
}
