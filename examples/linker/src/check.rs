//! The rules of a link line that a table cannot state.

use optdef::{Diagnostic, Diagnostics};

use crate::ld::{Id, Options};

/// The linker's own errors and warnings.
pub fn all(options: &Options<'_>) -> Diagnostics {
    let mut found = Diagnostics::default();
    found.extend(unpaired_groups(options));
    found.extend(options_without_a_plugin(options));
    // A keyword that has a row has that row's id, so only the unknown ones are left here.
    found.extend(options.all(Id::Keyword).map(|it| it.warning("this keyword is ignored")));
    found
}

/// Groups may nest. Like ld, this closes one that is still open at the end.
fn unpaired_groups(options: &Options<'_>) -> Vec<Diagnostic> {
    let (mut open, mut found) = (Vec::new(), Vec::new());
    for mark in options.all([Id::StartGroup, Id::EndGroup]) {
        if mark.id() == Id::StartGroup {
            open.push(mark);
        } else if open.pop().is_none() {
            found.push(mark.error("this ends a group that never started"));
        }
    }
    found.extend(open.iter().map(|start| start.warning("this group runs to the end of the line")));
    found
}

fn options_without_a_plugin(options: &Options<'_>) -> impl Iterator<Item = Diagnostic> {
    let early = options.all([Id::Plugin, Id::PluginOption]).take_while(|it| it.id() != Id::Plugin);
    early.map(|option| option.error("there is no -plugin before this to hand it to"))
}
