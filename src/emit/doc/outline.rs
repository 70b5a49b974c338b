//! A document before it has a format. Its text is raw: each format escapes it.

pub(super) struct Outline {
    pub name: &'static str,
    pub about: &'static str,
    /// The ways to call the program.
    pub usage: Vec<String>,
    /// What holds for all options.
    pub notes: Text,
    pub sections: Vec<Section>,
}

#[derive(Default)]
pub(super) struct Section {
    pub title: &'static str,
    pub text: Text,
    /// What is described at length.
    pub entries: Vec<Definition>,
    /// What gets one line for each item.
    pub lists: Vec<List>,
}

/// An option, a setting, a value or anything else that has a name and a description.
#[derive(Default)]
pub(super) struct Definition {
    pub term: Text,
    pub help: Text,
    /// A sentence each, as in "Default: 3."
    pub facts: Vec<Text>,
    /// The values of its enum, if any of them has help.
    pub values: Vec<Item>,
}

pub(super) struct List {
    /// What holds for every item.
    pub lead: Text,
    /// What the items are.
    pub kind: &'static str,
    pub items: Vec<Item>,
}

pub(super) struct Item {
    pub term: Text,
    pub text: Text,
}

impl Definition {
    /// The whole description as one paragraph.
    pub fn into_item(self) -> Item {
        let values = self.values.into_iter().map(|value| match value.text.is_empty() {
            true => value.term.mark("."),
            false => value.term.mark(":").then(value.text).sentence(),
        });
        let text = values.chain(self.facts).fold(self.help.sentence(), Text::then);
        Item { term: self.term, text }
    }
}

/// Running text, in which some parts are what a user would type.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Text(Vec<Phrase>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Phrase {
    Prose(String),
    Code(String),
    /// Punctuation, which follows without a space.
    Mark(&'static str),
    /// The number of a named value. It follows in brackets, on the same line.
    Number(String),
}

pub(super) fn prose(words: impl Into<String>) -> Text {
    Text::default().prose(words)
}

pub(super) fn code(code: impl ToString) -> Text {
    Text::default().code(code)
}

// These methods have many callers, and `inline(never)` keeps one copy of each. Their size matters,
// since the help is linked into every program that asks for a log.
impl Text {
    #[inline(never)]
    pub fn prose(mut self, words: impl Into<String>) -> Self {
        self.0
            .extend(Some(words.into()).filter(|words| !words.trim().is_empty()).map(Phrase::Prose));
        self
    }

    #[inline(never)]
    pub fn code(mut self, code: impl ToString) -> Self {
        self.0.push(Phrase::Code(code.to_string()));
        self
    }

    #[inline(never)]
    pub fn mark(mut self, mark: &'static str) -> Self {
        self.0.push(Phrase::Mark(mark));
        self
    }

    pub fn number(mut self, number: Option<String>) -> Self {
        self.0.extend(number.map(Phrase::Number));
        self
    }

    #[inline(never)]
    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// Ends the text with a full stop, unless the table's author has.
    #[inline(never)]
    pub fn sentence(self) -> Self {
        match self.0.last() {
            Some(Phrase::Prose(words)) if words.ends_with(['.', '!', '?']) => self,
            Some(Phrase::Mark(".")) => self,
            Some(_) => self.mark("."),
            None => self,
        }
    }

    /// The `parts` with `mark` between them.
    pub fn join(parts: impl IntoIterator<Item = Self>, mark: &'static str) -> Self {
        Self::join_all(&mut parts.into_iter(), mark)
    }

    #[inline(never)]
    fn join_all(parts: &mut dyn Iterator<Item = Self>, mark: &'static str) -> Self {
        parts.reduce(|all, part| all.mark(mark).then(part)).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The pieces that a line may end between, escaped for a format. Code is one piece.
    pub fn words(
        &self,
        escape_prose: impl Fn(&str) -> String,
        escape_code: impl Fn(&str) -> String,
    ) -> Vec<String> {
        let mut words = Vec::<String>::new();
        for span in &self.0 {
            match (span, words.last_mut()) {
                (Phrase::Prose(prose), _) => {
                    words.extend(escape_prose(prose).split_whitespace().map(str::to_owned));
                }
                (Phrase::Code(code), _) => words.push(escape_code(code)),
                (Phrase::Mark(mark), Some(word)) => word.push_str(mark),
                (Phrase::Number(number), Some(word)) => {
                    word.extend([" (", &escape_prose(number), ")"])
                }
                (Phrase::Mark(_) | Phrase::Number(_), None) => {}
            }
        }
        words
    }
}
