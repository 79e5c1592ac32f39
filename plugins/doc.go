// Package plugins is the API against which every feature of the game is written, built in or not. docs/plugins.md
// is the guide.
//
// A [Plugin] is a plain value that says what it adds. A program lists its plugins and hands them to package app:
// there is no registry. Package plugintest runs them in tests.
//
// # Two sides
//
// A plugin's Simulate adds to the rules of the match (package sim). It runs wherever a match does, servers
// included. The rest of the plugin is the player's side: Present gets a [Client] and loads resources, and Draw
// gets a [Frame] and submits what is to be seen (package scene). The player's side reads snapshots and events, and
// never changes the world.
//
// # Facades
//
// Plugins never import each other. They meet through typed events, and through facades: interfaces that one plugin
// offers with [Provide] and others ask for with [Use]. The built-in ones are [Weapons], [Loadouts], [Grenades],
// [Enemies], [EnemyAI], [Attacks], [Destructibles], [Materials], [Audio] and [HeadTracking]. All of a plugin's functions
// are called on one goroutine, each plugin after those whose facades it uses.
//
// # Compatibility
//
// Structs in all of Flinch's packages may gain fields, whose zero values keep the old behaviour, so name the
// fields in a literal. Lists of constants may gain members. Interfaces that a plugin implements never gain
// methods.
package plugins
