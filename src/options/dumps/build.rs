//! One build of a program for one device.

/// What one build for one device knows besides its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Build<'b> {
    pub(crate) is_gpu: bool,
    pub(super) target: &'b str,
    pub(crate) number: u32,
    pub(super) is_encrypted: bool,
    pub(super) kernel: Option<&'b str>,
}

impl<'b> Build<'b> {
    /// Build number 0 for the GPU with this target id, such as `gfx90a:xnack+`.
    pub const fn gpu(target: &'b str) -> Self {
        Self { is_gpu: true, target, number: 0, is_encrypted: false, kernel: None }
    }

    /// Build number 0 for the CPU of this name. A program without targets gives `""`.
    pub const fn cpu(target: &'b str) -> Self {
        Self { is_gpu: false, ..Self::gpu(target) }
    }

    /// Numbers the build. [`Dumps::reserve`](super::Dumps::reserve) finds a number that is free.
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
