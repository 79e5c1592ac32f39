// Package cascade finds and parses OpenCV's cascade classifier files, and holds
// the search parameters that packages haar and opencv share.
package cascade
