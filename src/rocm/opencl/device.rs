//! The answers that depend on a build's device.

use crate::common::value::Value;
use crate::options::dumps::Build;
use crate::options::{Options, Parsed};
use crate::table::{OpenClSchema, Variables};

/// The lanes in a wavefront, and the vector registers that the wavefronts of a work-group share.
const WAVEFRONT: u32 = 64;
const REGISTERS: u32 = 256;

const DEFAULT_GPU_WORK_GROUP: [u32; 3] = [256, 1, 1];

impl<'a, S: OpenClSchema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The size given with `-wgs`. Without it, a GPU build has 256, 1, 1 and a CPU build none.
    ///
    /// ```
    /// use optdef::opencl::{self, Build};
    ///
    /// let options = opencl::parse("-wgs=512")?;
    /// assert_eq!(options.work_group_size(Build::gpu("gfx90a")), Some([512, 1, 1]));
    /// assert_eq!(options.available_registers(Build::gpu("gfx90a")), Some(32));
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn work_group_size(&self, build: Build<'_>) -> Option<[u32; 3]> {
        let row = S::opencl_rows(self.table()).work_group_size;
        let given = row.and_then(|row| three_numbers(self.value(row)?));
        given.or(build.is_gpu.then_some(DEFAULT_GPU_WORK_GROUP))
    }

    /// An estimate of the vector registers that each work-item can have. A CPU build has none.
    pub fn available_registers(&self, build: Build<'_>) -> Option<u32> {
        let [width, ..] = self.work_group_size(build).filter(|_| build.is_gpu)?;
        Some(REGISTERS / (width / WAVEFRONT).max(2))
    }
}

fn three_numbers(value: Value<'_>) -> Option<[u32; 3]> {
    let Value::List(items) = value else { return None };
    let [Value::Unsigned(x), Value::Unsigned(y), Value::Unsigned(z)] = items[..] else {
        return None;
    };
    Some([x.try_into().ok()?, y.try_into().ok()?, z.try_into().ok()?])
}
