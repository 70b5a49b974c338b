/* optdef for C99 with its bundled tables: the build options of OpenCL and of hiprtc.
 *
 *     optdef_options *options = optdef_parse("-cl-std=CL2.0 -save-temps", 0);
 *     fputs(optdef_log(options), stderr);
 *     if (optdef_is_dump_flag_set(options, OPTDEF_DUMP_ISA)) dump_isa();
 *     optdef_free(options);
 *
 * optdef_table.h has the calls that work with any table, and their rules.
 */

#ifndef OPTDEF_H
#define OPTDEF_H

#include "optdef_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The tables ------------------------------------------------------------------------------ */

/* A program links only the tables that it names. */
OPTDEF_API const optdef_table *optdef_opencl_table(void);
OPTDEF_API const optdef_table *optdef_hip_table(void);

#define OPTDEF_TABLE_OPENCL 1u
#define OPTDEF_TABLE_HIP    2u

/* One of the two, for a program that chooses at run time. Any other number gives null. */
static inline const optdef_table *optdef_bundled_table(uint32_t table) {
    if (table == OPTDEF_TABLE_OPENCL) return optdef_opencl_table();
    if (table == OPTDEF_TABLE_HIP) return optdef_hip_table();
    return NULL;
}

#define OPTDEF_PARSE_LINK 0x1u /* the mode "link", as for clLinkProgram, in any table that has one */
#define OPTDEF_PARSE_HIP  0x8u /* for the two calls below: hiprtc's table in place of OpenCL's */

/* optdef_table_parse and optdef_table_parse_args with a bundled table. The log of OpenCL options also
 * has the help that -h asks for. */
static inline optdef_options *optdef_parse(const char *text, uint32_t flags) {
    const optdef_table *table = flags & OPTDEF_PARSE_HIP ? optdef_hip_table() : optdef_opencl_table();
    return optdef_table_parse(table, text, flags & ~OPTDEF_PARSE_HIP);
}

static inline optdef_options *optdef_parse_args(const char *const *args, size_t count,
                                                uint32_t flags) {
    const optdef_table *table = flags & OPTDEF_PARSE_HIP ? optdef_hip_table() : optdef_opencl_table();
    return optdef_table_parse_args(table, args, count, flags & ~OPTDEF_PARSE_HIP);
}

/* ---- For the OpenCL table, and any that extends it ------------------------------------------- */

/* The size from -wgs. Without it, a GPU has 256, 1, 1 and a CPU OPTDEF_ABSENT. */
OPTDEF_API optdef_status optdef_work_group_size(const optdef_options *options,
                                                const optdef_build *build, uint32_t size[3]);

/* An estimate of the vector registers for each work-item; OPTDEF_ABSENT for a CPU. */
OPTDEF_API optdef_status optdef_available_registers(const optdef_options *options,
                                                    const optdef_build *build, uint32_t *registers);

/* Like optdef_equal, without the sinks of the front ends, as a link compares its inputs. */
OPTDEF_API optdef_status optdef_equal_ignoring_frontend(const optdef_options *a,
                                                        const optdef_options *b, bool *equal);

/* The kinds of input to a link. */
#define OPTDEF_UNIT_OBJECT  1u
#define OPTDEF_UNIT_LIBRARY 2u

/* Merges the options of a link into those of one of its inputs. A library takes them only if it was
 * made with -enable-link-options. */
OPTDEF_API optdef_status optdef_merge_link(optdef_options *options, const optdef_options *link,
                                           uint32_t unit);

/* ---- A descriptor's info word ---------------------------------------------------------------- */

/* Its bits lie as clr's do. Test a field as (info & ..._MASK) == value. */
#define OPTDEF_INFO_TYPE_MASK             0x0003fu
#define OPTDEF_INFO_TYPE_BOOL             0x00000u
#define OPTDEF_INFO_TYPE_I32              0x00001u
#define OPTDEF_INFO_TYPE_U32              0x00002u
#define OPTDEF_INFO_TYPE_STRING           0x00003u
#define OPTDEF_INFO_TYPE_CHAR             0x00004u
#define OPTDEF_INFO_VALUE_MASK            0x000c0u
#define OPTDEF_INFO_VALUE_OPTIONAL        0x00000u
#define OPTDEF_INFO_VALUE_REQUIRED        0x00040u
#define OPTDEF_INFO_VALUE_DISALLOWED      0x00080u
#define OPTDEF_INFO_FORM_MASK             0x00300u
#define OPTDEF_INFO_FORM_PLAIN            0x00000u
#define OPTDEF_INFO_FORM_F                0x00100u
#define OPTDEF_INFO_FORM_M                0x00200u
#define OPTDEF_INFO_FORM_W                0x00300u
#define OPTDEF_INFO_VISIBILITY_MASK       0x60000u
#define OPTDEF_INFO_VISIBILITY_PUBLIC     0x00000u
#define OPTDEF_INFO_VISIBILITY_SUPPORT    0x20000u
#define OPTDEF_INFO_VISIBILITY_INTERNAL   0x40000u

/* These are single bits. */
#define OPTDEF_INFO_GROUP_RUNTIME         0x00400u
#define OPTDEF_INFO_GROUP_FRONT_END       0x00800u
#define OPTDEF_INFO_GROUP_LINK_EXECUTABLE 0x01000u
#define OPTDEF_INFO_GROUP_LINK_LIBRARY    0x02000u
#define OPTDEF_INFO_SEPARATOR_NONE        0x04000u
#define OPTDEF_INFO_SEPARATOR_EQUALS      0x08000u
#define OPTDEF_INFO_SEPARATOR_SPACE       0x10000u
#define OPTDEF_INFO_ALIAS                 0x80000u

#ifdef __cplusplus
}
#endif

/* ---- Generated from the tables: do not edit -------------------------------------------------- */

/* After a change to a table, run
 *     OPTDEF_BLESS=1 cargo test --features capi --lib bundled_header
 *
 * The number of an option, mode, sink, stage or value is a hash of its name, so it never changes. */

/* Dump flags, and then sets of them. */
#define OPTDEF_DUMP_CL           0x00000001u
#define OPTDEF_DUMP_I            0x00000002u
#define OPTDEF_DUMP_S            0x00000004u
#define OPTDEF_DUMP_O            0x00000008u
#define OPTDEF_DUMP_DLL          0x00000010u
#define OPTDEF_DUMP_IL           0x00000020u
#define OPTDEF_DUMP_ISA          0x00000040u
#define OPTDEF_DUMP_BIF          0x00000080u
#define OPTDEF_DUMP_BC_ORIGINAL  0x00000100u
#define OPTDEF_DUMP_BC_LINKED    0x00000200u
#define OPTDEF_DUMP_BC_OPTIMIZED 0x00000400u
#define OPTDEF_DUMP_CGIL         0x00000800u
#define OPTDEF_DUMP_DEBUGIL      0x00001000u
#define OPTDEF_DUMP_SPIRV        0x00002000u
#define OPTDEF_DUMP_BC_SPIRV     0x00004000u
#define OPTDEF_DUMP_DEFAULT      0x0000187fu
#define OPTDEF_DUMP_PRODUCT      0x00001effu
#define OPTDEF_DUMP_ALL          0x00007fffu
#define OPTDEF_DUMP_ENCRYPTED    0x00000090u

/* What OpenCL's calls return for refused options. */
#define OPTDEF_OPENCL_INVALID_BUILD_OPTIONS    (-43)
#define OPTDEF_OPENCL_INVALID_COMPILER_OPTIONS (-66)
#define OPTDEF_OPENCL_INVALID_LINKER_OPTIONS   (-67)

/* The modes of the table opencl. */
#define OPTDEF_OPENCL_MODE_COMPILE 0x5b526324u
#define OPTDEF_OPENCL_MODE_LINK    0x5f82b903u

/* The sinks of the table opencl. */
#define OPTDEF_OPENCL_SINK_CLANG     0x44a2e9e8u
#define OPTDEF_OPENCL_SINK_CLC       0x213576d1u
#define OPTDEF_OPENCL_SINK_LLVM      0x47c0f612u
#define OPTDEF_OPENCL_SINK_FINALIZER 0x40d8ffedu

/* The stages of the table opencl. */
#define OPTDEF_OPENCL_STAGE_SELECT   0x26fc5ba0u
#define OPTDEF_OPENCL_STAGE_FRONTEND 0x12a802ccu
#define OPTDEF_OPENCL_STAGE_OPTIMIZE 0x3f9b1667u
#define OPTDEF_OPENCL_STAGE_LINK     0x436f5bb8u
#define OPTDEF_OPENCL_STAGE_BACKEND  0x214851a0u
#define OPTDEF_OPENCL_STAGE_FINALIZE 0x7b8acd82u
#define OPTDEF_OPENCL_STAGE_PACKAGE  0x185641d8u

/* The options of the table opencl. */
#define OPTDEF_OPENCL_ID_DEFINE                             0x0c9cc996u /* -D<macro> */
#define OPTDEF_OPENCL_ID_INCLUDE                            0x1f009c33u /* -I<path> */
#define OPTDEF_OPENCL_ID_CL_STD                             0x765f0f08u /* -cl-std=<version> */
#define OPTDEF_OPENCL_ID_LANGUAGE                           0x54f2ec17u /* -x <language> */
#define OPTDEF_OPENCL_ID_KERNEL_ARG_INFO                    0x69778b68u /* -cl-kernel-arg-info */
#define OPTDEF_OPENCL_ID_C99_INLINE                         0x43fea738u /* -f[no-]c99-inline */
#define OPTDEF_OPENCL_ID_NO_WARNINGS                        0x75c4a7fau /* -w */
#define OPTDEF_OPENCL_ID_WARNINGS_AS_ERRORS                 0x66ecc3e1u /* -Werror */
#define OPTDEF_OPENCL_ID_SINGLE_PRECISION_CONSTANT          0x36830073u /* -cl-single-precision-constant */
#define OPTDEF_OPENCL_ID_DENORMS_ARE_ZERO                   0x3b8e8357u /* -cl-denorms-are-zero */
#define OPTDEF_OPENCL_ID_CORRECTLY_ROUNDED_DIVIDE_SQRT      0x0674af9fu /* -cl-fp32-correctly-rounded-divide-sqrt */
#define OPTDEF_OPENCL_ID_MAD_ENABLE                         0x12e38349u /* -cl-mad-enable */
#define OPTDEF_OPENCL_ID_NO_SIGNED_ZEROS                    0x0b99a02bu /* -cl-no-signed-zeros */
#define OPTDEF_OPENCL_ID_FINITE_MATH_ONLY                   0x5f9b2664u /* -cl-finite-math-only */
#define OPTDEF_OPENCL_ID_UNSAFE_MATH                        0x743b7872u /* -cl-unsafe-math-optimizations */
#define OPTDEF_OPENCL_ID_FAST_RELAXED_MATH                  0x5e7070aau /* -cl-fast-relaxed-math */
#define OPTDEF_OPENCL_ID_USE_NATIVE                         0x2a2beebau /* -fuse-native[=<functions>] */
#define OPTDEF_OPENCL_ID_OPT_LEVEL                          0x537887f3u /* -O[<level>] */
#define OPTDEF_OPENCL_ID_OPT_DISABLE                        0x33792ea5u /* -cl-opt-disable */
#define OPTDEF_OPENCL_ID_DEBUG                              0x594d33ecu /* -g */
#define OPTDEF_OPENCL_ID_STRICT_ALIASING                    0x4c109a79u /* -cl-strict-aliasing */
#define OPTDEF_OPENCL_ID_UNIFORM_WORK_GROUP_SIZE            0x0571f59bu /* -cl-uniform-work-group-size */
#define OPTDEF_OPENCL_ID_NO_SUBGROUP_IFP                    0x1a07e3e0u /* -cl-no-subgroup-ifp */
#define OPTDEF_OPENCL_ID_SANITIZE                           0x795ab096u /* -f[no-]sanitize=<value> */
#define OPTDEF_OPENCL_ID_CODE_OBJECT_VERSION                0x73398111u /* -code-object-version[=<n>] */
#define OPTDEF_OPENCL_ID_IMAGE_SUPPORT                      0x4baa5a16u /* -m[no-]image-support */
#define OPTDEF_OPENCL_ID_WORK_GROUP_SIZE                    0x19c5eb14u /* -wgs=<size>,... */
#define OPTDEF_OPENCL_ID_CREATE_LIBRARY                     0x7cf211adu /* -create-library */
#define OPTDEF_OPENCL_ID_ENABLE_LINK_OPTIONS                0x3891bdaau /* -enable-link-options */
#define OPTDEF_OPENCL_ID_FRONTEND_ARGS                      0x3636a44bu /* -Wf,<arg>,... */
#define OPTDEF_OPENCL_ID_BACKEND_ARGS                       0x51d01651u /* -Wb,<arg>,... */
#define OPTDEF_OPENCL_ID_FINALIZER_ARGS                     0x5a41e751u /* -Wh,<arg>,... */
#define OPTDEF_OPENCL_ID_SAVE_TEMPS                         0x7e522308u /* -save-temps[=<path>] */
#define OPTDEF_OPENCL_ID_SAVE_TEMPS_ALL                     0x2aa57354u /* -save-temps-all[=<path>] */
#define OPTDEF_OPENCL_ID_OUTPUT                             0x07fe05c8u /* -o <path> */
#define OPTDEF_OPENCL_ID_DUMP_FLAGS                         0x0f01627fu /* -dump-flags=<mask> */
#define OPTDEF_OPENCL_ID_DUMP_PREFIX                        0x7881f7a8u /* -dump-prefix=<path> */
#define OPTDEF_OPENCL_ID_ENABLE_DUMP                        0x7cfffc79u /* -f[no-]enable-dump */
#define OPTDEF_OPENCL_ID_BUILD_LOG                          0x5541a3e2u /* -buildlog=<path> */
#define OPTDEF_OPENCL_ID_TIME_BUILD                         0x74a4e7c3u /* -time */
#define OPTDEF_OPENCL_ID_SHOW_HELP                          0x3dc4feeau /* -h[=<level>] */
#define OPTDEF_OPENCL_ID_IGNORE_ENV                         0x129f697fu /* -ignore-env */
#define OPTDEF_OPENCL_ID_FRONTEND                           0x2547e431u /* -frontend[=<value>] */
#define OPTDEF_OPENCL_ID_SPIR_STD                           0x4844e1a3u /* -spir-std=<value> */
#define OPTDEF_OPENCL_ID_BINARY_IS_SPIRV                    0x06501e84u /* -binary_is_spirv */
#define OPTDEF_OPENCL_ID_LEGACY                             0x4baeb4b2u /* -legacy */
#define OPTDEF_OPENCL_ID_INTERNAL_KERNEL                    0x5ed384e4u /* -cl-internal-kernel */
#define OPTDEF_OPENCL_ID_ISA_64_BIT                         0x093386ebu /* -m64 */
#define OPTDEF_OPENCL_ID_ISA_32_BIT                         0x28d2f920u /* -m32 */
#define OPTDEF_OPENCL_ID_ASSUME_ALIAS                       0x3ce6f740u /* -f[no-]alias */
#define OPTDEF_OPENCL_ID_INLINE                             0x1d8d8f10u /* -f[no-]inline */
#define OPTDEF_OPENCL_ID_USE_JIT                            0x6f8127c8u /* -f[no-]use-jit */
#define OPTDEF_OPENCL_ID_FORCE_JIT                          0x79622090u /* -f[no-]force-jit */
#define OPTDEF_OPENCL_ID_BIN_SOURCE                         0x6846debau /* -f[no-]bin-source */
#define OPTDEF_OPENCL_ID_BIN_LLVMIR                         0x514fbac9u /* -f[no-]bin-llvmir */
#define OPTDEF_OPENCL_ID_BIN_CG                             0x17eeaba9u /* -f[no-]bin-cg */
#define OPTDEF_OPENCL_ID_BIN_AS                             0x13f3228bu /* -f[no-]bin-as */
#define OPTDEF_OPENCL_ID_BIN_EXE                            0x139f91e5u /* -f[no-]bin-exe */
#define OPTDEF_OPENCL_ID_BIN_ENCRYPT                        0x4ff14304u /* -f[no-]bin-encrypt */
#define OPTDEF_OPENCL_ID_KERNEL                             0x7ffae964u /* -kernel=<value> */
#define OPTDEF_OPENCL_ID_PER_POINTER_UAV                    0x31ed6ba9u /* -f[no-]per-pointer-uav */
#define OPTDEF_OPENCL_ID_ONLY_BIN_SOURCE                    0x723530f3u /* -f[no-]only-bin-source */
#define OPTDEF_OPENCL_ID_BIN_SPIR                           0x451c92e7u /* -f[no-]bin-spir */
#define OPTDEF_OPENCL_ID_BIN_AMDIL                          0x66bbc296u /* -f[no-]bin-amdil */
#define OPTDEF_OPENCL_ID_BIN_HSAIL                          0x35b40264u /* -f[no-]bin-hsail */
#define OPTDEF_OPENCL_ID_BIN_BIF30                          0x12ec991fu /* -f[no-]bin-bif30 */
#define OPTDEF_OPENCL_ID_BIN_DISASM                         0x4f22ef3cu /* -f[no-]bin-disasm */
#define OPTDEF_OPENCL_ID_BIN_GPU64                          0x2b7b4c35u /* -f[no-]bin-gpu64 */
#define OPTDEF_OPENCL_ID_DEBUG_LINKER                       0x140fe8eeu /* -f[no-]debug-linker */
#define OPTDEF_OPENCL_ID_SR_THRESHOLD                       0x0e7179ccu /* -srt=<n> */
#define OPTDEF_OPENCL_ID_AP_THRESHOLD                       0x01246e80u /* -apt=<n> */
#define OPTDEF_OPENCL_ID_UNROLL_COUNT                       0x7f3e1299u /* -unroll-count=<n> */
#define OPTDEF_OPENCL_ID_UNROLL_THRESHOLD                   0x77b93a3du /* -unroll-threshold=<n> */
#define OPTDEF_OPENCL_ID_UNROLL_ALLOW_PARTIAL               0x23636159u /* -unroll-allow-partial */
#define OPTDEF_OPENCL_ID_LICM                               0x627edba2u /* -licm=<0|1> */
#define OPTDEF_OPENCL_ID_MEM2REG                            0x7257cf72u /* -mem2reg=<0|1> */
#define OPTDEF_OPENCL_ID_ALIAS_ANALYSIS                     0x21d999b6u /* -aa=<0|1> */
#define OPTDEF_OPENCL_ID_EBB                                0x415320f8u /* -ebb=<0|1> */
#define OPTDEF_OPENCL_ID_BFO                                0x52147ea6u /* -bfo=<0|1> */
#define OPTDEF_OPENCL_ID_FAST_FMA                           0x36e34678u /* -m[no-]fast-fma */
#define OPTDEF_OPENCL_ID_FAST_FMAF                          0x05c7613au /* -m[no-]fast-fmaf */
#define OPTDEF_OPENCL_ID_SMALL_GLOBAL_OBJECTS               0x0c11dc51u /* -m[no-]small-global-objects */
#define OPTDEF_OPENCL_ID_MEMCOMBINE_MAX_VEC_GEN             0x7c504f72u /* -memcombine-max-vec-gen=<n> */
#define OPTDEF_OPENCL_ID_SRAE_THRESHOLD                     0x6143a6c6u /* -SRAE-threshold=<n> */
#define OPTDEF_OPENCL_ID_LIVENESS                           0x1a6a3574u /* -liveness=<0|1> */
#define OPTDEF_OPENCL_ID_PRINT_LIVENESS                     0x443ea20cu /* -prt-opt-liveness=<0|1> */
#define OPTDEF_OPENCL_ID_FDIV2FMUL                          0x7426e926u /* -fdiv2fmul=<0|1> */
#define OPTDEF_OPENCL_ID_STACK_ALIGNMENT                    0x53f4ba21u /* -stack-alignment=<n> */
#define OPTDEF_OPENCL_ID_SIMPLIFY_LIB_CALLS                 0x3269b184u /* -slc=<0|1> */
#define OPTDEF_OPENCL_ID_SC_KEEP_CALLS                      0x6c8befd7u /* -f[no-]sc-keep-calls */
#define OPTDEF_OPENCL_ID_SC_SELECTIVE_INLINE                0x20ae775au /* -f[no-]sc-selective-inline */
#define OPTDEF_OPENCL_ID_SC_USE_MUBUF                       0x4fc1afd3u /* -f[no-]sc-use-mubuf */
#define OPTDEF_OPENCL_ID_SC_DISABLE_LOOP_UNROLL             0x539e7874u /* -f[no-]sc-disable-loop-unroll */
#define OPTDEF_OPENCL_ID_SC_DISABLE_MERGE_MEMORY            0x02c26ab7u /* -f[no-]sc-disable-merge-memory */
#define OPTDEF_OPENCL_ID_SC_BIAS_SCHEDULE_TO_MINIMIZE_REGS  0x742a1f24u /* -f[no-]sc-bias-schedule-to-minimize-regs */
#define OPTDEF_OPENCL_ID_SC_BIAS_SCHEDULE_TO_MINIMIZE_INSTS 0x0e49875cu /* -f[no-]sc-bias-schedule-to-minimize-insts */
#define OPTDEF_OPENCL_ID_SC_MIN_REG_SCHEDULE                0x3477d86fu /* -f[no-]sc-min-reg-schedule */
#define OPTDEF_OPENCL_ID_SC_SCHEDULE_NO_REORDER             0x25593895u /* -f[no-]sc-schedule-no-reorder */
#define OPTDEF_OPENCL_ID_SC_USE_BUFFER_FOR_HSA_GLOBAL       0x47b8e091u /* -f[no-]sc-use-buffer-for-hsa-global */
#define OPTDEF_OPENCL_ID_SC_LIVE_SCHED                      0x3acdfc2eu /* -f[no-]sc-live-sched */
#define OPTDEF_OPENCL_ID_SC_POST_RA_SCHED                   0x0017007eu /* -f[no-]sc-post-ra-sched */
#define OPTDEF_OPENCL_ID_SC_SI_OPT_REG_ALLOC_STRATEGY       0x4a439593u /* -scras=<n> */
#define OPTDEF_OPENCL_ID_USER_NO_INLINE                     0x3a1ae544u /* -f[no-]user-no-inline */
#define OPTDEF_OPENCL_ID_LIB_NO_INLINE                      0x3553bca6u /* -f[no-]lib-no-inline */
#define OPTDEF_OPENCL_ID_SC_OPT_LEVEL                       0x3cd81890u /* -scopt=<n> */
#define OPTDEF_OPENCL_ID_INLINE_COST_THRESHOLD              0x5a7357f0u /* -ilcth=<n> */
#define OPTDEF_OPENCL_ID_INLINE_SIZE_THRESHOLD              0x2ab6ad04u /* -ilsth=<n> */
#define OPTDEF_OPENCL_ID_INLINE_KERNEL_SIZE_THRESHOLD       0x0d6f82b4u /* -ilkth=<n> */
#define OPTDEF_OPENCL_ID_WAVES_OPT_KERNEL_THRESHOLD         0x7c2f5495u /* -wokth=<n> */
#define OPTDEF_OPENCL_ID_DEF_RES_ID                         0x3cdd2dffu /* -f[no-]def-res-id */
#define OPTDEF_OPENCL_ID_STACK_UAV                          0x02988fe8u /* -f[no-]stack-uav */
#define OPTDEF_OPENCL_ID_MACRO_CALL                         0x6316cd28u /* -f[no-]macro-call */
#define OPTDEF_OPENCL_ID_DEBUG_CALL                         0x1ded586du /* -f[no-]debug-call */
#define OPTDEF_OPENCL_ID_MULTI_LEVEL_CALL                   0x3ad251acu /* -f[no-]multi-level-call */
#define OPTDEF_OPENCL_ID_USE_DEBUGIL                        0x2e600a0du /* -use-debugil */
#define OPTDEF_OPENCL_ID_JUST_KERNEL                        0x107f3ae1u /* -just-kernel=<value> */
#define OPTDEF_OPENCL_ID_LOAD_CL_DLL                        0x76c8ee22u /* -cl[=<value>] */
#define OPTDEF_OPENCL_ID_LOAD_FE_DLL                        0x520c4464u /* -fe[=<value>] */
#define OPTDEF_OPENCL_ID_LOAD_OPT_DLL                       0x63281074u /* -use-opt[=<value>] */
#define OPTDEF_OPENCL_ID_LOAD_LINK_DLL                      0x1a5976f5u /* -use-link[=<value>] */
#define OPTDEF_OPENCL_ID_LOAD_CG_DLL                        0x15a346a3u /* -cg[=<value>] */
#define OPTDEF_OPENCL_ID_LOAD_BE_DLL                        0x6d045500u /* -be[=<value>] */
#define OPTDEF_OPENCL_ID_LOAD_SC_DLL                        0x79a0511fu /* -sc[=<value>] */
#define OPTDEF_OPENCL_ID_KERNEL_CACHE                       0x6320e031u /* -kernel-cache */
#define OPTDEF_OPENCL_ID_KERNEL_CACHE_WIPE                  0x34bdd171u /* -kernel-cache-wipe */
#define OPTDEF_OPENCL_ID_KERNEL_CACHE_ENFORCE_MISS          0x24aba7e9u /* -kernel-cache-enforce-miss */
#define OPTDEF_OPENCL_ID_PRINT_COMPILE_PHASES               0x60be171bu /* -print-compile-phases */
#define OPTDEF_OPENCL_ID_FORCE_LLVM                         0x3694b6c4u /* -f[no-]force-llvm */
#define OPTDEF_OPENCL_ID_DISABLE_AVX                        0x0db3b985u /* -f[no-]disable-avx */
#define OPTDEF_OPENCL_ID_FUSE_MAD                           0x3ffc1a31u /* -f[no-]mad-enable */
#define OPTDEF_OPENCL_ID_FMA_ENABLE                         0x7b23368bu /* -f[no-]fma-enable */
#define OPTDEF_OPENCL_ID_VERIFY_HWSPIR                      0x79d6549cu /* -verify-hwspir */
#define OPTDEF_OPENCL_ID_VERIFY_LWSPIR                      0x228ef7d0u /* -verify-lwspir */
#define OPTDEF_OPENCL_ID_SC_DEV_FORMAT                      0x343a7e7bu /* -sc-dev-format */
#define OPTDEF_OPENCL_ID_AA_FOR_BARRIER                     0x6967077fu /* -f[no-]aa-for-barrier */
#define OPTDEF_OPENCL_ID_SC_XNACK_IOMMU                     0x5f6296ddu /* -sc-xnack-iommu */
#define OPTDEF_OPENCL_ID_LIMIT_VECTOR_REGISTERS             0x26b68793u /* -limit-vector-registers=<n> */
#define OPTDEF_OPENCL_ID_LIMIT_SCALAR_REGISTERS             0x5ea716ecu /* -limit-scalar-registers=<n> */
#define OPTDEF_OPENCL_ID_SET_VECTOR_REGISTERS               0x78264836u /* -set-vector-registers=<n> */
#define OPTDEF_OPENCL_ID_SET_SCALAR_REGISTERS               0x4571488du /* -set-scalar-registers=<n> */
#define OPTDEF_OPENCL_ID_SET_LDS                            0x0671b591u /* -set-lds=<n> */
#define OPTDEF_OPENCL_ID_LOWER_ATOMICS                      0x2e284a4fu /* -lower-atomics=<0|1> */
#define OPTDEF_OPENCL_ID_LOWER_PIPE_BUILTINS                0x1a793e34u /* -lower-pipe-builtins=<0|1> */
#define OPTDEF_OPENCL_ID_FE_GEN_SPIRV                       0x39fe7b84u /* -fe-gen-spirv */
#define OPTDEF_OPENCL_ID_ROUND_TRIP_SPIRV                   0x2ab5aefau /* -round-trip-spirv */
#define OPTDEF_OPENCL_ID_FORCE_WAVE_SIZE_32                 0x30c409c0u /* -force-wave-size-32 */
#define OPTDEF_OPENCL_ID_FORCE_WGP_MODE                     0x3c66f181u /* -force-wgp-mode */
#define OPTDEF_OPENCL_ID_XNACK                              0x320c12c0u /* -xnack */

/* The values of cl_std in the table opencl. Their order means nothing. */
#define OPTDEF_OPENCL_CL_STD_CL1_0     0x0ef6eb26u /* CL1.0 */
#define OPTDEF_OPENCL_CL_STD_CL1_1     0x0ff6ecb9u /* CL1.1 */
#define OPTDEF_OPENCL_CL_STD_CL1_2     0x0cf6e800u /* CL1.2 */
#define OPTDEF_OPENCL_CL_STD_CL2_0     0x6bd31057u /* CL2.0 */
#define OPTDEF_OPENCL_CL_STD_CL3_0     0x65456170u /* CL3.0 */
#define OPTDEF_OPENCL_CL_STD_CL3_1     0x66456303u /* CL3.1 */
#define OPTDEF_OPENCL_CL_STD_CLCPP     0x42c4f4acu /* CLC++ */
#define OPTDEF_OPENCL_CL_STD_CLCPP1_0  0x0d80ff81u /* CLC++1.0 */
#define OPTDEF_OPENCL_CL_STD_CLCPP2021 0x0bb1824fu /* CLC++2021 */

/* The values of language in the table opencl. Their order means nothing. */
#define OPTDEF_OPENCL_LANGUAGE_CLC   0x5d1b7651u /* clc */
#define OPTDEF_OPENCL_LANGUAGE_CLCPP 0x66ade03fu /* clc++ */
#define OPTDEF_OPENCL_LANGUAGE_SPIR  0x182924c7u /* spir */

/* The values of opt_level in the table opencl. Their order means nothing. */
#define OPTDEF_OPENCL_OPT_LEVEL_0 0x6319a379u /* 0 */
#define OPTDEF_OPENCL_OPT_LEVEL_1 0x6219a1e6u /* 1 */
#define OPTDEF_OPENCL_OPT_LEVEL_2 0x6119a053u /* 2 */
#define OPTDEF_OPENCL_OPT_LEVEL_3 0x60199ec0u /* 3 */
#define OPTDEF_OPENCL_OPT_LEVEL_4 0x6719a9c5u /* 4 */
#define OPTDEF_OPENCL_OPT_LEVEL_5 0x6619a832u /* 5 */
#define OPTDEF_OPENCL_OPT_LEVEL_G 0x3419597cu /* g */
#define OPTDEF_OPENCL_OPT_LEVEL_S 0x20193a00u /* s */
#define OPTDEF_OPENCL_OPT_LEVEL_Z 0x2919482bu /* z */

/* The values of show_help in the table opencl. Their order means nothing. */
#define OPTDEF_OPENCL_SHOW_HELP_PUBLIC  0x667d96b1u /* public */
#define OPTDEF_OPENCL_SHOW_HELP_SUPPORT 0x63d38c27u /* support */
#define OPTDEF_OPENCL_SHOW_HELP_ALL     0x35bb84d3u /* all */

/* The modes of the table hip. */
#define OPTDEF_HIP_MODE_COMPILE 0x604c899cu
#define OPTDEF_HIP_MODE_LINK    0x25d49e2bu

/* The sinks of the table hip. */
#define OPTDEF_HIP_SINK_CLANG 0x27f11210u

/* The stages of the table hip. */
#define OPTDEF_HIP_STAGE_FRONTEND 0x3a2b6b94u
#define OPTDEF_HIP_STAGE_OPTIMIZE 0x6ceb2d6fu
#define OPTDEF_HIP_STAGE_LINK     0x1f70d230u
#define OPTDEF_HIP_STAGE_BACKEND  0x6ee06568u

/* The options of the table hip. */
#define OPTDEF_HIP_ID_OFFLOAD_ARCH                  0x7bc0656fu /* --offload-arch=<id> */
#define OPTDEF_HIP_ID_WAVEFRONT_SIZE_64             0x2364fa68u /* -m[no-]wavefrontsize64 */
#define OPTDEF_HIP_ID_CODE_OBJECT_VERSION           0x1c557719u /* -mcode-object-version=<n> */
#define OPTDEF_HIP_ID_GPU_RDC                       0x4d4016e5u /* -f[no-]gpu-rdc */
#define OPTDEF_HIP_ID_DEFINE                        0x4faa074eu /* -D<macro> */
#define OPTDEF_HIP_ID_UNDEFINE                      0x751065f1u /* -U<macro> */
#define OPTDEF_HIP_ID_INCLUDE                       0x3886786bu /* -I<path> */
#define OPTDEF_HIP_ID_SYSTEM_INCLUDE                0x4adbeac7u /* -isystem <path> */
#define OPTDEF_HIP_ID_INCLUDE_FILE                  0x3ac6844au /* -include <path> */
#define OPTDEF_HIP_ID_STD                           0x41fddd8eu /* -std=<standard> */
#define OPTDEF_HIP_ID_BUILTIN_HEADER                0x5dc0b14cu /* --hiprtc-no-builtin-header */
#define OPTDEF_HIP_ID_OPT_LEVEL                     0x172cc85bu /* -O[<level>] */
#define OPTDEF_HIP_ID_DEBUG                         0x58d31674u /* -g */
#define OPTDEF_HIP_ID_FAST_MATH                     0x760eec62u /* -f[no-]fast-math */
#define OPTDEF_HIP_ID_FINITE_MATH_ONLY              0x283a4bacu /* -f[no-]finite-math-only */
#define OPTDEF_HIP_ID_FLUSH_DENORMALS_TO_ZERO       0x6b9b663cu /* -f[no-]gpu-flush-denormals-to-zero */
#define OPTDEF_HIP_ID_CORRECTLY_ROUNDED_DIVIDE_SQRT 0x38df3f67u /* -f[no-]hip-fp32-correctly-rounded-divide-sqrt */
#define OPTDEF_HIP_ID_DUMP_FLAGS                    0x41c6dc67u /* --save-temps */
#define OPTDEF_HIP_ID_LLVM_ARG                      0x4cf133cfu /* -mllvm <arg> */
#define OPTDEF_HIP_ID_FRONTEND_ARG                  0x0b30a292u /* -Xclang <arg> */
#define OPTDEF_HIP_ID_OTHER                         0x250bf369u /* * */
#define OPTDEF_HIP_ID_HIP_PCH                       0x74e38e46u /* -hip-pch */
#define OPTDEF_HIP_ID_NVRTC_DEBUG                   0x1aa6c25cu /* -G */
#define OPTDEF_HIP_ID_NVRTC_LINE_INFO               0x6e88f880u /* -lineinfo */
#define OPTDEF_HIP_ID_NVRTC_DEFAULT_DEVICE          0x5d7cbdedu /* -default-device */
#define OPTDEF_HIP_ID_NVRTC_ARCH                    0x5a661855u /* -arch=<id> */
#define OPTDEF_HIP_ID_NVRTC_FAST_MATH               0x630ef43au /* --use_fast_math */
#define OPTDEF_HIP_ID_NVRTC_FLUSH_TO_ZERO           0x2271561au /* -ftz=<bool> */
#define OPTDEF_HIP_ID_NVRTC_FUSE_MULTIPLY_ADD       0x4afa8399u /* --fmad=<bool> */
#define OPTDEF_HIP_ID_NVRTC_PRECISE_MATH            0x5242322du /* --prec-div=<bool> */
#define OPTDEF_HIP_ID_MORE_INCLUDES                 0x3c07de18u /* -iquote <path> */
#define OPTDEF_HIP_ID_NO_GPU_DEFAULTS               0x6cc3ebdeu /* -nogpuinc */
#define OPTDEF_HIP_ID_WITH_VALUE                    0x4b4020d7u /* -A <x> */
#define OPTDEF_HIP_ID_WITH_VALUES                   0x19f3622cu /* -Xarch_<arch> <arg> */

/* The values of opt_level in the table hip. Their order means nothing. */
#define OPTDEF_HIP_OPT_LEVEL_0    0x09a37be1u /* 0 */
#define OPTDEF_HIP_OPT_LEVEL_1    0x08a37a4eu /* 1 */
#define OPTDEF_HIP_OPT_LEVEL_2    0x07a378bbu /* 2 */
#define OPTDEF_HIP_OPT_LEVEL_3    0x06a37728u /* 3 */
#define OPTDEF_HIP_OPT_LEVEL_4    0x0da3822du /* 4 */
#define OPTDEF_HIP_OPT_LEVEL_G    0x3aa3c904u /* g */
#define OPTDEF_HIP_OPT_LEVEL_S    0x46a3dbe8u /* s */
#define OPTDEF_HIP_OPT_LEVEL_Z    0x3fa3d0e3u /* z */
#define OPTDEF_HIP_OPT_LEVEL_FAST 0x1ac0a8f5u /* fast */

#endif /* OPTDEF_H */
