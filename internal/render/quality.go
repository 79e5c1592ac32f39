package render

// Qualities are the names of the levels of detail. "auto" is low on a software
// renderer, and high on any other.
var Qualities = []string{"auto", "low", "medium", "high"}
