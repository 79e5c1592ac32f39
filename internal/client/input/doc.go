// Package input turns keys, the mouse and a gamepad into named actions.
//
// The window fills a [Raw] each frame. A [Mapper] reads it through the player's bindings and answers in the game's
// terms: how far an action is held, how far to turn, where a menu should go. Nothing here touches a device, so tests
// press controls on a Raw of their own.
//
// It also reads, makes and saves the mappings, in SDL's format, that turn a [Joystick] into a gamepad.
package input
