// Package states is the stack of screens, and the game's own: start, play, menu,
// chat, dead and won. Only the top one is updated and drawn, so a state that lies
// over play pauses it, unless the match is a server's.
package states

import (
	"slices"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/plugins"
)

// Stack is the states of one client.
type Stack struct {
	Window   Window // It must be set before the stack is begun.
	Network  Network
	Campaign campaign.Campaign
	Progress *campaign.Progress

	SavePadMapping func(line string) error // puts a line of gamecontrollerdb.txt to use, and stores it
	unknownPads    []unknownPad

	client  *client.Client
	outing  *outing        // while playing alone
	loading *loadingScreen // from the end of a load until the match has been drawn
	attempt *attempt       // while a server is being joined
	visit   *visit         // and once it has been
	states  []plugins.State
	changes []change // that have yet to be reported
	bare    bool     // whether this frame is a screenshot from the menu, and so without it
	err     error
}

// change is the event of another state coming to the top.
type change struct {
	Name string `json:"name"`
}

func (change) EventName() string { return "state" }

// NewStack returns an empty stack, which has no campaign and saves no progress.
func NewStack(c *client.Client) *Stack {
	return &Stack{client: c, Progress: campaign.NewProgress()}
}

// Begin puts the first state at the bottom: play, or else the start screen.
func (s *Stack) Begin(playing bool) error {
	if playing {
		return s.begin(s.playFreely)
	}
	return s.begin(s.start)
}

// BeginOn is Begin for a player who has a seat on a server.
func (s *Stack) BeginOn(o *client.Online) error {
	return s.begin(func() { s.succeeded(s.visitServer(o, "Quit")) })
}

func (s *Stack) begin(first func()) error {
	pushed := s.states // by plugins, as they started
	s.states = nil
	first()
	if len(s.states) == 0 { // The load failed, or the player gave up on it.
		s.client.Quitting = true
		return s.err
	}
	for _, state := range pushed {
		s.Push(state)
	}
	return s.err
}

// Warn shows the player a problem, and writes it down.
func (s *Stack) Warn(problem error) { s.client.Warn(problem) }

// Push puts a state on top.
func (s *Stack) Push(state plugins.State) { s.become(append(s.states, state)) }

// Pop removes the top state, unless it is the only one.
func (s *Stack) Pop() {
	if len(s.states) > 1 {
		s.become(s.states[:len(s.states)-1])
	}
}

// Dismiss removes a plugin's state, and any above it. It does nothing if that is not on the stack.
func (s *Stack) Dismiss(name string) {
	if i := slices.IndexFunc(s.states, func(state plugins.State) bool { return state.Name() == name }); i > 0 {
		s.become(s.states[:i])
	}
}

// Replace puts a state in place of the top one.
func (s *Stack) Replace(state plugins.State) {
	s.become(append(s.states[:max(0, len(s.states)-1)], state))
}

func (s *Stack) become(states []plugins.State) {
	s.states = states
	// Whatever was pressed to get here must not act here too.
	s.client.Input.Swallow()
	s.client.Input.InMenu = !s.Playing()
	s.changes = append(s.changes, change{s.top().Name()})
	s.ReportChanges()
}

// ReportChanges logs the changes of state. During a load they wait until the match has been drawn, since a script
// takes the event to mean that the state has the keyboard.
func (s *Stack) ReportChanges() {
	if s.loading != nil && !s.loading.over {
		return
	}
	for _, c := range s.changes {
		s.client.Report(c)
	}
	s.changes = s.changes[:0]
}

func (s *Stack) top() plugins.State { return s.states[len(s.states)-1] }

// steering is a state in which the player steers a body or a camera.
type steering interface{ steers() }

// Playing reports whether the player is at the controls, and so needs the mouse.
func (s *Stack) Playing() bool {
	_, playing := s.top().(steering)
	return playing
}

// showsHUD reports whether the player is at the controls of a body or only chatting, with nothing over the crosshair.
func (s *Stack) showsHUD() bool {
	switch top := s.top().(type) {
	case *phase:
		return top.name == "play" && s.client.Input.Value("scoreboard") == 0
	case *chat: // as the match goes on
		return top.over.name == "play"
	}
	return s.Playing()
}

// try works the top state. If a plugin panics in one of its own, that is taken away.
func (s *Stack) try(do func(top plugins.State)) {
	top := s.top()
	if s.client.Host.Try(func() { do(top) }) {
		return
	}
	switch top.(type) {
	case steering, pause, live:
	default:
		s.Dismiss(top.Name())
	}
}

// Frame runs the top state for some seconds, and fills the client's scene for a
// picture of that many pixels. It fails if a plugin could not start a match.
func (s *Stack) Frame(seconds float32, width, height int) error {
	c := s.client
	c.Scene.Begin(width, height)
	s.bare = false
	if s.loading != nil && s.loading.over {
		s.loading = nil
	}
	s.ReportChanges()
	s.try(func(top plugins.State) { top.Update(seconds) })
	if s.attempt != nil {
		c.Host.Try(s.await)
	}
	if s.visit != nil {
		c.Host.Try(func() { s.attend(seconds) })
	}
	if s.err != nil || c.Quitting {
		return s.err
	}
	s.watchUnknownPads(seconds)
	typist, ok := s.top().(interface{ typing() bool })
	c.Input.Typing = ok && typist.typing()
	// These come after the state has had its turn, as a key that it takes for a rebinding must not act too.
	c.Photographing = s.bare || c.Input.Pressed("screenshot")
	c.Settings.FrameTimes = c.Settings.FrameTimes != c.Input.Pressed("frame_times")
	c.Host.Try(func() { c.DrawWorld(c.Camera(), s.showsHUD()) })
	if !s.bare {
		s.try(func(top plugins.State) { top.Draw(&c.Scene.Canvas) })
	}
	if s.visit != nil && !s.bare {
		s.visit.drawConnection(&c.Scene.Canvas, c.Settings.Ping, seconds)
	}
	c.Host.Try(func() { c.DrawHUD(seconds) })
	if s.loading != nil {
		s.finishLoading(seconds)
	}
	return nil
}
