// Stands in for the header that is built into hiprtc. Under __HIPCC_RTC__, HIP's headers do not
// include each other, so this names the parts in the order in which hiprtc joins them.
#pragma clang system_header
#include <__clang_hip_runtime_wrapper.h>
#include <hip/hip_runtime.h>
#if !__HIP_NO_STD_DEFS__
#if __HIPRTC_PTRDIFF_T_IS_LONG_LONG__ + 0 == 1
typedef long long ptrdiff_t;
#else
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif
typedef long clock_t;
namespace std { using ::ptrdiff_t; using ::clock_t; }
#endif

#if HIP_VERSION_MAJOR >= 6
#include <hip/hip_bfloat16.h>
#include <hip/amd_detail/device_library_decls.h>
#if __has_include(<hip/amd_detail/hip_assert.h>)
#include <hip/amd_detail/hip_assert.h>
#endif
#include <hip/library_types.h>
#include <hip/driver_types.h>
#include <hip/surface_types.h>
#include <hip/amd_detail/amd_channel_descriptor.h>
#include <hip/texture_types.h>
#include <hip/amd_detail/ockl_image.h>
#include <hip/amd_detail/texture_fetch_functions.h>
#include <hip/amd_detail/texture_indirect_functions.h>
#include <hip/amd_detail/amd_surface_functions.h>
#include <hip/amd_detail/amd_hip_math_constants.h>
#include <hip/amd_detail/math_fwd.h>
#endif
#if HIP_VERSION_MAJOR == 6 // The header that defines this has changed within that version.
__device__ static inline unsigned int __lane_id();
#endif
#include <hip/amd_detail/amd_hip_complex.h>

// Before HIP 7, the rest needs a macro that clang 22 no longer defines.
#if HIP_VERSION_MAJOR >= 7 || defined(__AMDGCN_WAVEFRONT_SIZE)
#include <hip/amd_detail/amd_warp_functions.h>
#if HIP_VERSION_MAJOR >= 6
#include <hip/amd_detail/amd_device_functions.h>
#if __has_include(<hip/amd_detail/amd_warp_sync_functions.h>)
#include <hip/amd_detail/amd_warp_sync_functions.h>
#endif
#include <hip/amd_detail/hip_cooperative_groups_helper.h>
#include <hip/amd_detail/amd_hip_cooperative_groups.h>
#endif
#include <hip/amd_detail/amd_hip_unsafe_atomics.h>
#include <hip/amd_detail/amd_hip_atomic.h>
#include <hip/amd_detail/hip_fp16_math_fwd.h>
#include <hip/amd_detail/amd_hip_fp16.h>
#include <hip/amd_detail/amd_math_functions.h>
#endif
