kernel void fill(global volatile int *out) {
    for (int i = 0; i < 4096; i++)
        out[i] = i;
}
