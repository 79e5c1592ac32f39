// Package sim is the game's world: entities and their components, commands,
// movement, collision, damage, bolts, events and snapshots.
//
// [Rules] say what a world can hold and how it changes. They are put together
// once, and then serve any number of matches. A [World] is one match, and each
// [World.Step] advances it by 1/60 s. Everything that a match must remember
// lives in components, so one seed and the same commands give the same
// [Snapshot.Hash]. For that to hold, code that runs in a step uses no clock, no
// randomness but [World.Random], and no map order.
//
// Nothing here is safe for concurrent use.
package sim
