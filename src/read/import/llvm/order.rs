//! Settles what the order of LLVM's rows decides.
//!
//! LLVM gives a word to the first row that accepts it. optdef has no order: an exact name wins, and
//! then the longest joined one. The two agree once each spelling is taken out of the modes in which
//! an earlier row would get all its words.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};

use super::dump::{Dump, LlvmKind, Members, Opt};
use super::switches::Switches;
use crate::common::limits;

/// Which words a spelling accepts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reach {
    /// Only the spelling itself.
    Exact,
    /// Every word that starts with it.
    Joined,
}

/// One prefix of an option, in one of the ways in which its kind accepts a word.
pub(super) struct LlvmSpelling<'d> {
    pub prefix: &'d str,
    pub reach: Reach,
    /// The modes in which LLVM can give it a word.
    pub modes: Members,
    /// The option that gets its words in the other modes of its own option.
    pub rival: Option<usize>,
}

/// The modes in which LLVM looks at `option`. With grouped short options it ignores visibility.
pub(super) fn modes_of(option: &Opt, dump: &Dump, switches: Switches) -> Members {
    let is_everywhere = switches.contains(Switches::GROUPED) || option.kind.is_catch_all();
    if is_everywhere { dump.all_modes() } else { option.visibility.clone() }
}

/// The spellings of each option, by position.
pub(super) fn spellings(dump: &Dump, switches: Switches) -> Vec<Vec<LlvmSpelling<'_>>> {
    let all_prefixes = dump.options.iter().flat_map(|option| &option.prefixes);
    let prefix_chars: BTreeSet<_> = all_prefixes.flat_map(|prefix| prefix.chars()).collect();
    let mut spellings: Vec<_> = dump.options.iter().map(|_| Vec::new()).collect();
    let mut taken = Taken::default();
    for at in table_order(&dump.options) {
        let option = &dump.options[at];
        let visible = modes_of(option, dump, switches);
        let mut own = Taken::default();
        for prefix in &option.prefixes {
            let mut word = format!("{prefix}{}", option.name);
            if switches.contains(Switches::IGNORE_CASE) {
                word.make_ascii_lowercase();
            }
            // LLVM starts its search at the word less all prefix characters, which can be past a
            // name that starts with one. In a row, it tries only the first prefix that fits.
            let is_found =
                compare(&option.name, word.trim_start_matches(|c| prefix_chars.contains(&c)))
                    .is_ge()
                    && own.owner(&word, Reach::Joined, 0).is_none();
            own.add(&word, Reach::Joined, 0, at);

            for &reach in reaches(option.kind) {
                let mut spelling =
                    LlvmSpelling { prefix, reach, modes: Members::new(), rival: None };
                for &mode in visible.iter().filter(|_| is_found) {
                    match taken.owner(&word, reach, mode) {
                        Some(rival) => spelling.rival = Some(rival),
                        None => {
                            spelling.modes.insert(mode);
                            taken.add(&word, reach, mode, at);
                        }
                    }
                }
                spellings[at].push(spelling);
            }
        }
        spellings[at].sort_by_key(|spelling| spelling.reach == Reach::Joined);
    }
    spellings
}

fn reaches(kind: LlvmKind) -> &'static [Reach] {
    match kind {
        LlvmKind::Input | LlvmKind::Unknown => &[],
        LlvmKind::Flag | LlvmKind::Separate | LlvmKind::MultiArg(_) | LlvmKind::RemainingArgs => {
            &[Reach::Exact]
        }
        LlvmKind::Joined
        | LlvmKind::CommaJoined
        | LlvmKind::JoinedAndSeparate
        | LlvmKind::RemainingArgsJoined => &[Reach::Joined],
        LlvmKind::JoinedOrSeparate => &[Reach::Exact, Reach::Joined],
    }
}

/// For each spelling so far: how far it reaches, in which mode, and for which option.
#[derive(Default)]
struct Taken(HashMap<String, Vec<(Reach, usize, usize)>>);

impl Taken {
    fn add(&mut self, word: &str, reach: Reach, mode: usize, option: usize) {
        self.0.entry(word.to_owned()).or_default().push((reach, mode, option));
    }

    /// The earlier option that gets every word which this spelling would accept.
    fn owner(&self, word: &str, reach: Reach, mode: usize) -> Option<usize> {
        let find = |name: &str, reach| {
            let uses = self.0.get(name)?;
            uses.iter().find(|it| (it.0, it.1) == (reach, mode)).map(|&(_, _, option)| option)
        };
        let mut starts = (1..=word.len().min(limits::NAME_BYTES)).filter_map(|len| word.get(..len));
        find(word, reach).or_else(|| starts.find_map(|start| find(start, Reach::Joined)))
    }
}

/// The positions of the options, in the order that LLVM tries them.
fn table_order(options: &[Opt]) -> Vec<usize> {
    // LLVM's comparison is no total order, since it skips the prefixes that only one row has. The
    // library's sort may panic at that, and insertion does not.
    let mut order: Vec<usize> = Vec::with_capacity(options.len());
    for (at, option) in options.iter().enumerate() {
        order.insert(order.partition_point(|&it| compare_rows(&options[it], option).is_le()), at);
    }
    order
}

fn compare_rows(a: &Opt, b: &Opt) -> Ordering {
    let pairs = [(&a.name, &b.name)].into_iter().chain(a.prefixes.iter().zip(&b.prefixes));
    let by_text = pairs.map(|(a, b)| compare(a, b).then(a.cmp(b))).find(|order| order.is_ne());
    by_text.unwrap_or((a.kind == LlvmKind::Joined).cmp(&(b.kind == LlvmKind::Joined)))
}

/// Ignores case, and puts a name before any that is its beginning.
fn compare(a: &str, b: &str) -> Ordering {
    let pairs = a.bytes().zip(b.bytes());
    let mut orders = pairs.map(|(a, b)| a.to_ascii_lowercase().cmp(&b.to_ascii_lowercase()));
    orders.find(|order| order.is_ne()).unwrap_or(b.len().cmp(&a.len()))
}
