// Package e2e tests the built program as a player meets it: in a real window, with keys, a mouse, a gamepad and a webcam.
//
// Each test has a machine of its own: an Xvfb display driven by xdotool, empty XDG folders, and the fake devices of
// testdata/fakedev.c, which hides any real ones. A test learns what happened from the game's --events file, and waits
// for an event rather than for a time, so a slow computer only makes it slower.
//
// The tests run on Linux, and are skipped without Xvfb and xdotool, which "make test" installs.
package e2e
