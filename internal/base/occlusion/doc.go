// Package occlusion is software occlusion culling. A [Set] holds a map's large opaque brushes. A [Buffer] is a small depth
// buffer into which those that look largest in a view are rasterised, and against which bounding boxes are then tested.
//
// It is conservative at any resolution: an occluder fills only the cells that it covers completely, with its farthest depth
// in each, and a box is hidden only if it is behind every cell that it touches.
package occlusion
