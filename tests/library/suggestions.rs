//! What a refused word is taken to mean.

use optdef::opencl::{self, Mode};
use optdef::table::Schema;
use optdef::{Parser, Quoting};

use crate::toy::{self, only_error};

/// Each input has one error, whose suggestion replaces all of it and is accepted.
#[track_caller]
fn assert_corrected<S: Schema>(parser: &Parser<S>, cases: &[(&str, &str)]) {
    for &(text, wanted) in cases {
        let error = only_error(parser.parse(text));
        assert_eq!(error.suggestion(), Some(wanted), "{text}");
        assert_eq!(error.location().unwrap().span(), 0..text.len(), "{text}");
        parser.parse(wanted).unwrap();
    }
}

#[track_caller]
fn assert_opencl(cases: &[(&str, &str)]) {
    assert_corrected(&opencl::parser(), cases);
}

#[track_caller]
fn assert_none_for(words: &str) {
    for word in words.split_whitespace() {
        assert_eq!(only_error(opencl::parse(word)).suggestion(), None, "{word}");
    }
}

#[test]
fn typos() {
    assert_opencl(&[
        ("-cl-mad-enabel", "-cl-mad-enable"),
        ("-cl-denorms-are-zeros", "-cl-denorms-are-zero"),
        ("-cl-unsafe-math-optimisation", "-cl-unsafe-math-optimizations"),
        ("-save-temp=out", "-save-temps=out"),
        ("-cl-sdt=CL2.O", "-cl-std=CL2.0"),
    ]);
}

#[test]
fn letter_case_and_underscores() {
    assert_opencl(&[
        ("-CL-MAD-ENABLE", "-cl-mad-enable"),
        ("-werror", "-Werror"),
        ("-G", "-g"),
        ("-o2", "-O2"),
        ("-dN=4", "-DN=4"),
        ("-cl_std=CL2.0", "-cl-std=CL2.0"),
        ("-binary-is-spirv", "-binary_is_spirv"),
    ]);
}

#[test]
fn missing_and_extra_dashes() {
    assert_opencl(&[
        ("cl-std=CL2.0", "-cl-std=CL2.0"),
        ("O2", "-O2"),
        ("-help", "--help"),
        ("--fbin-exe", "-fbin-exe"),
        ("--DS=\"a\"", "-DS=\"a\""),
        ("--DS=\"a b\"", "-D\"S=a b\""),
        ("/DN=4", "-DN=4"),
    ]);
}

#[test]
fn truncated_names() {
    assert_opencl(&[
        ("-cl-mad", "-cl-mad-enable"),
        ("-save", "-save-temps"),
        ("-code-object=4", "-code-object-version=4"),
        ("-std=CL2.0", "-cl-std=CL2.0"),
        ("-mad-enable", "-cl-mad-enable"),
        ("-ffinite-math-only", "-cl-finite-math-only"),
    ]);
    assert_none_for("-cl- -cl-no -fbin -fno -inline");
}

#[test]
fn a_name_with_two_prefixes_keeps_the_one_that_was_typed() {
    let parser = Parser::new(toy::table_of(
        "whole = { spell = '[--|-][no-]whole-archive', type = 'bool' }
         warn_a = { spell = '[--|-]warn-all', type = 'bool' }
         warn_c = { spell = '[--|-]warn-common', type = 'bool' }",
    ));
    assert_corrected(
        &parser,
        &[
            ("--whole-arch", "--whole-archive"),
            ("-whole-arch", "-whole-archive"),
            ("-whole-archvie", "-whole-archive"),
            ("--no-whole", "--no-whole-archive"),
        ],
    );
    assert_eq!(only_error(parser.parse("--warn")).suggestion(), None);
    assert_opencl(&[("-cl-no-signed", "-cl-no-signed-zeros")]);
}

#[test]
fn a_colon_may_stand_for_the_separator() {
    let parser = Parser::new(toy::table_of(
        "std = { spell = '-std=<v>', type = 'string' }
         out = { spell = '-out <file>', type = 'path' }",
    ));
    assert_corrected(&parser, &[("-std:c17", "-std=c17"), ("-out:a.exe", "-out a.exe")]);
}

#[test]
fn an_option_that_is_absent_in_this_mode_is_said_to_be_of_its_own() {
    let parser = Parser::new(toy::load(
        "format = 1
         table.other_modes = 'absent'
         mode = { driver.help = 'A.', cc1.help = 'B.' }
         option.cc1 = { spell = '-cc1', type = 'bool', modes = 'cc1', help = 'C.' }
         option.out = { spell = '-Fo<file>', type = 'path', modes = 'cc1', help = 'D.' }",
    ));
    for word in ["-cc1", "-Foa.obj"] {
        assert_eq!(only_error(parser.parse(word)).help(), Some("it belongs to cc1 mode"));
    }
    let similar = "'-cc1' is similar, but belongs to cc1 mode";
    assert_eq!(only_error(parser.parse("-cc2")).help(), Some(similar));
}

#[test]
fn pasted_text() {
    assert_opencl(&[
        ("–cl–std=CL2.0", "-cl-std=CL2.0"),
        ("—help", "--help"),
        ("\u{feff}-g", "-g"),
        ("“-g”", "-g"),
        ("\"-g -w\"", "-g -w"),
        ("-w\u{a0}-g", "-w -g"),
        ("-O2\u{a0}-g", "-O2 -g"),
        ("-cl-std=‘CL2.0’", "-cl-std=CL2.0"),
        ("-D 'N=4'", "-D N=4"),
    ]);
    assert_none_for("–DS=“a");
}

#[test]
fn wrong_separators() {
    assert_opencl(&[
        ("-cl-std CL2.0", "-cl-std=CL2.0"),
        ("-cl-std= CL2.0", "-cl-std=CL2.0"),
        ("-cl-std:CL2.0", "-cl-std=CL2.0"),
        ("-O 2", "-O2"),
        ("-O=2", "-O2"),
        ("-save-temps \"my dir\"", "-save-temps=\"my dir\""),
        ("-xclc", "-x clc"),
        ("-o=out", "-o out"),
        ("-i /usr/include", "-I/usr/include"),
        ("-Wb -unroll", "-Wb,-unroll"),
        ("-g=1", "-g"),
        ("-fbin-exe=off", "-fno-bin-exe"),
    ]);
    assert_corrected(&toy::parser(), &[("-std c99", "-std=c99"), ("--offset -4", "--offset=-4")]);
}

#[test]
fn values() {
    assert_opencl(&[
        ("-cl-std=2.0", "-cl-std=CL2.0"),
        ("-cl-std=CL2.1", "-cl-std=CL2.0"),
        ("-cl-std=c++", "-cl-std=CLC++"),
        ("-licm=ture", "-licm=true"),
        ("-wgs=64,08", "-wgs=64,8"),
        ("-dump-flags=0x2|bc_linked", "-dump-flags=0x2,bc-linked"),
    ]);
    assert_none_for("-cl-std=CL4.0 -O9 -Ofast -licm=2 -wgs=00 -w=0 --O9");
}

#[test]
fn the_options_of_other_compilers_are_left_alone() {
    assert_none_for(
        "-cl-nv-verbose -cl-nv-maxrregcount=32 -cl-intel-gtpin-rera -cl-ext=+cl_khr_fp64 -Wall
         -Wextra -Wformat -Wl,-z -Werror=vla -fPIC -ffast-math -march=native -mllvm -include -isystem
         -c -S -v -g3 -UX -lm -pipe -opt -hip-pch --use_fast_math -cl2.0",
    );
}

#[test]
fn files_and_macros_are_not_taken_for_options() {
    assert_none_for("kernel.cl /opt/a /DATA/a DEBUG=1 INT=4 include fast");
}

#[test]
fn the_opposite_is_never_suggested() {
    assert_none_for("-fno-strict-aliasing -cl-no-strict-aliasing -cl-signed-zeros -cl-opt-enable");
}

#[test]
fn an_option_that_would_lack_its_value_is_not_suggested() {
    assert_none_for("--o -d -Wb");
    assert_eq!(only_error(opencl::parse("-d -g")).suggestion(), None);
}

#[test]
fn suggestions_follow_the_mode_and_the_build() {
    assert_none_for("-finlin");
    assert_corrected(&opencl::parser().internal(), &[("-finlin", "-finline")]);
    assert_corrected(&opencl::parser().mode(Mode::Link), &[("-create-librar", "-create-library")]);
}

#[test]
fn a_suggestion_is_quoted_as_its_source_is() {
    let gnu = toy::parser().quoting(Quoting::Gnu);
    assert_corrected(&gnu, &[(r"--targt=it\'s", r#"--target="it's""#)]);

    let error = only_error(toy::parser().parse_args(["--targt=a b"]));
    assert_eq!(error.suggestion(), Some("--target=a b"));
}

#[test]
fn a_parser_that_remembers_suggests_the_same_in_each_mode_and_build() {
    let names = opencl::TABLE.options().flat_map(|option| option.names());
    let typos = names.flat_map(|name| [name.replace('-', "-_"), name.replacen('-', "-q", 1) + "1"]);
    let lines = typos.flat_map(|typo| [format!("-create-library {typo}"), typo]);
    let variants =
        |parser: Parser<_>| [parser.clone().mode(Mode::Link), parser.clone().internal(), parser];
    let forgetting = variants(opencl::parser());
    let remembering = variants(opencl::parser().remember_suggestions());
    for line in lines {
        for (forgets, remembers) in forgetting.iter().zip(&remembering) {
            let wanted = forgets.parse(&line).err();
            for _ in 0..2 {
                assert_eq!(remembers.parse(&line).err(), wanted, "{line}");
            }
        }
    }
}
