// Package sandbox runs a mod's Starlark files within budgets of steps and memory.
//
// Starlark counts instructions, but one instruction can take any time and any memory. So each file's syntax tree is
// rewritten to send such operations through hooks, and the built-in functions and methods are wrapped. Both charge
// for the work before it is done. A charge depends only on the values, never on the clock or the heap, so a script
// runs out at the same instruction on every machine.
//
// Values and builtins of other packages pass through unchanged, and pay for their own work with [Machine.Charge].
// They call [Machine.ChargeValue] before they print, hash or compare a value from a script. They never call Freeze on
// one, as that may not return: every function that a script makes while it loads is frozen here.
package sandbox
