#include "canvas.vert"
