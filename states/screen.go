package states

import (
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/scene"
)

// screen is a state that is a menu.
type screen struct {
	menu.Menu
	name      string
	client    *client.Client
	rebinding *rebinding // while it waits for a control
	game      *Game
	gamepads  *menu.Page   // once it has been opened
	options   *optionsPage // likewise
	mods      *modsPage    // while it is open
}

func (g *Game) newScreen(name string) *screen {
	return &screen{name: name, client: g.client, game: g}
}

func (s *screen) Name() string { return s.name }

func (s *screen) typing() bool { return s.Page().Field != nil }

func (s *screen) Update(seconds float32) {
	if s.rebinding != nil {
		s.awaitControl(seconds)
		return
	}
	if s.Page() == s.gamepads {
		s.listGamepads()
	}
	s.client.PlayMenuSound(s.Menu.Update(s.client.Input.Nav(), &s.client.Scene.Canvas))
	if s.options != nil {
		s.options.explain()
	}
	if s.mods != nil {
		s.updateMods(seconds)
	}
}

func (s *screen) Draw(c *scene.Canvas) { s.Menu.Draw(c, s.client.Input.Device()) }

func (s *screen) quitItem() menu.Item {
	return menu.Item{Label: "Quit", Do: func() { s.client.Quitting = true }, Destructive: true}
}

// liveScreen is a menu screen behind which the match goes on.
type liveScreen struct{ *screen }

func (l liveScreen) Update(seconds float32) {
	l.client.Idle(seconds)
	l.screen.Update(seconds)
}
