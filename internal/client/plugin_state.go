package client

import (
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// guardedStack runs each state under the panic guard of the plugin that pushed it.
type guardedStack struct {
	Stack
	host *host.Host
}

func (s guardedStack) Push(state plugins.State) {
	if owner := s.host.CallersGuard(); owner != nil {
		state = &pluginState{State: state, stack: s, plugin: owner.Name}
	}
	s.Stack.Push(state)
}

// pluginState is a plugin's screen. It closes when that plugin is switched off.
type pluginState struct {
	plugins.State
	stack  guardedStack
	plugin string
}

func (s *pluginState) Update(seconds float32) { s.run(func() { s.State.Update(seconds) }) }

func (s *pluginState) Draw(c *scene.Canvas) { s.run(func() { s.State.Draw(c) }) }

func (s *pluginState) run(do func()) {
	if !s.stack.host.RunAs(s.plugin, do) {
		s.stack.Dismiss(s.Name())
	}
}
