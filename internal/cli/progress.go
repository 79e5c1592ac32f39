package cli

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"
)

// progress prints a status line if standard error is a terminal, and returns the function that erases it.
func (p *program) progress(text string) (wipe func()) {
	if file, ok := p.stderr.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&fs.ModeCharDevice != 0 {
			fmt.Fprint(file, text)
			return func() { fmt.Fprint(file, "\r", strings.Repeat(" ", utf8.RuneCountInString(text)), "\r") }
		}
	}
	return func() {}
}
