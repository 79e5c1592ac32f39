// Package plugintest runs plugins in a match without a window, for their tests. It needs no cgo.
//
// [New] starts a [Match], which a test scripts with [Match.Run] and [Match.Hold] and then inspects, through its
// components and [Events]. [Match.Show] adds the player's side, and [Match.Connect] a player over a network.
// [Check] tests that plugins are fit for replays and servers. A plugin's panic is not caught here, so it fails the
// test.
package plugintest
