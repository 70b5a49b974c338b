//! Target ids, such as `gfx90a:xnack+`.

use super::error::quoted;

/// The features of a target id, in their canonical order.
const FEATURES: [&str; 2] = ["sramecc", "xnack"];

/// A well-formed target id, with its features in canonical order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target(String);

impl Target {
    /// Checks the form only. Whether the processor exists is for clang and the libraries to say.
    pub fn parse(id: &str) -> Result<Self, String> {
        let mut parts: Vec<_> = id.split(':').collect();
        parts[1..].sort_unstable();
        let names: Option<Vec<_>> =
            parts[1..].iter().map(|feature| feature.strip_suffix(['+', '-'])).collect();
        let are_known = |names: Vec<&str>| {
            names.iter().all(|name| FEATURES.contains(name)) && names.is_sorted_by(|a, b| a < b)
        };
        if generation(parts[0]).is_some() && names.is_some_and(are_known) {
            return Ok(Self(parts.join(":")));
        }
        Err(format!(
            "{} is not a target id; write a processor such as gfx90a, then, if needed, \
             :sramecc+ or :sramecc-, and :xnack+ or :xnack-",
            quoted(id)
        ))
    }

    pub fn id(&self) -> &str {
        &self.0
    }

    pub fn processor(&self) -> &str {
        self.0.split(':').next().unwrap_or_default()
    }

    pub fn has_xnack(&self) -> bool {
        self.0.ends_with(":xnack+")
    }

    /// Whether the processor has no wavefronts of 32 lanes.
    pub fn is_wave64_only(&self) -> bool {
        generation(self.processor()) < Some(10)
    }
}

/// 9 for `gfx90a` and `gfx9-generic`, 10 for `gfx1030` and `gfx10-3-generic`.
fn generation(processor: &str) -> Option<u8> {
    let name = processor.strip_prefix("gfx")?;
    let (version, is_generic) = name.strip_suffix("-generic").map_or((name, false), |v| (v, true));
    let is_allowed = |c| matches!(c, '0'..='9' | 'a'..='f') || is_generic && c == '-';
    let end = match is_generic {
        true => version.find('-').unwrap_or(version.len()),
        false => version.len().checked_sub(2)?,
    };
    version.chars().all(is_allowed).then(|| version[..end].parse().ok())?
}
