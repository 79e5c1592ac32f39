// Package replay stores matches in a file, and shows them again. docs/replays.md describes the format.
//
// A [Recorder] writes the stream that package wire makes for the network, with the description of its fields. No rule
// runs when it is shown, so it outlives changes to them. A [File] is the index of such a file, and a [Playback] holds
// the match at any one of its ticks.
package replay
