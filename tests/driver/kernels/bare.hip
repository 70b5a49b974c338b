#ifndef SCALE
#define SCALE 1
#endif

extern "C" __attribute__((global)) void divide(float *out, float a) { *out = SCALE * *out / a; }
