package headtrack

import "github.com/flinch-game/flinch/plugins"

// menuEvent is something that the head did in a menu, for the event log. Its name is "ready" when the next stroke will
// count, and "busy" when it no longer will.
type menuEvent struct {
	Name string `json:"name"`
}

func (menuEvent) EventName() string { return "head_menu" }

// menuLog reports the changes in a navigator.
type menuLog struct{ ready, tapped, awake bool }

func (l *menuLog) report(shell plugins.Shell, n *navigator, nav plugins.Navigation) {
	now := menuLog{ready: n.armed && (n.awake || n.context.Open), tapped: n.tapped, awake: n.awake}
	acted := false
	for _, control := range [...]struct {
		name string
		made bool
	}{
		{"first_tap", now.tapped && !l.tapped}, {"take_over", now.awake && !l.awake},
		{"up", nav.Up}, {"down", nav.Down}, {"left", nav.Left}, {"right", nav.Right}, {"confirm", nav.Confirm}, {"back", nav.Back},
	} {
		if control.made {
			shell.Report(menuEvent{control.name})
			acted = true
		}
	}
	switch {
	case now.ready && (!l.ready || acted):
		shell.Report(menuEvent{"ready"})
	case !now.ready && l.ready && !acted && n.context.Open:
		shell.Report(menuEvent{"busy"})
	}
	*l = now
}
