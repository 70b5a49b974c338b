//! Small dumps, laid out as `llvm-tblgen --dump-json` does, for the tests that need no LLVM.

use optdef::codegen::TableFile;
use optdef::import::Import;
use optdef::import::llvm::{self, Switches};
use optdef::{Diagnostics, Parser, Table};
use serde_json::{Value as Json, json};

pub struct Dump(pub Json);

pub fn def(name: &str) -> Json {
    json!({"def": name, "kind": "def", "printable": name})
}

impl Dump {
    /// What `OptParser.td` gives every table.
    pub fn new() -> Self {
        let classes = json!({"Option": [], "OptionKind": [], "OptionGroup": [], "OptionFlag": [],
                             "OptionVisibility": []});
        let mut dump = Self(json!({"!instanceof": classes, "!tablegen_json_version": 1}));
        for flag in ["HelpHidden", "RenderAsInput", "RenderJoined", "RenderSeparate"] {
            dump = dump.record("OptionFlag", flag, json!({}));
        }
        dump.record("OptionVisibility", "DefaultVis", json!({}))
            .option("INPUT", "INPUT", &[], "<input>", json!({}))
            .option("UNKNOWN", "UNKNOWN", &[], "<unknown>", json!({}))
    }

    pub fn record(mut self, class: &str, name: &str, fields: Json) -> Self {
        self.0["!instanceof"][class].as_array_mut().unwrap().push(name.into());
        self.0[name] = fields;
        self
    }

    pub fn option(
        self,
        record: &str,
        kind: &str,
        prefixes: &[&str],
        name: &str,
        mut fields: Json,
    ) -> Self {
        fields["!anonymous"] = record.starts_with("anonymous_").into();
        fields["Kind"] = def(&format!("KIND_{kind}"));
        fields["Prefixes"] = prefixes.into();
        fields["Name"] = name.into();
        self.record("Option", record, fields)
    }

    pub fn flag(self, record: &str, name: &str, fields: Json) -> Self {
        self.option(record, "FLAG", &["-"], name, fields)
    }

    pub fn import(&self, switches: Switches) -> Result<Import, Diagnostics> {
        llvm::parse("dump.json", format!("{:#}", self.0).as_bytes(), switches)
    }

    pub fn table(&self, switches: Switches) -> Table {
        let import = self.import(switches).unwrap_or_else(|errors| panic!("{errors}"));
        TableFile::parse("tool.def.toml", import.toml()).unwrap().table()
    }
}

/// Each argument as its id and its rendered words.
pub fn parsed(table: Table, mode: &str, line: &str) -> Vec<String> {
    let mode = table.modes().find(|it| it.name() == mode).unwrap();
    let options = Parser::new(table).mode(mode).parse(line).unwrap();
    let shown = options.arguments().map(|argument| {
        let words: Vec<_> = argument.rendered().map(|it| it.display().to_string()).collect();
        format!("{}: {}", argument.id().id(), words.join(" "))
    });
    shown.collect()
}
