// Package command is the console without its screen: it parses a line, completes it, and runs the commands of the engine
// and of the plugins. It holds those of the engine's commands that need only a match. docs/console.md describes them.
package command
