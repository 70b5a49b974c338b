//! The options log of an OpenCL build.

use optdef::{Parser, opencl};

/// A public option, a support one, a retired one and an internal one.
const SAMPLES: [&str; 4] = ["-cl-std=<version>", "-buildlog=<path>", "-srt=<n>", "-fno-inline"];

fn listed(parser: &Parser<opencl::Schema>, text: &str) -> Vec<&'static str> {
    let log = parser.parse(text).unwrap().log();
    assert!(log.lines().all(|line| line.len() <= 80), "{log}");
    SAMPLES.into_iter().filter(|pattern| log.contains(pattern)).collect()
}

#[test]
fn each_level_of_help_lists_more() {
    for (parser, all) in [(opencl::parser(), 3), (opencl::parser().internal(), 4)] {
        for text in ["-h", "--help", "-h=public"] {
            assert_eq!(listed(&parser, text), SAMPLES[..1]);
        }
        assert_eq!(listed(&parser, "-h=support"), SAMPLES[..2]);
        assert_eq!(listed(&parser, "--help=all"), SAMPLES[..all]);
    }
}

#[test]
fn the_log_is_empty_without_warnings_or_help() {
    let options = opencl::parse("-g -O2").unwrap();
    assert_eq!((options.help(), options.log()), (None, String::new()));
}

#[test]
fn warnings_come_before_the_help() {
    let warned = opencl::parse("-srt=4").unwrap().log();
    assert!(warned.starts_with("warning[") && warned.contains("-srt="), "{warned}");
    assert!(!warned.contains(SAMPLES[0]), "{warned}");

    let options = opencl::parse("-srt=4 -h").unwrap();
    assert_eq!(options.log(), format!("{}\n\n{}", options.warnings(), options.help().unwrap()));
}
