//! Whatever is accepted gives a table that passes the check, and nothing panics.

use optdef::import;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

use super::fixture::{SAMPLE, checked, imported};

const DAMAGE: [&str; 16] =
    ["", "(", ")", ",", "\"", "'", "\\", "\\\n", "\n#", "##", "/*", "*/", "//", "\0", "\r", "é"];

/// Words between blanks. They are few, so that rows often collide.
fn word(words: &'static str) -> impl Strategy<Value = &'static str> + Clone {
    select(words.split_ascii_whitespace().collect::<Vec<_>>())
}

const OWN_VARIABLES: &str = "X x X2 X_2 _ __x Self false 0 dummy Option";

/// Names that the OpenCL table has, as `c_name` or as id.
const KNOWN_VARIABLES: &str = "X false OptLevel CLStd MadEnable WorkGrpSize WBComma DumpFlags \
    SaveTemps LCCodeObjectVersion BinHSAIL Debug ignore_env kernel_arg_info";

fn row(variables: &'static str) -> impl Strategy<Value = String> {
    let flags = "OA_RUNTIME OA_CLC OA_LINK_EXE OA_LINK_LIB OA_SEPARATOR_NONE OA_SEPARATOR_EQUAL \
                 OA_SEPARATOR_SPACE OVIS_SUPPORT OVIS_INTERNAL OA_MISC_ALIAS";
    let attributes = (
        word("OVA_OPTIONAL OVA_REQUIRED OVA_DISALLOWED"),
        word("OFA_NORMAL OFA_NORMAL OFA_PREFIX_F OFA_PREFIX_W"),
        subsequence(flags.split(' ').collect::<Vec<_>>(), 0..6),
    );
    let attributes =
        attributes.prop_map(|(need, form, flags)| [vec![need, form], flags].concat().join("|"));
    let text = word(
        r#"NULL "" "x" "x=" "x," "fx" "no-x" "fno-x" "--x" "=" "*" "1" "self"
           "a<b" "\n" "\xff" "{default}" "create-library""#,
    );
    let number =
        word("0 0 1 -1 9 'z' 255 256 INT_MIN 0x80000000 0xFFFFFFFF ~0UL -0x7FFFFFFFFFFFFFFF");
    let parts = (
        word("OPTION NOPTION"),
        word("OT_BOOL OT_INT32 OT_UINT32 OT_CSTRING OT_UCHAR"),
        attributes,
        [text.clone(), text.clone(), text.clone(), text],
        word(variables),
        [number.clone(), number.clone(), number],
    );
    parts.prop_map(|(name, of, attributes, [short, long, string, help], variable, numbers)| {
        let numbers = numbers.join(", ");
        format!(
            "{name}({of}, {attributes}, {short}, {long}, {variable}, {numbers}, {string}, {help})\n"
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn well_formed_rows_give_a_table(rows in vec(row(OWN_VARIABLES), 1..8)) {
        let table = imported(rows.concat());
        let commented_out = table.import.toml().matches("\n# [option.").count();
        prop_assert_eq!(table.ids().len() + commented_out, rows.len());
    }

    #[test]
    fn a_damaged_file_gives_a_table_or_errors(
        edits in vec((any::<Index>(), 0..9_usize, select(&DAMAGE)), 1..4),
    ) {
        let mut text = SAMPLE.as_bytes().to_vec();
        for (at, len, insertion) in edits {
            let at = at.index(text.len() - len);
            text.splice(at..at + len, insertion.bytes());
        }
        match import::read("OPTIONS.def", &text[..], None) {
            Ok(import) => drop(checked(import)),
            Err(errors) => prop_assert!(errors.errors().next().is_some()),
        }
    }
}

proptest! {
    // Each case reads the OpenCL table several times.
    #![proptest_config(ProptestConfig {
        cases: 30,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn well_formed_rows_extend_the_opencl_table(rows in vec(row(KNOWN_VARIABLES), 1..6)) {
        checked(import::read("OPTIONS.def", rows.concat().as_bytes(), Some("opencl")).unwrap());
    }
}
