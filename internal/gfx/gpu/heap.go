//go:build cgo

package gpu

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void trim(void) { malloc_trim(0); }
#else
static void trim(void) {}
#endif
*/
import "C"

// TrimHeap returns to the system the memory that the driver has freed, which glibc's allocator would keep for reuse.
func TrimHeap() { C.trim() }
