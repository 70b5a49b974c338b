//! The names that a table's names get in C and C++.

use std::collections::HashSet;
use std::sync::LazyLock;

/// The keywords of C up to C23 and of C++ up to C++26, with those that compilers add.
const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char char8_t char16_t char32_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue contract_assert decltype default delete do \
    double dynamic_cast else enum explicit export extern false float for friend goto if inline int \
    long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected \
    public register reinterpret_cast requires restrict return short signed sizeof static \
    static_assert static_cast struct switch template this thread_local throw true try typedef \
    typeid typename typeof typeof_unqual union unsigned using virtual void volatile wchar_t while \
    xor xor_eq";

/// Macros of compilers and of the C library's standard headers, which would replace a name.
const MACROS: &str = "EOF I NULL alloca assert assert_perror complex errno i386 imaginary linux \
    math_errhandling mips noreturn offsetof powerpc setjmp sparc stderr stdin stdout sun unix \
    unreachable va_arg va_copy va_end va_start";

/// Macros of POSIX and Windows that look like the name of an option. No list of them is complete, so
/// generated files also [hide](super::text::hiding_macros) whatever macro has one of their names.
/// These get another name, so that a program that includes those headers can write it.
const SYSTEM_MACROS: &str = "B0 B50 B75 B110 B134 B150 B200 B300 B600 B1200 B1800 B2400 B4800 B9600 \
    cdecl d_fileno far h_addr h_errno interface near pascal s6_addr sa_handler sa_sigaction \
    sched_priority si_addr si_band si_fd si_int si_overrun si_pid si_ptr si_status si_stime \
    si_syscall si_timerid si_uid si_utime si_value sigev_notify_attributes sigev_notify_function \
    st_atime st_ctime st_mtime";

/// The types of fields. In C++ a member cannot share its name with a type that the struct uses.
const TYPES: &str = "int32_t int64_t optdef_strings size_t uint32_t uint64_t";

/// Whether a variable, a function or a constant cannot have this name.
fn is_reserved(name: &str) -> bool {
    static RESERVED: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        [KEYWORDS, MACROS, SYSTEM_MACROS, TYPES]
            .into_iter()
            .flat_map(str::split_whitespace)
            .collect()
    });
    RESERVED.contains(name)
}

/// The names in one scope. Any table can be generated, so a clash is settled, never refused.
#[derive(Default)]
pub(crate) struct Namespace(HashSet<String>);

impl Namespace {
    /// A scope in which the generated code uses these names itself.
    pub fn reserving(names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self(names.into_iter().map(Into::into).collect())
    }

    pub fn reserve(&mut self, names: impl IntoIterator<Item: Into<String>>) {
        self.0.extend(names.into_iter().map(Into::into));
    }

    /// `wanted`, or else the first free one of `wanted_`, `wanted_2`, `wanted_3` and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        let others = (2..).map(|count| format!("{wanted}_{count}"));
        let mut candidates = [wanted.to_owned(), format!("{wanted}_")].into_iter().chain(others);
        let name = candidates.find(|name| !is_reserved(name) && !self.0.contains(name));
        self.0.extend(name.clone());
        name.unwrap_or_default()
    }

    /// A name for each of `wanted`. Those that are free keep theirs, wherever they stand.
    pub fn claim_all(&mut self, wanted: &[String]) -> Vec<String> {
        let is_kept = |name: &String| !is_reserved(name) && self.0.insert(name.clone());
        let are_kept: Vec<_> = wanted.iter().map(is_kept).collect();
        let name = |(name, is_kept): (&String, bool)| {
            if is_kept { name.clone() } else { self.claim(name) }
        };
        wanted.iter().zip(are_kept).map(name).collect()
    }
}

/// What all of a table's names start with: `my-tool` gives `my_tool`. It has to start with a
/// letter, and not as the library's own names do.
pub(super) fn prefix(table_name: &str) -> String {
    let name = table_name.replace('-', "_");
    let is_usable = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !name.split('_').next().is_some_and(|word| word.eq_ignore_ascii_case("optdef"));
    if is_usable { name } else { format!("table_{name}") }
}

/// The name that a field wants. A `c_name` may start with a digit, or as the compiler's own names
/// do, since clr only ever pastes it to a prefix.
pub(super) fn member(c_name: &str) -> String {
    match c_name.as_bytes() {
        [b'0'..=b'9', ..] | [b'_', b'_' | b'A'..=b'Z', ..] => format!("option_{c_name}"),
        _ => c_name.to_owned(),
    }
}
