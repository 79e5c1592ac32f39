// Package geom is the engine's geometry: vectors, rotations, convex shapes,
// sweeps and a spatial tree.
//
// Units are metres and radians. Y is up and the frame is right-handed, as in
// glTF: an unrotated thing faces -Z, and a positive yaw turns it to its left.
// Vectors are structs rather than arrays, because the compiler keeps a struct
// in registers.
package geom
