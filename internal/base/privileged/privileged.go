// Package privileged gives the engine the operations of a public type that are no part of its API,
// such as playing a remote player's command in a sim.World.
//
// The public package keeps them in its privileged.go, as the methods of an unexported view:
//
//	type World struct{ worldAccess; ... }
//	type worldAccess = privileged.Access[privilegedWorld]
//	type privilegedWorld struct{ Owner *World }
//	func (p privilegedWorld) Play(player Entity, c Command) bool
//
// The engine then writes privileged.Of(world).Play(player, c). No other module can import this package, so none
// can make that call, and it is in no documentation. It is checked at compile time, and costs nothing at run time.
package privileged

// Access is embedded in a struct to declare that its privileged view is a V. It has no size, if it is not the last field.
type Access[V any] struct{}

func (Access[V]) grants(V) {}

// Of returns the engine's view of a value that embeds an Access.
func Of[O interface{ grants(V) }, V ~struct{ Owner O }](owner O) V { return V{owner} }
