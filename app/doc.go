// Package app is a program's entry point. A program hands it a list of plugins, and is then a whole
// Flinch, with every command of docs/commands.md:
//
//	func main() { app.Main(stock.Plugins(mine.Plugin())...) }
//
// Built without cgo, the program can still serve, simulate and inspect, but opens no window.
package app
