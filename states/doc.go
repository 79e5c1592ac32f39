// Package states runs the game's screens: start, play, menu, chat, loading, dead, won and replay.
//
// A [Stack] holds the states. Only the top one is updated and drawn, so a state that lies over play pauses it, unless
// the match runs on a server. A session (solo, online or replay) owns whatever outlasts a state, such as the connection
// or the tries at a chapter. A [Game] has one stack and at most one session, and [Game.Frame] runs them in order.
package states
