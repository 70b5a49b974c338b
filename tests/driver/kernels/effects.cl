kernel void is_nan(global int *out, float a) { *out = a != a; }

kernel void divide(global float *out, float a, float b) { *out = a / b; }

kernel void sine(global float *out, float a) { *out = sin(a); }

kernel void literal_size(global int *out) { *out = 1000 + sizeof(1.0); }
