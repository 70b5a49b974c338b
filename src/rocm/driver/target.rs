//! Target ids, such as `gfx90a:xnack+`.

use super::error::quoted;

/// A well-formed target id, with its features in canonical order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target(String);

impl Target {
    /// Checks the form only. Whether the processor exists is for clang and the libraries to say.
    pub fn parse(id: &str) -> Result<Self, String> {
        let mut parts: Vec<_> = id.split(':').collect();
        parts[1..].sort_unstable();
        let are_known = matches!(parts[1..], [] | ["sramecc+" | "sramecc-" | "xnack+" | "xnack-"])
            || matches!(parts[1..], ["sramecc+" | "sramecc-", "xnack+" | "xnack-"]);
        if is_processor(parts[0]) && are_known {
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

    /// Whether it stands for a family of processors. Such code needs code object version 6.
    pub fn is_generic(&self) -> bool {
        self.processor().ends_with("-generic")
    }
}

/// Whether `name` looks like `gfx90a`, `gfx1030` or `gfx10-3-generic`.
fn is_processor(name: &str) -> bool {
    let version = name.strip_prefix("gfx").unwrap_or_default();
    let is_allowed = match version.strip_suffix("-generic") {
        Some(family) => family.chars().all(|c| matches!(c, '0'..='9' | '-')),
        None => version.len() > 2 && version.chars().all(|c| matches!(c, '0'..='9' | 'a'..='f')),
    };
    is_allowed && version.starts_with(|c: char| c.is_ascii_digit())
}
