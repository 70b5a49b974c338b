extern "C" __global__ void wave(float *out) { out[threadIdx.x] = sinf(out[blockIdx.x]); }
