package states

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flinch-game/flinch/internal/client/archive"
	"github.com/flinch-game/flinch/internal/client/clip"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/net/replay"
)

const replaysTitle = "Replays"

var listingReplays = stage{"Listing the replays", 0, 1, true}

// replayList is the page of recorded matches.
type replayList struct {
	menu.Page
	on      *screen
	folder  archive.Folder
	entries []archive.Entry
}

// replaysItems returns the start screen's item for the list, or nothing in a game that has no archive.
func (g *Game) replaysItems(on *screen) []menu.Item {
	if g.client.Archive == nil {
		return nil
	}
	return []menu.Item{{Label: replaysTitle, Do: func() { g.openReplayList(on) }}}
}

func (g *Game) openReplayList(on *screen) {
	c := g.client
	l := &replayList{Page: menu.Page{Title: replaysTitle}, on: on, folder: c.Archive.Folder}
	screen := newLoadingScreen(card{}, listingReplays, "Cancel")
	screen.postpone()
	err := g.wait(screen, func(ctx context.Context) (err error) {
		l.entries, err = l.folder.List(ctx)
		return errors.Join(err, ctx.Err())
	})
	if errors.Is(err, errAbandoned) {
		return
	} else if err != nil {
		c.Warn(err)
	}
	l.Note = fmt.Sprintf("The latest %d matches stay, and any that you keep. They are in %s", l.folder.MaxFiles, l.folder.Path)
	l.fill()
	on.Open(&l.Page)
}

func (l *replayList) fill() {
	l.Items = nil
	l.Columns = []string{"PLAYED", "LENGTH", "SCORE", "KEPT"}
	l.Text = ""
	if len(l.entries) == 0 {
		l.Columns = nil
		l.Text = "No match has been recorded yet."
	}
	if !l.on.client.Settings.RecordMatches {
		l.Text = "Recording is off. You can turn it on under Settings, Game."
	}
	for i := range l.entries {
		e := &l.entries[i]
		values := []string{dateOf(e), lengthOf(e), pointsOf(e), keptOf(e)}
		l.Items = append(l.Items, menu.Item{
			Label: e.Title, Shortened: true,
			Values: func() []string { return values },
			Do:     func() { l.on.Open(l.entryPage(e)) },
		})
	}
	l.Items = append(l.Items, menu.Item{Label: "Back", Do: l.on.Close})
}

func dateOf(e *archive.Entry) string {
	played := e.Played.Local()
	if played.Year() != time.Now().Year() {
		return played.Format("2 Jan 2006")
	}
	return played.Format("2 Jan, 15:04")
}

func lengthOf(e *archive.Entry) string {
	if e.Writing {
		return "Live"
	}
	return replay.Clock(e.Ticks)
}

func pointsOf(e *archive.Entry) string {
	if e.Points == nil {
		return "–"
	}
	return grouped(*e.Points)
}

func keptOf(e *archive.Entry) string {
	if e.Kept || !e.Own {
		return "Yes"
	}
	return "No"
}

func (l *replayList) entryPage(e *archive.Entry) *menu.Page {
	path := l.folder.PathOf(e.Name)
	offer := &clipOffer{on: l.on, title: e.Title, path: func() string { return path }}
	page := &menu.Page{
		Heading: "REPLAY", Title: e.Title, Text: e.Played.Local().Format("Monday 2 January 2006, 15:04"), Note: path,
		Figures: []menu.Figure{{Value: lengthOf(e), Caption: "LENGTH"}, {Value: pointsOf(e), Caption: "POINTS"}},
		Items: []menu.Item{
			{Label: "Watch", Do: func() { l.watch(e.Title, path) }},
			{Label: saveClipLabel, Do: func() { offer.save(clip.GIF, false) }},
		},
	}
	if e.Own {
		page.Items = append(page.Items, menu.Item{
			Label:  "Keep",
			Values: func() []string { return []string{keptOf(e)} },
			Adjust: func(int) { l.toggleKept(e) },
		})
	} else {
		page.Text += "\nThe game did not put this file here, so it never makes room by deleting it."
	}
	remove := func() {
		l.on.Confirm("Delete", "This replay of "+e.Title+" will be gone for good.", func() { l.delete(e.Name) })
	}
	page.Items = append(page.Items, menu.Item{Label: "Delete", Do: remove}, menu.Item{Label: "Back", Do: l.on.Close})
	return page
}

func (l *replayList) toggleKept(e *archive.Entry) {
	if err := l.folder.Keep(e.Name, !e.Kept); err != nil {
		l.on.client.Warn(err)
		return
	}
	e.Kept = !e.Kept
	l.fill()
}

// delete removes a replay, and goes back from its page to the list.
func (l *replayList) delete(name string) {
	if err := l.folder.Delete(name); err != nil {
		l.on.client.Warn(err)
		return
	}
	l.entries = slices.DeleteFunc(l.entries, func(e archive.Entry) bool { return e.Name == name })
	l.fill()
	l.on.Close()
}

// watch shows a replay in place of the start screen, which comes back as it was.
func (l *replayList) watch(title, path string) {
	g, c := l.on.game, l.on.client
	screen := newLoadingScreen(card{heading: "REPLAY", title: title}, reading, "Cancel")
	var playback *replay.Playback
	err := g.wait(screen, func(ctx context.Context) (err error) {
		playback, err = g.openReplay(path)
		if err != nil {
			return err
		}
		return c.Prepare(ctx, playback.Map, screen.lighting)
	})
	if err != nil {
		if playback != nil {
			playback.Close()
		}
		if !errors.Is(err, errAbandoned) {
			c.Warn(err)
		}
		return
	}
	states := g.states
	resume := c.Suspend()
	leave := func() {
		g.Close()
		g.loadMatch(func() error {
			resume()
			return nil
		})
		g.resumeInput(c.Devices)
		g.setStates(states)
	}
	g.states = slices.Clone(states)
	session := g.replay(playback)
	if session == nil {
		playback.Close()
		leave()
		return
	}
	session.leave = leave
	g.resumeInput(c.Devices)
}
