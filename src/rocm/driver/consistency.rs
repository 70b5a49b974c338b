//! Inputs of one link that were compiled with different options.

use super::{Error, InputFile, Log, Result, quoted};

/// Warns of each input whose `options` are not `equal` to those of the first, which hold. Only the
/// code object version cannot be overruled, since the compiled code depends on it.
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
                 the link uses the options of the first input",
                quoted(input.path)
            ));
        }
    }
    Ok(())
}
