// Package backstage gives the engine the operations of a public type that are no part of its API,
// such as playing a remote player's command in a sim.World.
//
// The public package keeps them in its backstage.go, as the methods of an unexported view:
//
//	type World struct{ worldDoor; ... }
//	type worldDoor = backstage.Door[worldBackstage]
//	type worldBackstage struct{ Owner *World }
//	func (b worldBackstage) Play(player Entity, c Command) bool
//
// The engine then writes backstage.Of(world).Play(player, c). No other module can import this package, so none
// can make that call, and it is in no documentation. It is checked at compile time, and costs nothing at run time.
package backstage

// Door says that the view of the struct that embeds it is a V. It has no size, if it is not the last field.
type Door[V any] struct{}

func (Door[V]) leadsTo(V) {}

// Of returns the engine's view of a value that embeds a Door.
func Of[O interface{ leadsTo(V) }, V ~struct{ Owner O }](owner O) V { return V{owner} }
