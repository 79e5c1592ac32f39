// Package cputime reads the clocks that count processor time. Only the difference between two readings has a meaning.
// Where the system has no precise such clock, as on Windows, elapsed time stands in for a thread's.
package cputime
