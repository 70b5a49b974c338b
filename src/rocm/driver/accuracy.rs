//! Linking inputs that were compiled with different floating-point options.
//!
//! One set of device libraries and one run of the back end serve the whole program. So the link
//! takes a liberty only if every input has granted it. What an input did to its own code stays.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap_lex::OsStrExt;

use super::clang::Answer;

/// A *liberty* is an option of the front end that trades accuracy for speed. These are the starts
/// of their names. clang's driver turns every spelling of such a wish into one of them.
const LIBERTIES: &str = "-ffast-math -ffinite-math-only -funsafe-math-optimizations \
    -menable-unsafe-fp-math -menable-no-infs -menable-no-nans -fapprox-func -fno-signed-zeros \
    -mreassociate -freciprocal-math -fdenormal-fp-math -fgpu-approx-transcendentals \
    -fno-hip-fp32-correctly-rounded-divide-sqrt -cl-fast-relaxed-math -cl-finite-math-only \
    -cl-unsafe-math-optimizations -cl-no-signed-zeros -cl-mad-enable";

const CONTRACT: &str = "-ffp-contract=";

/// The device libraries that come in an accurate and a fast version, in that order.
const VERSIONS: [[&str; 2]; 4] = [
    ["oclc_unsafe_math_off.bc", "oclc_unsafe_math_on.bc"],
    ["oclc_finite_only_off.bc", "oclc_finite_only_on.bc"],
    ["oclc_daz_opt_off.bc", "oclc_daz_opt_on.bc"],
    ["oclc_correctly_rounded_sqrt_on.bc", "oclc_correctly_rounded_sqrt_off.bc"],
];

/// Takes each liberty out of `link` that `other` does not have.
///
/// # Errors
///
/// With a device library that only one of them needs and that is no matter of accuracy, such as
/// the one for the size of a wavefront. No link is right for both then.
pub fn restrict(link: &mut Answer, other: &Answer) -> Result<(), PathBuf> {
    let contracts_otherwise = contraction(link) != contraction(other);
    let granted: Vec<_> = liberties(other).collect();
    let kept = options(link).filter(|option| !is_liberty(option) || granted.contains(option));
    link.for_bitcode = kept.flatten().cloned().collect();
    // With contraction off, the back end still fuses the instructions that an input has marked.
    link.for_bitcode.extend(contracts_otherwise.then(|| format!("{CONTRACT}off").into()));

    let accurate = |library: &PathBuf| {
        let versions = VERSIONS.iter().find(|[_, fast]| library.ends_with(fast));
        versions.map_or(library.clone(), |[accurate, _]| library.with_file_name(accurate))
    };
    for library in link.libraries.iter_mut().filter(|it| !other.libraries.contains(it)) {
        *library = accurate(library);
    }
    let is_served =
        |it: &&PathBuf| link.libraries.contains(it) || link.libraries.contains(&accurate(it));
    match other.libraries.iter().find(|library| !is_served(library)) {
        Some(library) => Err(library.file_name().unwrap_or_default().into()),
        None => Ok(()),
    }
}

/// A liberty that `link` takes although `input` has not granted it.
pub fn excess<'a>(link: &'a Answer, input: &Answer) -> Option<&'a OsStr> {
    let granted: Vec<_> = liberties(input).collect();
    let fuses_more = |it: &&OsStr| it.contains("=fast") && contraction(input) != Some(it);
    let liberty = liberties(link).find(|liberty| !granted.contains(liberty));
    liberty.and_then(|words| Some(&**words.last()?)).or(contraction(link).filter(fuses_more))
}

fn liberties(answer: &Answer) -> impl Iterator<Item = &[OsString]> {
    options(answer).filter(|option| is_liberty(option))
}

/// Any option of LLVM's may be one, as `-amdgpu-use-native` is, and it acts on the whole program.
fn is_liberty(option: &[OsString]) -> bool {
    option[0] == "-mllvm" || LIBERTIES.split(' ').any(|start| option[0].starts_with(start))
}

/// The words of the command one by one, but `-mllvm` together with its value.
fn options(answer: &Answer) -> impl Iterator<Item = &[OsString]> {
    answer.for_bitcode.chunk_by(|word, _| word == "-mllvm")
}

fn contraction(answer: &Answer) -> Option<&OsStr> {
    answer.for_bitcode.iter().map(OsString::as_os_str).rfind(|word| word.starts_with(CONTRACT))
}
