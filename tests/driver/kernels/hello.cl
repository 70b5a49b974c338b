kernel void hello(int n) { printf("hello %d\n", n); }
