package states

import (
	"slices"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/plugins"
)

// Stack is a stack of states. Only the top state is updated and drawn.
type Stack struct {
	client  *client.Client
	states  []plugins.State
	changes []change    // These have yet to be logged.
	hidden  func() bool // It reports whether a loading screen covers the states.
}

// NewStack returns an empty stack.
func NewStack(c *client.Client) *Stack {
	return &Stack{client: c, hidden: func() bool { return false }}
}

// change is the event that is logged when another state comes to the top.
type change struct {
	Name string `json:"name"`
}

func (change) EventName() string { return "state" }

// Push puts a state on top.
func (s *Stack) Push(state plugins.State) { s.setStates(append(s.states, state)) }

// Pop removes the top state, unless it is the only one.
func (s *Stack) Pop() {
	if len(s.states) > 1 {
		s.setStates(s.states[:len(s.states)-1])
	}
}

// Dismiss removes a plugin's state, and any above it. It does nothing if that is not on the stack.
func (s *Stack) Dismiss(name string) {
	if i := slices.IndexFunc(s.states, func(state plugins.State) bool { return state.Name() == name }); i > 0 {
		s.setStates(s.states[:i])
	}
}

// Replace puts a state in place of the top one.
func (s *Stack) Replace(state plugins.State) {
	s.setStates(append(s.states[:max(0, len(s.states)-1)], state))
}

func (s *Stack) setStates(states []plugins.State) {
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
	if s.hidden() {
		return
	}
	for _, c := range s.changes {
		s.client.Report(c)
	}
	s.changes = s.changes[:0]
}

func (s *Stack) top() plugins.State { return s.states[len(s.states)-1] }

// steering is a state in which the player controls a body or a camera.
type steering interface{ steers() }

// Playing reports whether the player is at the controls, and so needs the mouse.
func (s *Stack) Playing() bool {
	_, playing := s.top().(steering)
	return playing
}

// try calls do with the top state, under the panic guard. If a plugin's state panics, it is removed from the stack.
func (s *Stack) try(do func(top plugins.State)) {
	top := s.top()
	if s.client.Host.Try(func() { do(top) }) {
		return
	}
	switch top.(type) {
	case steering, pause, liveScreen:
	default:
		s.Dismiss(top.Name())
	}
}
