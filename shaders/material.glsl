// A material's own shader takes the place of this file.
void material(inout Surface s) {}
