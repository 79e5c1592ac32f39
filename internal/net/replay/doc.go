// Package replay stores matches in a file, and shows them again. docs/replays.md describes the format.
//
// A [Recorder] writes the stream that package replication makes for the network, with its schema. No rule runs
// during playback, so a replay outlives rule changes. A [File] is the index of such a file, and a [Playback] holds
// the match at any one of its ticks.
package replay
