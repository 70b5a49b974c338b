//! The inputs in order, each with the state at its place, and a stage's uses of other options.

use std::ffi::{OsStr, c_char};
use std::sync::Arc;

use crate::capi::boundary::{Out, answer_array, optdef_status, required};
use crate::capi::catalog::Catalog;
use crate::capi::handle::{Content, InputState, OwnedView, Parsed, accepted, optdef_options};
use crate::capi::loans::Loan;
use crate::capi::pool::{Pool, Records};
use crate::common::value::Value;
use crate::options::order::in_order;
use crate::table::Descriptor;
use crate::table::data::RowIndex;

#[repr(C)]
struct optdef_use {
    id: u32,
    is_input: bool,
    is_negated: bool,
    values: *const *const c_char,
    value_count: usize,
    state: *const optdef_options,
}

/// The structs for C, and the states that they point to.
struct Listing {
    uses: Records<optdef_use>,
    _states: States,
}

struct States {
    catalog: &'static Catalog,
    /// Inputs with no change between them share one.
    handles: Vec<Arc<optdef_options>>,
}

impl States {
    fn describe<'v>(
        &mut self,
        (option, is_negated): (Descriptor, bool),
        values: impl Iterator<Item: AsRef<OsStr>>,
        state: impl Iterator<Item = (RowIndex, &'v Value<'static>)>,
        pool: &mut Pool,
    ) -> optdef_use {
        let (id, is_input) = (self.catalog.id(option), option.row().is_input());
        let (values, value_count) = pool.texts(values);
        let state = if is_input { self.handle(state.collect()) } else { std::ptr::null() };
        optdef_use { id, is_input, is_negated, values, value_count, state }
    }

    fn handle(&mut self, state: Vec<(RowIndex, &Value<'static>)>) -> *const optdef_options {
        if let Some(last) = self.handles.last()
            && let Content::State(InputState { values, .. }) = &last.content
            && values.iter().map(|(row, value)| (*row, value)).eq(state.iter().copied())
        {
            return Arc::as_ptr(last);
        }
        let values = state.into_iter().map(|(row, value)| (row, value.clone())).collect();
        let content = Content::State(InputState { catalog: self.catalog, values });
        let handle = Arc::new(optdef_options::new(content, None));
        let pointer = Arc::as_ptr(&handle);
        self.handles.push(handle);
        pointer
    }
}

fn all_inputs(options: &Parsed, catalog: &'static Catalog) -> Listing {
    let mut states = States { catalog, handles: Vec::new() };
    let uses = Records::new(in_order(&options.record, |_, row| row.is_input()), |placed, pool| {
        let spelling = placed.used.spelling;
        let option = Descriptor::new(catalog.table, spelling.row.into());
        states.describe((option, spelling.negated), placed.values(), placed.state(), pool)
    });
    Listing { uses, _states: states }
}

fn stage_uses(view: &OwnedView, only_inputs: bool) -> Listing {
    let table = view.catalog.table;
    let mut states = States { catalog: view.catalog, handles: Vec::new() };
    let wanted = view.view().uses().filter(|used| used.is_input() || !only_inputs);
    let uses = Records::new(wanted, |used, pool| {
        let readable = |&row: &RowIndex| Some((row, used.get(Descriptor::new(table, row.into()))?));
        let state = table.0.derived.state_rows.iter().filter_map(readable);
        states.describe((used.id(), used.is_negated()), used.values(), state, pool)
    });
    Listing { uses, _states: states }
}

fn listing(
    options: Option<&optdef_options>,
    only_inputs: bool,
) -> Result<(*const *const optdef_use, usize), optdef_status> {
    let handle = required(options)?;
    let list = || {
        if let Content::View(view) = &handle.content {
            return Ok(stage_uses(view, only_inputs));
        }
        // Only a view lists the uses of other options.
        let (options, catalog) = accepted(options)?;
        if only_inputs { Ok(all_inputs(options, catalog)) } else { Err(optdef_status::BadArgument) }
    };
    Ok(handle.loans().lend(Loan::Uses { only_inputs }, list)?.uses.as_array())
}

#[unsafe(no_mangle)]
extern "C" fn optdef_inputs(
    options: Option<&optdef_options>,
    inputs: Out<'_, *const *const optdef_use>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(inputs, count, || listing(options, true))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_uses(
    view: Option<&optdef_options>,
    uses: Out<'_, *const *const optdef_use>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(uses, count, || listing(view, false))
}
