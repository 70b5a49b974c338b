float twice(float x);

kernel void doubled(global float *values) { values[0] = twice(sin(values[1])); }
