// Package physics simulates convex rigid bodies among static convex solids, with friction, restitution and sleeping.
// It is made for many thin, fast bodies, such as falling glass.
//
// Units are metres, kilograms, seconds and radians. A World is for one goroutine.
// The same calls in the same order give the same motion, and a step allocates
// only when there are more contacts than there have been before.
package physics
