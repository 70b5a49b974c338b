//! Inputs of one link that were compiled with different options.

use super::error::{Error, Result, quoted};
use super::input::InputFile;
use super::log::Log;

/// Warns of each input whose `options` are not `equal` to those of the first. Another code
/// object version is an error, since the compiled code depends on it.
pub fn check<O>(
    inputs: &[InputFile<'_>],
    options: &[O],
    equal: impl Fn(&O, &O) -> bool,
    code_object_version: impl Fn(&O) -> u32,
    log: &mut Log<'_>,
) -> Result<()> {
    let mut all = inputs.iter().zip(options);
    let Some((first_input, first)) = all.next() else { return Ok(()) };
    let first_name = quoted(first_input.path);
    for (input, other) in all {
        let (version, wanted) = (code_object_version(other), code_object_version(first));
        if version != wanted {
            let problem =
                format!("it has code object version {version}, but {first_name} has {wanted}");
            return Err(Error::input(input.path, problem));
        }
        if !equal(first, other) {
            log.warn(format!(
                "inconsistent options: those of {} differ from those of {first_name}; \
                 the link keeps the accuracy of each input, and otherwise follows the first",
                quoted(input.path)
            ));
        }
    }
    Ok(())
}
