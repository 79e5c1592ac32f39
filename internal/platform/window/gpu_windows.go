package window

/*
// On a laptop with two graphics chips, NVIDIA's and AMD's drivers give the fast one to a program that exports these.
// GLFW defines them under _GLFW_USE_HYBRID_HPG, which `go install` has no way to set.
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
*/
import "C"
