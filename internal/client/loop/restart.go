package loop

import (
	"sync"
	"time"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/platform/speaker"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
)

// Restarter is the program's part in restarting the game inside its window.
type Restarter interface {
	// Introduce gives the first game its mods.
	Introduce(*states.Game)
	// Open returns a host with new instances of all plugins, and the mods that are now switched on. It changes nothing.
	// It skips an installed mod that is broken, but fails if that has one of the needed paths.
	Open(needed []string) (*host.Host, error)
	// Adopt is given the game of the host that Open last returned, once the old plugins have closed. It closes the old
	// host, and sets the game's mods and its client's recorders.
	Adopt(*states.Game)
}

// audioSource is the client that the speaker plays, which is none while plugins close.
type audioSource struct {
	mutex  sync.Mutex
	client *client.Client
}

func (a *audioSource) set(c *client.Client) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.client = c
}

func (a *audioSource) mix(samples [][2]float64) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.client == nil {
		clear(samples)
		return
	}
	a.client.Mix(samples)
}

// startPlugins starts the client side of the game's plugins.
func (l *loop) startPlugins() (err error) {
	l.closePlugins, err = l.client.Present(l.game)
	return err
}

// startAudio plays the client's sound. The speaker stays open from the first client that has any.
func (l *loop) startAudio() {
	l.audio.set(l.client)
	if l.speaker == nil && l.client.HasAudio() {
		l.speaker = speaker.Open(plugins.SampleRate, l.audio.mix)
	}
}

// closeGame ends the session, and closes the plugins.
func (l *loop) closeGame() {
	l.audio.set(nil)
	l.game.Close()
	if l.closePlugins != nil {
		l.closePlugins()
		l.closePlugins = nil
	}
}

// reload takes in what has changed since the last frame. If that restarted the game, it returns the event that is to be logged.
func (l *loop) reload(now time.Time) (restarted *reloadEvent, err error) {
	var next *states.Game
	var event reloadEvent
	switched := l.game.TakeSwitchedMods()
	if switched == nil {
		next, event = l.reloader.poll(now, l.successor)
	} else {
		event = reloadEvent{Files: switched, Restarted: true, Errors: []string{}}
		next, err = l.successor(nil)
	}
	if err != nil {
		l.client.Warn(err)
		l.client.Report(reloadEvent{Files: switched, Errors: []string{err.Error()}})
	}
	if next == nil {
		return nil, nil
	}
	if err := l.replaceGame(next); err != nil {
		return nil, err
	}
	if switched == nil {
		l.reloader.announce(event)
	}
	return &event, nil
}

func (l *loop) successor(neededMods []string) (*states.Game, error) {
	l.save()
	return l.game.Successor(func() (*host.Host, error) { return l.restarter.Open(neededMods) })
}

// replaceGame closes the game, and goes on with its successor. There is no way back, so an error ends the program.
func (l *loop) replaceGame(next *states.Game) error {
	old := l.client
	at := l.game.Bookmark()
	l.closeGame()
	l.game = next
	l.client = next.Client()
	l.client.TakeOver(old)
	l.restarter.Adopt(next)
	l.Renderer.ForgetScene()
	if err := l.startPlugins(); err != nil {
		return err
	}
	if err := next.Resume(at); err != nil {
		return err
	}
	l.startAudio()
	l.reloader.follow(l.client, next)
	l.lastFrame = time.Now() // The new match is not to catch up with the restart.
	return nil
}
