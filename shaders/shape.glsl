// A finish's Shape takes the place of this file.
void shape(inout Vertex v) {}
