//! Which lines the `#if` directives leave in.

use super::token::{Token, cite};
use crate::read::import::report::{FileSpan, Remark, Report, Spanned};

#[derive(Clone, Copy, PartialEq)]
enum BranchState {
    /// This branch is read.
    Taken,
    /// No branch has been taken yet.
    Waiting,
    /// An earlier branch was taken.
    Done,
    /// The whole group lies in a branch that is left out.
    Enclosed,
}

/// An `#if` with its branches.
struct Conditional {
    state: BranchState,
    opening: FileSpan,
    /// The directive that starts the current branch.
    branch: Spanned<String>,
    has_else: bool,
}

#[derive(Default)]
pub(super) struct Conditions {
    open: Vec<Conditional>,
    /// Whether the branch that is being left out has had more than directives.
    has_lost_text: bool,
}

impl Conditions {
    pub fn is_reading(&self) -> bool {
        self.open.last().is_none_or(|group| group.state == BranchState::Taken)
    }

    /// Whether the condition of an `#elif` would matter here.
    pub fn is_waiting(&self) -> bool {
        self.open.last().is_some_and(|group| group.state == BranchState::Waiting)
    }

    pub fn leave_out_text(&mut self) {
        self.has_lost_text = true;
    }

    /// `#if`, `#ifdef` or `#ifndef`.
    pub fn begin(&mut self, line: &[Token<'_>], holds: bool) {
        let state = match (self.is_reading(), holds) {
            (false, _) => BranchState::Enclosed,
            (true, true) => BranchState::Taken,
            (true, false) => BranchState::Waiting,
        };
        let branch = cite(line);
        self.open.push(Conditional { state, opening: branch.span, branch, has_else: false });
    }

    /// `#elif` with the value of its condition, or `#else` without.
    pub fn branch(&mut self, line: &[Token<'_>], holds: Option<bool>, report: &mut Report<'_>) {
        let Some(mut group) = self.end(line, report) else { return };
        group.branch = cite(line);
        if group.has_else {
            let message = format!("{} follows an #else", group.branch.value);
            report.error(Remark::new(group.branch.span, message, "#else comes last"));
        }
        group.has_else = holds.is_none();
        group.state = match group.state {
            BranchState::Waiting if holds != Some(false) => BranchState::Taken,
            BranchState::Taken => BranchState::Done,
            unchanged => unchanged,
        };
        self.open.push(group);
    }

    /// `#endif`
    pub fn close(&mut self, line: &[Token<'_>], report: &mut Report<'_>) {
        self.end(line, report);
    }

    pub fn finish(self, report: &mut Report<'_>) {
        for group in self.open {
            let remark = Remark::new(group.opening, "this condition has no #endif", "add one");
            report.error(remark);
        }
    }

    /// Ends the current branch, with a note if text in it was left out.
    fn end(&mut self, line: &[Token<'_>], report: &mut Report<'_>) -> Option<Conditional> {
        let group = report.check(self.open.pop().ok_or_else(|| {
            let Spanned { value, span } = cite(line);
            Remark::new(span, format!("{value} has no #if"), "remove it, or add the #if")
        }))?;
        if group.state != BranchState::Enclosed && std::mem::take(&mut self.has_lost_text) {
            report.notes.push(Remark::new(
                group.branch.span,
                format!("the text under {} is left out", group.branch.value),
                "to import it, change the condition or #define what it tests",
            ));
        }
        Some(group)
    }
}
