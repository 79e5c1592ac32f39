// Package archive records every match to a bounded folder, a file each, and lists, keeps and deletes those files.
//
// An index in the folder says which files the game wrote, with their sizes and times. Only a file that still matches its
// entry is ever evicted, so losing the index loses no replay.
package archive
