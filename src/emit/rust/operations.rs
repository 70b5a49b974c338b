//! The traits that give a table's options their dump queries and OpenCL operations.

use super::types::RustTypes;
use crate::table::Table;
use crate::table::opencl::OpenClRows;

pub(super) fn implementations(types: &RustTypes<'_>) -> String {
    let table = types.model.data;
    let flags = table.dumps.and_then(|dumps| types.plain(table.row(dumps.mask).scalar, ""));
    let dumps = flags.map(|flags| {
        format!("impl __optdef::table::DumpSchema for Schema {{\n    type Flags = {flags};\n}}\n")
    });
    dumps.into_iter().chain(OpenClRows::of(Table(table)).map(opencl)).collect::<Vec<_>>().join("\n")
}

fn opencl(rows: OpenClRows) -> String {
    format!(
        "impl __optdef::table::OpenClSchema for Schema {{
    #[inline]
    fn opencl_rows(_: __optdef::Table) -> __optdef::__private::OpenClRows {{
        use __optdef::__private::{{OpenClRows, Set}};
        use ::core::option::Option::*;
        {rows:?}
    }}
}}
"
    )
}
