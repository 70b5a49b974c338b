//! What is known of clr's own table, and is not in the OpenCL table: the order of its rows, and
//! where they say something else than its parser does. Rows go by their names in C.

use crate::table::{Groups, Info, ValueNeed, Visibility};

// The bits of the info word in which clr and the table can disagree.
const OA_RUNTIME: u32 = 0x400;
const OA_CLC: u32 = 0x800;
const OA_LINK_EXE: u32 = 0x1000;
const OA_LINK_LIB: u32 = 0x2000;
const OA_SEPARATOR_NONE: u32 = 0x4000;
const OVIS_INTERNAL: u32 = 0x40000;

/// The order of `OptionIdentifier`, and of the fields of `OptionVariables`.
pub(super) const ORDER: &str = "
    SinglePrecisionConstant DenormsAreZero OptDisable StricAliasing MadEnable NoSignedZeros
    UnsafeMathOpt FiniteMathOnly FastRelaxedMath FP32RoundDivideSqrt DisableAllWarnings
    WarnToError CLStd Frontend SPIRStd PP_D false clInternalKernel PP_I clCreateLibrary
    clEnableLinkOptions UniformWorkGroupSize ShowHelp EnableDebug Legacy BinaryIsSpirv
    AssumeAlias GPU64BitIsa GPU32BitIsa PerPointerUAV BinSOURCE OnlyBinSOURCE BinLLVMIR BinSPIR
    BinCG BinAMDIL BinHSAIL BinEXE BinBIF30 BinAS BinDISASM BinEncrypt EnableGpuElf64
    EnableDebugLinker EnableC99Inline WFComma XLang WBComma WHComma OptLevel SRThreshold
    APThreshold LUCount LUThreshold LUAllowPartial OptLICM OptMem2reg OptAA CGEBB CGBFO
    ImageSupport FastFMA FastFMAF SmallGlobalObjects OptMemCombineMaxVecGen OptSRAEThreshold
    OptLiveness OptPrintLiveness WorkGrpSize BuildLog EnableFDiv2FMul CPUStackAlignment
    OptSimplifyLibCall Inline SCKeepCalls SCSelectiveInline SCUseMUBuf SCDisableLoopUnroll
    SCDisableMergeMemory SCBiasScheduleToMinimizeRegs SCBiasScheduleToMinimizeInsts
    SCMinRegSchedule SCScheduleNoReorder SCUseBufferForHsaGlobal SCLiveSched SCPostRASched
    SCSIOptRegAllocStrategy AddUserNoInline AddLibNoInline SCOptLvl InlineCostThreshold
    InlineSizeThreshold InlineKernelSizeThreshold WavesOptKernelThreshold DefaultResourceId
    UseStackUAV UseMacroForCall DebugCall AllowMultiLevelCall UseDebugIL Kernel JustKernel
    EnableDumpKernel DumpPrefix DumpFlags SaveTemps SaveTempsAll Output UseCL UseFE UseLLVM
    UseLINK UseCG UseBE UseSC UseJIT ForceJIT EnableBuildTiming EnableKernelCaching
    WipeKernelCache EnforceKernelCacheMiss PrintCompilePhases ForceLLVM DisableAVX EnableMAD
    EnableFMA OptUseNative verifyHWSpir verifyLWSpir SCDevFormat AAForBarrier SCXnackIommu
    OptLimitVecRegisters OptLimitScalarRegisters OptSetVecRegisters OptSetScalarRegisters
    OptSetLDS LowerAtomics LowerPipeBuiltins FEGenSPIRV RoundTripSPIRV SCForceWaveSize32
    SCForceWgpMode SCXnack LCCodeObjectVersion FSanitize";

/// clr gives this option the name `false`. It has no field there.
pub(super) const NAMED_FALSE: &str = "kernel_arg_info";

/// The options of the OpenCL table that clr lacks. They are parsed, but they have no `OID_` and no
/// field unless a table gives them a `c_name`.
pub(super) const ADDITIONS: [&str; 2] = ["no_subgroup_ifp", "ignore_env"];

/// The bounds that clr states, where the table has corrected them.
pub(super) fn bounds(name: &str) -> Option<(i128, i128)> {
    (name == "LCCodeObjectVersion").then_some((4, 5))
}

/// clr's info word for the row `name`, which has `info` in the table. A part of the word that a
/// fork has changed stays as the fork has it.
pub(super) fn info_word(name: &str, info: Info) -> u32 {
    let in_place_of_runtime = |group: u32| match info.groups() == Groups::RUNTIME {
        true => info.bits() & !OA_RUNTIME | group,
        false => info.bits(),
    };
    match name {
        "BinSPIR"
        | "OptLimitVecRegisters"
        | "OptLimitScalarRegisters"
        | "OptSetVecRegisters"
        | "OptSetScalarRegisters"
        | "OptSetLDS"
            if info.visibility() == Visibility::Support =>
        {
            info.bits() | OVIS_INTERNAL
        }
        "Legacy" | "BinaryIsSpirv" if info.value_need() == ValueNeed::Disallowed => {
            info.bits() | OA_SEPARATOR_NONE
        }
        "UseCL" | "UseFE" | "UseCG" | "UseBE" => in_place_of_runtime(OA_LINK_LIB),
        "UseLLVM" | "UseLINK" => in_place_of_runtime(OA_LINK_EXE),
        "UseSC" => in_place_of_runtime(OA_CLC),
        _ => info.bits(),
    }
}
