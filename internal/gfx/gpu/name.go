//go:build cgo

package gpu

// scratchName carries an object's name to and from the driver. A local variable would move to the heap at each call. Like
// the context, it belongs to one thread.
var scratchName uint32

// newName calls one of the driver's Gen functions for a single object.
func newName(generate func(count int32, names *uint32)) uint32 {
	generate(1, &scratchName)
	return scratchName
}

// deleteName calls one of the driver's Delete functions for a single object. They all ignore the name 0.
func deleteName(remove func(count int32, names *uint32), name uint32) {
	scratchName = name
	remove(1, &scratchName)
}
