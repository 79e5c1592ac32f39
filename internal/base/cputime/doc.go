// Package cputime reads the clocks that count processor time. Only the difference between two readings has a meaning.
// Where the system has no precise CPU clock, as on Windows, wall-clock time replaces a thread's CPU time.
package cputime
