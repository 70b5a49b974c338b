//! Which option each word is, and which values it gets.

use std::collections::HashSet;

use optdef::{Quoting, Table};

use super::{Dice, OPTIONS, in_mode, load};
use crate::toy::{Loaded, texts};

/// What follows the name in a pattern.
const SHAPES: [&str; 8] =
    ["", "<v>", "<v>,...", " <v>", " <v> <v>", "<v> <v>", " <v>...", "<v> <v>..."];

#[derive(Clone)]
struct Row {
    name: String,
    shape: &'static str,
    modes: &'static [usize],
    literal: bool,
    keep_empty: bool,
    /// The row that it is an alias of, and what it hands over as a flag.
    alias: Option<(usize, Vec<&'static str>)>,
}

struct Spec {
    rows: Vec<Row>,
    absent: bool,
    any_case: bool,
    clusters: bool,
    end_of_options: bool,
    drop_empty: bool,
}

/// An option's id, the id of the alias that was written, and the values.
type Read = (String, Option<String>, Vec<String>);

impl Row {
    fn is_joined(&self) -> bool {
        self.shape.starts_with('<')
    }
}

impl Spec {
    /// Few letters make names that start with each other, which is where matching can go wrong.
    fn random(dice: &mut Dice) -> Self {
        let [absent, any_case, clusters, end_of_options, drop_empty] =
            [2, 4, 3, 3, 3].map(|count| dice.one_in(count));
        let (mut rows, mut taken) = (Vec::<Row>::new(), HashSet::new());
        for _ in 0..12 {
            let start = [dice.pick(&["-", "-", "-", "--", "/"]), dice.pick(&["a", "b", "c", "A"])];
            let rest = dice.some(2, |dice| dice.pick(&["a", "b", "B", "=", "-long-name"]));
            let shape = if dice.one_in(4) { "" } else { dice.pick(&SHAPES) };
            let target = (!rows.is_empty() && dice.one_in(4)).then(|| dice.below(rows.len()));
            let with = dice.some(2 * usize::from(shape.is_empty()), |it| it.pick(&["", "x,y"]));
            let alias = target.filter(|&it| rows[it].alias.is_none()).map(|it| (it, with));
            let row = Row {
                name: start.concat() + &rest.concat(),
                shape,
                modes: dice.pick(&[&[0, 1][..], &[0, 1], &[0], &[1]]),
                literal: dice.one_in(2),
                keep_empty: shape.contains(',') && alias.is_none() && dice.one_in(2),
                alias,
            };
            let name = if any_case { row.name.to_lowercase() } else { row.name.clone() };
            let modes = if absent { row.modes } else { &[0, 1] };
            let claims: Vec<_> =
                modes.iter().map(|it| (name.clone(), row.is_joined(), *it)).collect();
            if !claims.iter().any(|claim| taken.contains(claim)) {
                taken.extend(claims);
                rows.push(row);
            }
        }
        Self { rows, absent, any_case, clusters, end_of_options, drop_empty }
    }

    fn text(&self) -> String {
        let Self { any_case, clusters, end_of_options, drop_empty, .. } = self;
        let mut text = format!(
            "format = 1\nmode = {{ m0 = {{}}, m1 = {{}} }}\n[table]\nother_modes = {:?}\n\
             any_case = {any_case}\nclusters = {clusters}\nend_of_options = {end_of_options}\n\
             drop_empty = {drop_empty}\n{OPTIONS}input.spell = '<f>'\nunknown.spell = '*'\n",
            if self.absent { "absent" } else { "refused" },
        );
        for (index, row) in self.rows.iter().enumerate() {
            let modes: Vec<_> = row.modes.iter().map(|mode| format!("m{mode}")).collect();
            let more = match &row.alias {
                Some((target, with)) if with.is_empty() => format!(", alias = 'o{target}'"),
                Some((target, with)) => format!(", alias = 'o{target}', with = {with:?}"),
                None if row.keep_empty => ", keep_empty = true".to_owned(),
                None => String::new(),
            };
            let Row { name, shape, literal, .. } = row;
            text += &format!(
                "o{index} = {{ spell = '{name}{shape}', modes = {modes:?}, literal = {literal}{more} }}\n"
            );
        }
        text
    }

    fn target(&self, index: usize) -> usize {
        self.rows[index].alias.as_ref().map_or(index, |alias| alias.0)
    }

    fn is_literal(&self, index: usize) -> bool {
        let target = &self.rows[self.target(index)];
        self.rows[index].literal || target.literal || target.keep_empty
    }

    /// Every row is tried. The longest name wins, and of two such the one without a joined value.
    fn matching(&self, mode: usize, word: &str) -> Option<usize> {
        let accepts = |&index: &usize| {
            let row = &self.rows[index];
            let Some((head, tail)) = word.split_at_checked(row.name.len()) else { return false };
            let is_name = head == row.name || self.any_case && head.eq_ignore_ascii_case(&row.name);
            let takes_tail =
                !tail.starts_with('=') || head.ends_with('=') || self.is_literal(index);
            is_name
                && (!self.absent || row.modes.contains(&mode))
                && if row.is_joined() { takes_tail } else { tail.is_empty() }
        };
        let rank = |&index: &usize| (self.rows[index].name.len(), !self.rows[index].is_joined());
        (0..self.rows.len()).filter(accepts).max_by_key(rank)
    }

    /// `None` if the words are refused.
    fn read(&self, mode: usize, words: &[String]) -> Option<Vec<Read>> {
        let (mut read, mut words) = (Vec::new(), words.to_vec());
        let whole = |id: &str, word: String| (id.to_owned(), None, vec![word]);
        while !words.is_empty() {
            let mut word = words.remove(0);
            if self.end_of_options && word == "--" {
                read.extend(words.drain(..).map(|word| whole("input", word)));
                break;
            }
            let may_split = self.clusters && word.len() > 2 && &word[2..3] != "=";
            let is_flag =
                |head| self.matching(mode, head).is_some_and(|it| self.rows[it].shape.is_empty());
            if may_split && self.matching(mode, &word).is_none() && is_flag(&word[..2]) {
                words.insert(0, format!("{}{}", &word[..1], &word[2..]));
                word.truncate(2);
            }
            match self.matching(mode, &word) {
                Some(index) => read.push(self.option(mode, index, &word, &mut words)?),
                None if word.is_empty() && self.drop_empty => {}
                None if word.starts_with('-') && word != "-" => read.push(whole("unknown", word)),
                None => read.push(whole("input", word)),
            }
        }
        Some(read)
    }

    fn option(
        &self,
        mode: usize,
        index: usize,
        word: &str,
        rest: &mut Vec<String>,
    ) -> Option<Read> {
        let (row, target) = (&self.rows[index], self.target(index));
        let (tail, takes_all) = (&word[row.name.len()..], row.shape.ends_with(" <v>..."));
        let mut values: Vec<String> = match row.shape {
            "" => texts(row.alias.iter().flat_map(|alias| &alias.1)),
            "<v>,..." => {
                texts(tail.split(',').filter(|it| self.rows[target].keep_empty || !it.is_empty()))
            }
            _ => texts(Some(tail).filter(|_| row.is_joined() && !(takes_all && tail.is_empty()))),
        };
        let wanted = if takes_all { rest.len() } else { row.shape.matches(" <").count() };
        rest.get(..wanted)?;
        values.extend(rest.drain(..wanted));
        let lacks_value = values.is_empty() || values.iter().any(String::is_empty);
        let may_lack = row.shape.is_empty() || takes_all || self.is_literal(index);
        let alias = row.alias.as_ref().map(|_| format!("o{index}"));
        (row.modes.contains(&mode) && (may_lack || !lacks_value))
            .then(|| (format!("o{target}"), alias, values))
    }

    fn word(&self, dice: &mut Dice) -> String {
        let value = dice.pick(&["", "", "x", "=x", "a", "b", "ab", "a,,b,", "-", "--"]);
        match dice.pick(&self.rows).name {
            _ if dice.one_in(5) => value.to_owned(),
            name if dice.one_in(6) => name.to_uppercase() + value,
            name => name + value,
        }
    }
}

fn described(options: &Loaded<'_>) -> Vec<Read> {
    let describe = |argument: optdef::Argument<'_, optdef::table::Descriptor>| {
        let alias = argument.alias().map(|alias| alias.id().to_owned());
        (argument.id().id().to_owned(), alias, texts(argument.values()))
    };
    options.arguments().map(describe).collect()
}

/// Calls `check` with each table, its text, a mode and some words.
fn each_case(mut check: impl FnMut(&Spec, Table, &str, usize, Vec<String>)) {
    let mut dice = Dice::new();
    for _ in 0..300 {
        let spec = Spec::random(&mut dice);
        let text = spec.text();
        let table = load(&text);
        for _ in 0..30 {
            let mut words = dice.some(5, |dice| spec.word(dice));
            // A run of one name is what the shortcuts are for.
            if dice.one_in(3) {
                let name = dice.pick(&spec.rows).name;
                let repeat = |dice: &mut Dice| name.clone() + dice.pick(&["", "x", "b", "=", "Bx"]);
                words.splice(..0, dice.some(4, repeat));
            }
            check(&spec, table, &text, dice.below(2), words);
        }
    }
}

#[test]
fn words_are_matched_as_a_search_through_every_row_would_match_them() {
    let mut accepted = 0;
    each_case(|spec, table, text, mode, words| {
        let (parser, wanted) = (in_mode(table, mode), spec.read(mode, &words));
        let read = parser.parse_args(&words).ok().map(|options| described(&options));
        assert_eq!(read, wanted, "{words:?} in mode {mode} of\n{text}");
        accepted += usize::from(read.is_some());

        // An OpenCL string has a scanner of its own, with the shortcut for runs.
        if !words.iter().any(String::is_empty) {
            let options = parser.quoting(Quoting::OpenCl).parse_owned(words.join(" "));
            assert_eq!(
                options.ok().map(|it| described(&it)),
                wanted,
                "{words:?} in {mode} of\n{text}"
            );
        }
    });
    assert!(accepted > 3000, "{accepted}");
}

#[test]
fn rendered_and_edited_arguments_are_read_back_as_they_were() {
    let (mut rendered_count, mut edited_count) = (0, 0);
    each_case(|_, table, text, mode, words| {
        let parser = in_mode(table, mode);
        let Ok(options) = parser.parse_args(&words) else { return };
        let context = format!("{words:?} in mode {mode} of\n{text}");
        let rendered = options.to_args().expect(&context);
        assert!(
            parser.parse_args(&rendered).is_ok_and(|it| it == options),
            "{rendered:?}: {context}"
        );
        rendered_count += 1;

        let Some(first) = options.arguments().next() else { return };
        let shorter = options.edit().remove([first]).finish().expect(&context);
        assert_eq!(described(&shorter), described(&options)[1..], "{context}");
        edited_count += 1;
    });
    assert!(rendered_count > 3000 && edited_count > 2000, "{rendered_count} and {edited_count}");
}
