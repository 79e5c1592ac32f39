// Package console is the console on the screen: its scrollback, its line editor, its history, and the commands for the
// settings. Package command runs what is typed in it. docs/console.md describes both.
package console
