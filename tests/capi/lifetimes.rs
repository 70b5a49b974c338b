//! What a handle has lent stays put: through merges, and between threads.

use std::sync::Barrier;

use crate::client::{Options, constant};

#[test]
fn a_string_outlives_the_merge_that_replaces_it() {
    let prefix = constant(&["opencl_id_dump_prefix"]);
    let options = Options::parse("-dump-prefix=first", 0);
    let first = options.string(prefix).unwrap();
    options.merge(&Options::parse("-dump-prefix=second", 0));
    let second = options.string(prefix).unwrap();
    options.merge(&Options::parse("-dump-prefix=third", 0));
    assert_eq!([first, second, options.string(prefix).unwrap()], ["first", "second", "third"]);
}

#[test]
fn the_log_after_a_merge_is_the_same_whether_or_not_it_was_read_before() {
    let (read, unread) = (Options::parse("", 0), Options::parse("", 0));
    let before = read.log();
    for options in [&read, &unread] {
        options.merge(&Options::parse("-h", 0));
    }
    assert_eq!(before, "");
    assert!(read.log().contains("-cl-std"));
    assert_eq!(read.log(), unread.log());
}

#[test]
fn threads_that_ask_at_once_get_the_same_strings() {
    let (prefix, clang) = (constant(&["opencl_id_dump_prefix"]), constant(&["opencl_sink_clang"]));
    let (options, start) = (Options::parse("-save-temps=out -DN=4 -licm=0", 0), Barrier::new(4));
    let addresses = || {
        start.wait();
        let texts = [options.string(prefix).unwrap(), options.sink(clang)[1], options.raw()];
        assert_eq!(texts[..2], ["out", "-DN=4"]);
        (texts.map(|text| text.as_encoded_bytes().as_ptr().addr()), options.log().as_ptr().addr())
    };
    let found = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(addresses)).map(|thread| thread.join().unwrap())
    });
    assert_eq!(found, [found[0]; 4]);
}
