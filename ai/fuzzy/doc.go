// Package fuzzy does Mamdani inference on rules written in the Fuzzy Control
// Language of IEC 61131-7, as the standard, jFuzzyLogic and fuzzylite spell it.
//
// [Parse] turns a file's text into a [System], which never changes and may be
// shared. An [Evaluator] runs it without allocating.
//
// An output's fuzzy set is built as a polyline and integrated, not sampled, so
// there is no resolution to choose and straight-sided terms give exact results.
package fuzzy
