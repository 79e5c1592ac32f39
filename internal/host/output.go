package host

import (
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/flinch-game/flinch/plugins"
)

// maxEarlyLines is how many printed lines from before a window opens are kept for its console.
const maxEarlyLines = 20

// console is what a shell implements if it has a console.
type console interface{ Print(text string) }

// output is where the warnings and the printed lines of mods go.
type output struct {
	warn    func(error)
	print   func(string)
	console console  // nil until there is a player
	early   []string // for the console
}

func newOutput(c Config) *output {
	o := &output{warn: c.Warn, print: c.Print}
	if o.warn == nil {
		o.warn = func(problem error) { fmt.Fprintln(os.Stderr, problem) }
	}
	if o.print == nil {
		o.print = func(text string) { fmt.Fprintln(os.Stderr, text) }
	}
	return o
}

// Warn is [plugins.Mod.Warn].
func (o *output) Warn(problem error) { o.warn(problem) }

// Print is [plugins.Mod.Print].
func (o *output) Print(text string) {
	o.print(text)
	if o.console != nil {
		o.console.Print(text)
	} else if len(o.early) < maxEarlyLines {
		o.early = append(o.early, text)
	}
}

// attach sends all further output to a player as well.
func (o *output) attach(client *plugins.Client) {
	if client == nil || client.Shell == nil {
		return
	}
	o.warn = client.Warn
	o.console, _ = client.Shell.(console)
	if o.console == nil {
		return
	}
	for _, text := range o.early {
		o.console.Print(text)
	}
	o.early = nil
}

// oneLine returns an author's text with single spaces in place of its line breaks and other control characters.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
