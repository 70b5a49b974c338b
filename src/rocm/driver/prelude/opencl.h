// The functions of cl_amd_media_ops and cl_amd_media_ops2. clang's opencl-c.h declares them too,
// but it is slow to read, and a user's -Dx or -Dwidth would break its parameter names.
#pragma clang system_header
#ifdef _OPENCL_BASE_H_
#define __AMD(type, name, ...) type __attribute__((overloadable)) amd_##name(__VA_ARGS__);
#define __AMD_ORDER(t) __AMD(t, min3, t, t, t) __AMD(t, median3, t, t, t) __AMD(t, max3, t, t, t)
#define __AMD_TYPES(i, u, f, l) __AMD_ORDER(i) __AMD_ORDER(u) __AMD_ORDER(f) \
    __AMD(u, bitalign, u, u, u) __AMD(u, bytealign, u, u, u) __AMD(u, lerp, u, u, u) \
    __AMD(u, sad, u, u, u) __AMD(u, sadhi, u, u, u) __AMD(u, sadd, u, u, u) __AMD(u, bfm, u, u) \
    __AMD(u, sadw, u, u, u) __AMD(u, msad, u, u, u) __AMD(u, bfe, u, u, u) __AMD(i, bfe, i, u, u) \
    __AMD(f, unpack0, u) __AMD(f, unpack1, u) __AMD(f, unpack2, u) __AMD(f, unpack3, u) \
    __AMD(l, qsad, l, u, l) __AMD(l, mqsad, l, u, l)
#define __AMD_WIDTH(n) __AMD_TYPES(int##n, uint##n, float##n, ulong##n)
__AMD_WIDTH() __AMD_WIDTH(2) __AMD_WIDTH(3) __AMD_WIDTH(4) __AMD_WIDTH(8) __AMD_WIDTH(16)
__AMD(uint, pack, float4) __AMD(uint, sad4, uint4, uint4, uint)
#endif
