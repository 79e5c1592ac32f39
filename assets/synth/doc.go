// Package synth makes sounds from oscillators, noise, envelopes and filters. Times are in seconds, and pitches in hertz.
//
// A sound is a [Generator], which builds a few layers, sets the level of each, and finishes them with [OneShot] or
// [Loop]. A plugin lists its generators in the Sounds of its plugins.Plugin.
package synth
