// Package sim is the game's world: entities and their components, commands, movement, collision, damage, bolts,
// strikes, events and snapshots. It draws nothing, and runs the same in the game, on a server and in a test.
//
// # Rules, worlds and snapshots
//
// [Rules] say what a world can hold and how it changes. Plugins add to them once, at the start: components with
// [Register], code that runs each tick with [Rules.AddSystem] and [Rules.AddController], listeners with [On], and
// things that maps can place with [Rules.AddClass].
//
// A [World] is one match, and each [World.Step] advances it by a tick of 1/60 s. An [Entity] is only a handle;
// what it is lies in its components, such as a [Place], a [Body] and a [Health]. A [Snapshot] is a copy of all the
// components at one tick. Snapshots and events are all that is drawn, sent and recorded.
//
// Two kinds of value belong to a world but not to its snapshots. [MapData] comes from the map and never changes, and
// a [Cache] can be rebuilt at any time.
//
// # Determinism
//
// Everything that a match must remember lives in components, so one seed and the same commands give the same
// [Snapshot.Hash]. For that to hold, code that runs in a step keeps nothing in variables, and uses no clock, no
// randomness but [World.Random], and no order of a Go map.
//
// # Units
//
// Lengths are in metres, times in seconds or in ticks, and angles in radians. Y is up. A yaw of 0 faces -Z, and a
// greater one turns to the left.
//
// Nothing here is safe for concurrent use.
package sim
