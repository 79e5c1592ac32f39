// Package resolution is the controller of dynamic resolution: it chooses the render scale that holds a frame rate.
//
// It sees only frame times, so it works with any driver. It lowers the scale when frames are late, and raises it one step
// at a time when the next step is sure to fit. Vertical sync, a frame cap or a busy CPU hides the time to spare, so then it
// tries the next step, with exponential backoff if that fails. Where a lower scale gains nothing, it goes back up.
package resolution
