//! One build of a program for one device.

use super::Options;

/// The lanes in a wavefront, and the vector registers that the wavefronts of a work-group share.
const WAVEFRONT: u32 = 64;
const REGISTERS: u32 = 256;

const DEFAULT_GPU_WORK_GROUP: [u32; 3] = [256, 1, 1];

/// What one build for one device knows besides its options.
///
/// ```
/// use optdef::opencl::{self, Build};
///
/// let options = opencl::parse("-wgs=512")?;
/// assert_eq!(options.work_group_size(Build::gpu("gfx90a")), Some([512, 1, 1]));
/// assert_eq!(options.available_registers(Build::gpu("gfx90a")), Some(32));
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Build<'b> {
    device: Device,
    pub(super) target: &'b str,
    pub(super) number: u32,
    pub(super) is_encrypted: bool,
    pub(super) kernel: Option<&'b str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Device {
    Gpu,
    Cpu,
}

impl<'b> Build<'b> {
    /// Build number 0 for the GPU with this target id, such as `gfx90a:xnack+`.
    pub const fn gpu(target: &'b str) -> Self {
        Self { device: Device::Gpu, target, number: 0, is_encrypted: false, kernel: None }
    }

    /// Build number 0 for the CPU of this name.
    pub const fn cpu(target: &'b str) -> Self {
        Self { device: Device::Cpu, ..Self::gpu(target) }
    }

    /// Numbers the build, so that its dumps do not overwrite another's.
    pub const fn number(self, number: u32) -> Self {
        Self { number, ..self }
    }

    /// Marks the program as encrypted, which rules out the dumps that would reveal it.
    pub const fn encrypted(self) -> Self {
        Self { is_encrypted: true, ..self }
    }

    /// Names the kernel that is being worked on. Its name then goes into those of the dumps.
    pub const fn kernel(self, kernel: &'b str) -> Self {
        Self { kernel: Some(kernel), ..self }
    }
}

impl Options<'_> {
    /// The size given with `-wgs`. Without it, a GPU build has 256, 1, 1 and a CPU build none.
    pub fn work_group_size(&self, build: Build<'_>) -> Option<[u32; 3]> {
        self.variables()
            .work_group_size
            .or((build.device == Device::Gpu).then_some(DEFAULT_GPU_WORK_GROUP))
    }

    /// An estimate of the vector registers that each work-item can have. A CPU build has none.
    pub fn available_registers(&self, build: Build<'_>) -> Option<u32> {
        let [width, ..] = self.work_group_size(build).filter(|_| build.device == Device::Gpu)?;
        Some(REGISTERS / (width / WAVEFRONT).max(2))
    }
}
