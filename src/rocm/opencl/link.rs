//! What `clLinkProgram` does with the options of its inputs.

use super::Mode;
use crate::common::value::Value;
use crate::options::compare::are_equal;
use crate::options::{Options, Parsed};
use crate::table::{OpenClSchema, Variables};

/// The OpenCL call that was given the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Call {
    /// `clBuildProgram`
    Build,
    /// `clCompileProgram`
    Compile,
    /// `clLinkProgram`
    Link,
}

impl Call {
    /// The mode to parse its options in.
    pub const fn mode(self) -> Mode {
        match self {
            Self::Build | Self::Compile => Mode::Compile,
            Self::Link => Mode::Link,
        }
    }

    /// What it returns for refused options: `CL_INVALID_BUILD_OPTIONS`,
    /// `CL_INVALID_COMPILER_OPTIONS` or `CL_INVALID_LINKER_OPTIONS`.
    pub const fn error_code(self) -> i32 {
        match self {
            Self::Build => -43,
            Self::Compile => -66,
            Self::Link => -67,
        }
    }
}

/// The kind of an input to a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// A compiled object.
    Object,
    /// The result of a link with `-create-library`.
    Library,
}

impl<'a, S: OpenClSchema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// Equality without the sinks of the front ends, so that `-D` and `-I` make no difference.
    ///
    /// A link compares its inputs in this way, to warn of those that were compiled differently.
    pub fn eq_ignoring_frontend<'b>(
        &self,
        other: &Options<'b, impl Variables<'b, Schema = S>>,
    ) -> bool {
        are_equal(self, other, S::opencl_rows(self.table()).frontend_sinks)
    }

    /// [Merges](crate::Options::merge) the options of a `link` into those of one of its inputs. A
    /// library takes them only if it was made with `-enable-link-options`.
    ///
    /// ```
    /// use optdef::opencl::{self, Mode, Unit};
    ///
    /// let link = opencl::parser().mode(Mode::Link).parse("-cl-denorms-are-zero")?;
    /// let mut library = opencl::parse("-create-library")?;
    /// library.merge_link(&link, Unit::Library)?;
    /// assert!(!library.variables().denorms_are_zero);
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn merge_link<'b>(
        &mut self,
        link: &Options<'b, impl Variables<'b, Schema = S>>,
        unit: Unit,
    ) -> Result<(), crate::Diagnostics> {
        let enabling = S::opencl_rows(self.table()).enable_link_options;
        if unit == Unit::Object
            || enabling.and_then(|row| self.value(row)) == Some(Value::Bool(true))
        {
            self.merge(link)?;
        }
        Ok(())
    }
}
