// The classes of a generated C++ header, as templates over its table. optdef.h documents each call.
//
//     const auto options = toy_options::Options::parse("-j4 a.c");
//     if (!options.ok()) std::cerr << options.log();
//     std::uint32_t jobs = options.variables().jobs();
//
// Ids, modes, sinks and stages are types of the table, so they cannot be unknown. The only failure
// left is a refused parse, and then each answer is false, zero or empty.
//
// Users store generated headers. So whatever those refer to must stay, in namespace detail too, and
// nothing here may require a new member of Table.

#ifndef OPTDEF_TABLE_HPP
#define OPTDEF_TABLE_HPP

#include <iterator>
#include <optional>

#include "optdef.hpp"
#include "optdef_arguments.hpp"
#include "optdef_settings.hpp"

// The bit operators of a generated mask, and any(), which says whether it has a bit set.
#define OPTDEF_MASK_OPERATORS(Mask)                                                       \
    constexpr Mask operator|(Mask a, Mask b) {                                            \
        return static_cast<Mask>(::optdef::detail::bits(a) | ::optdef::detail::bits(b));  \
    }                                                                                     \
    constexpr Mask operator&(Mask a, Mask b) {                                            \
        return static_cast<Mask>(::optdef::detail::bits(a) & ::optdef::detail::bits(b));  \
    }                                                                                     \
    constexpr Mask operator~(Mask a) { return static_cast<Mask>(~::optdef::detail::bits(a)); } \
    constexpr bool any(Mask a) { return ::optdef::detail::bits(a) != 0; }

namespace optdef {

// A view of a variable that is a list. Its items are kept as Stored, and read as T.
template <class T, class Stored>
class List {
public:
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = T;

        explicit iterator(const Stored *item = nullptr) : item_(item) {}

        T operator*() const { return static_cast<T>(*item_); }
        iterator &operator++() { return *this = iterator(item_ + 1); }
        iterator operator++(int) { return std::exchange(*this, iterator(item_ + 1)); }
        bool operator==(const iterator &other) const { return item_ == other.item_; }
        bool operator!=(const iterator &other) const { return item_ != other.item_; }

    private:
        const Stored *item_;
    };

    List(const Stored *items, std::size_t size) : items_(items), size_(size) {}

    const Stored *data() const { return items_; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    iterator begin() const { return iterator(items_); }
    iterator end() const { return iterator(items_ + size_); }
    T operator[](std::size_t at) const { return static_cast<T>(items_[at]); }

private:
    const Stored *items_;
    std::size_t size_;
};

namespace detail {

template <class Enum>
constexpr std::underlying_type_t<Enum> bits(Enum value) {
    return static_cast<std::underlying_type_t<Enum>>(value);
}

template <class Key>
constexpr std::uint32_t number(Key key) {
    return static_cast<std::uint32_t>(key);
}

inline std::string_view view(const char *text) { return text ? text : ""; }

template <class T>
std::optional<T> when(bool is_present, T value) {
    return is_present ? std::optional<T>(value) : std::nullopt;
}

// The struct that a generated Variables reads. That of refused options is all zeros.
template <class Fields>
class Struct {
protected:
    explicit Struct(const Fields *fields) : _fields(fields ? fields : zeros()) {}

    // The generator gives no accessor this name.
    const Fields *_fields;

private:
    static const Fields *zeros() {
        static const Fields none{};
        return &none;
    }
};

}  // namespace detail

// The result of a parse with one table.
template <class Table>
class TableOptions {
public:
    using Id = typename Table::Id;

    TableOptions() = default;
    explicit TableOptions(optdef_options *owned) : options_(owned) {}

    [[nodiscard]] static TableOptions parse(Text text, std::uint32_t flags = 0) {
        return TableOptions(optdef_table_parse(Table::get(), text.c_str(), flags));
    }
    [[nodiscard]] static TableOptions parse_args(const char *const *args, std::size_t count,
                                                 std::uint32_t flags = 0) {
        return TableOptions(optdef_table_parse_args(Table::get(), args, count, flags));
    }
    [[nodiscard]] static TableOptions parse_args(const std::vector<std::string> &args,
                                                 std::uint32_t flags = 0) {
        return parse_args(detail::pointers(args).data(), args.size(), flags);
    }
    // The arguments of main, whose first is the program's name.
    [[nodiscard]] static TableOptions parse_main(int argc, const char *const *argv,
                                                 std::uint32_t flags = 0) {
        return parse_args(argv + 1, argc > 0 ? static_cast<std::size_t>(argc - 1) : 0, flags);
    }

    static std::string help(std::size_t columns = 80,
                            std::uint32_t audience = OPTDEF_AUDIENCE_PUBLIC) {
        return detail::call_for_text(optdef_help, Table::get(), audience, columns).value();
    }
    static Descriptor describe(Id id) {
        return Descriptor(detail::call<const optdef_descriptor *>(
                              optdef_table_describe, Table::get(), detail::number(id))
                              .value());
    }

    const optdef_options *get() const { return options_.get(); }
    // The same options, with the methods that take plain numbers: those for dumps, for example.
    const Options &untyped() const { return options_; }

    bool ok() const { return options_.ok(); }
    std::string_view log() const { return options_.log(); }
    Diagnostics diagnostics() const { return options_.diagnostics(); }

    // They are a view, so they cannot be taken from options that are about to end.
    auto variables() const & { return Table::variables(get()); }
    void variables() const && = delete;

    bool is_seen(Id id) const { return options_.is_seen(detail::number(id)).value(); }
    bool is_written(Id id) const { return options_.is_written(detail::number(id)).value(); }

    // The queries. Each takes any number of the table's ids, families and tags. last, last_value,
    // values and flag claim all the arguments that they are asked about.
    auto arguments() const { return Range(cursor(optdef_next_argument)); }
    auto unclaimed() const { return Range(cursor(optdef_next_unclaimed)); }
    template <class... Keys>
    auto all(Keys... wanted) const {
        return Range(cursor_over(wanted...));
    }
    template <class... Keys>
    std::optional<Argument<Table>> last(Keys... wanted) const {
        const auto keys = detail::keys<Table>(wanted...);
        optdef_argument argument;
        const optdef_status status = optdef_last(get(), keys.data(), keys.size(), &argument);
        if (status != OPTDEF_OK) return std::nullopt;
        return Argument<Table>(get(), argument);
    }
    template <class... Keys>
    std::optional<std::string_view> last_value(Keys... wanted) const {
        const auto argument = last(wanted...);
        if (!argument || argument->get().value_count == 0) return std::nullopt;
        return argument->value();
    }
    template <class... Keys>
    auto values(Keys... wanted) const {
        last(wanted...);
        return Range(detail::AllValuesCursor(cursor_over(wanted...)));
    }
    // Whether on came later than off, or else the default if neither was written.
    template <class On, class Off>
    bool flag(On on, Off off, bool default_value) const {
        const auto keys = detail::keys<Table>(on, off);
        return detail::call<bool>(optdef_flag, get(), keys[0], keys[1]).value_or(default_value);
    }

    std::string_view raw() const { return options_.raw().value(); }
    Result<std::string_view> effective_string(std::uint32_t quoting = 0) const {
        return options_.effective_string(quoting);
    }
    Args effective_args() const { return options_.effective_args().value(); }
    Args sink_args(typename Table::Sink sink) const {
        return options_.sink_args(detail::number(sink)).value();
    }
    Result<CacheKey> cache_key(typename Table::Stage stage) const {
        return options_.cache_key(detail::number(stage));
    }

    // Refused options are equal to none.
    bool operator==(const TableOptions &other) const {
        return options_.equal(other.options_).value();
    }
    bool operator!=(const TableOptions &other) const { return !(*this == other); }
    [[nodiscard]] optdef_status merge(const TableOptions &other) {
        return options_.merge(other.options_);
    }

private:
    template <class Step>
    detail::ArgumentCursor<Table, Step> cursor(Step step) const {
        return {get(), step};
    }
    template <class... Keys>
    auto cursor_over(Keys... wanted) const {
        return cursor(detail::NextOf<sizeof...(Keys)>{detail::keys<Table>(wanted...)});
    }

    Options options_;
};

// How to parse with one table. If a step of its set-up fails, status() says why, and it refuses
// every input.
template <class Table>
class Parser {
public:
    explicit Parser(std::uint32_t flags = 0)
        : Parser(detail::call<optdef_parser *>(optdef_parser_new, Table::get(), flags)) {}

    Parser &mode(typename Table::Mode mode) {
        return set(optdef_parser_set_mode, detail::number(mode));
    }
    Parser &quoting(std::uint32_t quoting) { return set(optdef_parser_set_quoting, quoting); }
    Parser &profile(Text profile) { return set(optdef_parser_set_profile, profile.c_str()); }
    Parser &source_name(Text name) { return set(optdef_parser_set_source_name, name.c_str()); }
    Parser &environment(const Settings<Table> &settings) {
        return set(optdef_parser_set_environment, settings.handle());
    }

    optdef_status status() const { return status_; }
    const optdef_parser *get() const { return handle_.get(); }

    [[nodiscard]] TableOptions<Table> parse(Text text) const {
        return TableOptions<Table>(optdef_parser_parse(get(), text.c_str()));
    }
    [[nodiscard]] TableOptions<Table> parse_args(const char *const *args, std::size_t count) const {
        return TableOptions<Table>(optdef_parser_parse_args(get(), args, count));
    }
    [[nodiscard]] TableOptions<Table> parse_args(const std::vector<std::string> &args) const {
        return parse_args(detail::pointers(args).data(), args.size());
    }

private:
    explicit Parser(const Result<optdef_parser *> &made)
        : status_(made.status()), handle_(made.value()) {}

    template <class Setter, class Value>
    Parser &set(Setter setter, Value value) {
        if (status_ == OPTDEF_OK) status_ = setter(handle_.get(), value);
        if (status_ != OPTDEF_OK) handle_.reset();
        return *this;
    }

    optdef_status status_;
    std::unique_ptr<optdef_parser, detail::Free> handle_;
};

}  // namespace optdef

#endif  // OPTDEF_TABLE_HPP
