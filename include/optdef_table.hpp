// optdef for C++17: the classes of any table, as templates over it. A method has the name of its C
// function without optdef_, and optdef_table.h documents that.
//
//     const auto options = toy_options::Options::parse_main(argc, argv);
//     std::uint32_t jobs = options.variables().jobs();
//
// No call makes up a value. One that may have no answer returns a Result or a std::optional, and to
// read an answer that is not there fails loudly: it throws optdef::Error, or without exceptions prints
// the message and aborts.
//
// What a method returns lives as long as the options, unless it is a std::string or a std::vector.
//
// Users store generated headers. So whatever those refer to must stay, in namespace detail too, and a
// new member of Table may be needed only by a new method.

#ifndef OPTDEF_TABLE_HPP
#define OPTDEF_TABLE_HPP

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "optdef_table.h"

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

// ---- Errors, results and ranges -----------------------------------------------------------------

// What a loud failure throws.
class Error : public std::runtime_error {
public:
    Error(optdef_status status, const std::string &message)
        : std::runtime_error(message), status_(status) {}

    optdef_status status() const { return status_; }

private:
    optdef_status status_;
};

namespace detail {

// Fails loudly. The message has `why`, and then the words for the status.
[[noreturn]] inline void fail(optdef_status status, const std::string &why) {
    const std::string message = "optdef: " + why + ": " + optdef_status_message(status);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(status, message);
#else
    std::fputs((message + '\n').c_str(), stderr);
    std::abort();
#endif
}

inline void require(optdef_status status, const char *why) {
    if (status != OPTDEF_OK) fail(status, why);
}

}  // namespace detail

// A value, or the status that says why there is none. It does not convert to bool, since for a
// Result<bool> that could mean either of two things.
template <class T>
class [[nodiscard]] Result {
public:
    Result(optdef_status status, T value) : Result(status, std::move(value), status == OPTDEF_OK) {}
    // A bad setting has both: the table's default as its value, and an error as its status.
    Result(optdef_status status, T value, bool has_value)
        : status_(status), has_value_(has_value), value_(std::move(value)) {}

    optdef_status status() const { return status_; }
    bool has_value() const { return has_value_; }
    T value_or(T other) const { return has_value() ? value_ : std::move(other); }

    // Without a value, all of these fail loudly.
    const T &value() const & {
        if (!has_value_) detail::fail(status_, "a result without a value was read");
        return value_;
    }
    T value() && {
        static_cast<void>(std::as_const(*this).value());
        return std::move(value_);
    }
    const T *operator->() const { return &value(); }
    auto begin() const { return value().begin(); }
    auto end() const { return value().end(); }

private:
    optdef_status status_;
    bool has_value_;
    T value_;
};

// A string argument. It has to be terminated, which is why a std::string_view will not do.
class Text {
public:
    Text(const char *text) : text_(text) {}
    Text(const std::string &text) : text_(text.c_str()) {}

    const char *c_str() const { return text_; }

private:
    const char *text_;
};

// A view of an array that the library owns.
template <class T>
class View {
public:
    View() = default;
    View(const T *data, std::size_t size) : data_(data), size_(size) {}

    const T *data() const { return data_; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const T *begin() const { return data_; }
    const T *end() const { return data_ + size_; }
    const T &operator[](std::size_t at) const { return data_[at]; }

private:
    const T *data_ = nullptr;
    std::size_t size_ = 0;
};

// Terminated strings. A null pointer follows the last.
using Args = View<const char *>;

using Diagnostics = View<const optdef_diagnostic *>;

using CacheKey = std::array<std::uint8_t, OPTDEF_CACHE_KEY_SIZE>;

// A view of an array whose items are kept as Stored, and read as T.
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

// The items of a Cursor, for a range-based for. A cursor has get(), and next(), which is false at
// the end.
template <class Cursor>
class Range {
public:
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = decltype(std::declval<const Cursor &>().get());
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = value_type;

        iterator() = default;
        explicit iterator(const Cursor &start) : cursor_(start) { ++*this; }

        value_type operator*() const { return cursor_->get(); }
        iterator &operator++() {
            if (!cursor_->next()) cursor_.reset();
            return *this;
        }
        iterator operator++(int) {
            iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const iterator &other) const { return !cursor_ == !other.cursor_; }
        bool operator!=(const iterator &other) const { return !(*this == other); }

    private:
        std::optional<Cursor> cursor_;
    };

    explicit Range(Cursor start) : start_(std::move(start)) {}

    iterator begin() const { return iterator(start_); }
    iterator end() const { return iterator(); }
    bool empty() const { return begin() == end(); }

private:
    Cursor start_;
};

namespace detail {

struct Free {
    void operator()(optdef_options *options) const { optdef_free(options); }
    void operator()(optdef_build *build) const { optdef_build_free(build); }
    void operator()(const optdef_descriptor *option) const { optdef_descriptor_free(option); }
    void operator()(optdef_parser *parser) const { optdef_parser_free(parser); }
    void operator()(optdef_trace *trace) const { optdef_trace_free(trace); }
    void operator()(optdef_settings *settings) const { optdef_settings_free(settings); }
    void operator()(optdef_guard *guard) const { optdef_guard_free(guard); }
    void operator()(const char *text) const { optdef_text_free(text); }
};

// Calls a function whose last parameter takes its result.
template <class T, class Function, class... Arguments>
Result<T> call(Function function, Arguments... arguments) {
    T value{};
    const optdef_status status = function(arguments..., &value);
    return {status, value};
}

// Likewise for an array and its length.
template <class T, class Function, class... Arguments>
Result<View<T>> call_for_view(Function function, Arguments... arguments) {
    const T *data = nullptr;
    std::size_t size = 0;
    const optdef_status status = function(arguments..., &data, &size);
    return {status, {data, size}};
}

// Likewise for a string that the library gives away.
template <class Function, class... Arguments>
Result<std::string> call_for_text(Function function, Arguments... arguments) {
    const auto text = call<const char *>(function, arguments...);
    const std::unique_ptr<const char, Free> owner(text.value_or(nullptr));
    return {text.status(), text.value_or("")};
}

inline std::vector<const char *> pointers(const std::vector<std::string> &texts) {
    std::vector<const char *> all;
    all.reserve(texts.size());
    for (const std::string &text : texts) all.push_back(text.c_str());
    return all;
}

inline Result<std::string_view> viewed(const Result<const char *> &text) {
    return {text.status(), text.value_or("")};
}

template <class Enum>
constexpr std::underlying_type_t<Enum> bits(Enum value) {
    return static_cast<std::underlying_type_t<Enum>>(value);
}

template <class Key>
constexpr std::uint32_t number(Key key) {
    return static_cast<std::uint32_t>(key);
}

inline std::string_view view(const char *text) { return text ? text : ""; }
inline std::string_view view(optdef_span span) { return {span.data, span.size}; }

template <class T>
std::optional<T> when(bool is_present, T value) {
    return is_present ? std::optional<T>(value) : std::nullopt;
}

// The numbers of some ids, families and tags of the table. Anything else does not compile.
template <class Table, class... Keys>
constexpr std::array<optdef_key, sizeof...(Keys)> keys(Keys... wanted) {
    static_assert(((std::is_same_v<Keys, typename Table::Id> ||
                    std::is_same_v<Keys, typename Table::Family> ||
                    std::is_same_v<Keys, typename Table::Tag>) && ...),
                  "a query takes the ids, families and tags of its own table");
    return {static_cast<optdef_key>(wanted)...};
}

// Walks the values of one argument. Only one with very many values needs memory from the heap.
class ValueCursor {
public:
    ValueCursor() = default;
    ValueCursor(const optdef_options *options, const optdef_argument &argument)
        : count_(argument.value_count) {
        if (count_ > few_.size()) many_.resize(count_);
        optdef_argument_values(options, &argument, many_.empty() ? few_.data() : many_.data(),
                               count_);
    }

    bool next() { return passed_ < count_ && ++passed_; }
    std::string_view get() const {
        return view(many_.empty() ? few_[passed_ - 1] : many_[passed_ - 1]);
    }

private:
    std::size_t count_ = 0;
    std::size_t passed_ = 0;
    std::array<optdef_span, 32> few_{};
    std::vector<optdef_span> many_;
};

}  // namespace detail

using Descriptor = std::unique_ptr<const optdef_descriptor, detail::Free>;

// One build for one device.
class Build {
public:
    explicit Build(Text target = "", std::uint32_t number = 0, std::uint32_t flags = 0)
        : handle_(detail::call<optdef_build *>(optdef_build_new, target.c_str(), number, flags)
                      .value()) {}

    optdef_status set_number(std::uint32_t number) {
        return optdef_build_set_number(handle_.get(), number);
    }
    optdef_status set_kernel(Text kernel) {
        return optdef_build_set_kernel(handle_.get(), kernel.c_str());
    }

    const optdef_build *get() const { return handle_.get(); }
    optdef_build *get() { return handle_.get(); }

private:
    std::unique_ptr<optdef_build, detail::Free> handle_;
};

// ---- Settings -----------------------------------------------------------------------------------

//     const auto settings = toy_options::Settings::from_env();
//     const auto guard = settings.scoped(toy_options::setting::ToyThreads, 8);
//     std::uint32_t threads = settings.get(toy_options::setting::ToyThreads).value();

// The key of a setting of type T in a table.
template <class Table, class T>
struct Setting {
    using Type = T;
    const char *name;
    // Its position in the table. Sources of format 1 give none, and are read by name.
    std::size_t position = SIZE_MAX;
};

// Holds an override in place while it lives.
class [[nodiscard]] Guard {
public:
    explicit Guard(optdef_guard *handle) : handle_(handle) {}

private:
    std::unique_ptr<optdef_guard, detail::Free> handle_;
};

namespace detail {

// Whether T is a generated mask, which has the bit operators, and not a generated enum.
template <class T, class = void>
inline constexpr bool is_mask = false;
template <class T>
inline constexpr bool is_mask<T, std::void_t<decltype(T{} | T{})>> = std::is_enum_v<T>;

// The value as a user would write it.
template <class T>
std::string written(const T &value) {
    if constexpr (std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_same_v<T, unsigned char>) {
        const auto byte = [](int bits) { return static_cast<char>(bits); };
        if (value < 0x80) return {byte(value)};
        return {byte(0xc0 | value >> 6), byte(0x80 | (value & 0x3f))};  // UTF-8
    } else if constexpr (is_mask<T>) {
        return std::to_string(static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_enum_v<T>) {
        // A number that is none of the enum's values gets a text that is refused.
        const std::string name = to_string(value);
        return name.empty() ? '(' + std::to_string(bits(value)) + ')' : name;
    } else {
        return std::to_string(value);
    }
}

}  // namespace detail

// The settings of one table. Every method is const, since threads may share them.
template <class Table>
class Settings {
public:
    template <class T>
    using Key = Setting<Table, T>;

    [[nodiscard]] static Settings from_env() {
        return Settings(detail::call<optdef_settings *>(optdef_settings_from_env, Table::get()));
    }
    // Each is NAME=value.
    [[nodiscard]] static Settings from_vars(const std::vector<std::string> &variables) {
        const std::vector<const char *> pointers = detail::pointers(variables);
        return Settings(detail::call<optdef_settings *>(optdef_settings_from_vars, Table::get(),
                                                        pointers.data(), pointers.size()));
    }

    const optdef_settings *handle() const { return handle_.get(); }
    std::string_view log() const { return optdef_settings_log(handle()); }
    Args names() const {
        return detail::call_for_view<const char *>(optdef_settings_names, handle()).value();
    }

    // The value, or the default while it is unset. A bad variable reads as the default too, and
    // then the status is OPTDEF_ERROR_BAD_VALUE and log() says why.
    template <class T>
    Result<T> get(Key<T> key) const {
        optdef_setting_value read{};
        const optdef_status status = optdef_settings_read(handle(), position(key), &read);
        return {status, take<T>(read), read.has_value};
    }
    // Like get, but it has no value while the variable is unset or bad.
    template <class T>
    Result<T> get_if_set(Key<T> key) const {
        optdef_setting_value read{};
        const optdef_status status = optdef_settings_read(handle(), position(key), &read);
        const bool is_unset = status == OPTDEF_OK && read.origin == OPTDEF_ORIGIN_DEFAULT;
        return {is_unset ? OPTDEF_ABSENT : status, take<T>(read)};
    }
    template <class T>
    [[nodiscard]] optdef_status set(Key<T> key, const typename Key<T>::Type &value) const {
        return update(key.name, detail::written(value));
    }
    // An override that is refused fails loudly, here and in the other calls that give a guard.
    template <class T>
    Guard scoped(Key<T> key, const typename Key<T>::Type &value) const {
        return scoped_update(key.name, detail::written(value));
    }

    // The rest take the name of a variable, which is also a key's name.
    Result<std::string> get_text(Text name) const {
        return detail::call_for_text(optdef_settings_get_text, handle(), name.c_str());
    }
    Result<std::uint32_t> origin(Text name) const {
        return detail::call<std::uint32_t>(optdef_settings_origin, handle(), name.c_str());
    }
    // Empty if nothing is wrong.
    std::string explain(Text name, Text text = nullptr) const {
        return detail::call_for_text(optdef_settings_explain, handle(), name.c_str(), text.c_str())
            .value_or("");
    }
    [[nodiscard]] optdef_status update(Text name, Text text) const {
        return optdef_settings_update(handle(), name.c_str(), text.c_str());
    }
    [[nodiscard]] optdef_status clear(Text name) const {
        return optdef_settings_clear(handle(), name.c_str());
    }
    [[nodiscard]] optdef_status reset(Text name) const {
        return optdef_settings_reset(handle(), name.c_str());
    }
    void reset_all() const { optdef_settings_reset_all(handle()); }
    Guard scoped_update(Text name, Text text) const {
        optdef_guard *made = nullptr;
        const optdef_status status =
            optdef_settings_scoped_update(handle(), name.c_str(), text.c_str(), &made);
        if (status != OPTDEF_OK) detail::fail(status, explain(name, text) + "no guard was set");
        return Guard(made);
    }
    Guard scoped_clear(Text name) const {
        optdef_guard *made = nullptr;
        const optdef_status status = optdef_settings_scoped_clear(handle(), name.c_str(), &made);
        if (status != OPTDEF_OK) detail::fail(status, explain(name) + "no guard was set");
        return Guard(made);
    }

private:
    explicit Settings(const Result<optdef_settings *> &made) : handle_(made.value()) {}

    template <class T>
    std::size_t position(Key<T> key) const {
        if (key.position != SIZE_MAX) return key.position;
        const Args all = names();
        const auto found = std::find(all.begin(), all.end(), std::string_view(key.name));
        return static_cast<std::size_t>(found - all.begin());
    }

    // The value as a T. It frees the text.
    template <class T>
    static T take(const optdef_setting_value &read) {
        if constexpr (std::is_same_v<T, std::string>) {
            const std::unique_ptr<const char, detail::Free> owner(read.text);
            return std::string(detail::view(read.text));
        } else if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(static_cast<std::underlying_type_t<T>>(read.number));
        } else {
            return static_cast<T>(read.number);
        }
    }

    std::unique_ptr<optdef_settings, detail::Free> handle_;
};

// ---- Arguments, inputs and traces ---------------------------------------------------------------

// One option as it was written.
template <class Table>
class Argument {
public:
    using Id = typename Table::Id;

    Argument(const optdef_options *options, const optdef_argument &argument)
        : options_(options), argument_(argument) {}

    const optdef_argument &get() const { return argument_; }

    Id id() const { return static_cast<Id>(argument_.id); }
    std::optional<Id> alias() const {
        if (argument_.alias == 0) return std::nullopt;
        return static_cast<Id>(argument_.alias);
    }
    template <class... Keys>
    bool is(Keys... wanted) const {
        const auto keys = detail::keys<Table>(wanted...);
        return detail::call<bool>(optdef_argument_is, options_, &argument_, keys.data(),
                                  keys.size())
            .value();
    }
    void claim() const { optdef_argument_claim(options_, &argument_); }

    // These views are not terminated.
    std::string_view name() const { return detail::view(argument_.name); }
    std::string_view value() const { return detail::view(argument_.value); }
    std::string_view text() const { return detail::view(argument_.text); }
    std::string_view source() const { return detail::view(argument_.source); }
    Range<detail::ValueCursor> values() const {
        return Range(detail::ValueCursor(options_, argument_));
    }
    bool is_negated() const { return argument_.is_negated; }

    Args words() const { return strings(OPTDEF_STRINGS_WORDS); }
    Args rendered() const { return strings(OPTDEF_STRINGS_RENDERED); }

private:
    Args strings(std::uint32_t which) const {
        return detail::call_for_view<const char *>(optdef_argument_strings, options_, &argument_,
                                                   which)
            .value();
    }

    const optdef_options *options_;
    optdef_argument argument_;
};

// An input, or a use of an option that has neither a variable nor a sink.
template <class Table, class State>
class Use {
public:
    explicit Use(const optdef_use *use) : use_(use) {}

    typename Table::Id id() const { return static_cast<typename Table::Id>(use_->id); }
    bool is_input() const { return use_->is_input; }
    bool is_negated() const { return use_->is_negated; }
    Args values() const { return {use_->values, use_->value_count}; }

    // An input's file or name. A flag that only marks a place has none.
    std::optional<std::string_view> value() const {
        return detail::when(use_->value_count > 0, detail::view(use_->values[0]));
    }
    // The variables with position = "state", as they are at this input.
    State state() const { return State(use_->state); }

private:
    const optdef_use *use_;
};

// Records the reads through views, so that a test can hold the table to account.
template <class Table>
class Trace {
public:
    using Reads = std::vector<std::pair<typename Table::Stage, typename Table::Id>>;

    Trace() : handle_(detail::call<optdef_trace *>(optdef_trace_new, Table::get()).value()) {}

    const optdef_trace *get() const { return handle_.get(); }
    Reads reads() const { return declared(true); }
    Reads never_read() const { return declared(false); }

private:
    Reads declared(bool happened) const {
        // Another thread may add reads between two calls.
        std::vector<optdef_read> items;
        std::size_t total = 0;
        do {
            items.resize(total);
            total = detail::call<std::size_t>(optdef_trace_reads, get(), happened, items.data(),
                                              items.size())
                        .value();
        } while (total != items.size());
        Reads all;
        for (const optdef_read &read : items) {
            all.emplace_back(static_cast<typename Table::Stage>(read.stage),
                             static_cast<typename Table::Id>(read.id));
        }
        return all;
    }

    std::unique_ptr<optdef_trace, detail::Free> handle_;
};

namespace detail {

// Whether a query has found something. An error fails loudly.
inline bool found(optdef_status status) {
    if (status < 0) fail(status, "a query failed");
    return status == OPTDEF_OK;
}

// Walks the arguments that Step, a function such as optdef_next_argument, finds.
template <class Table, class Step>
class ArgumentCursor {
public:
    ArgumentCursor(const optdef_options *options, Step step) : options_(options), step_(step) {}

    bool next() { return found(step_(options_, &argument_)); }
    Argument<Table> get() const { return {options_, argument_}; }
    ValueCursor values() const { return {options_, argument_}; }

private:
    const optdef_options *options_;
    Step step_;
    optdef_argument argument_{};
};

// The step to the next of N wanted arguments.
template <std::size_t N>
struct NextOf {
    std::array<optdef_key, N> wanted;

    optdef_status operator()(const optdef_options *options, optdef_argument *argument) const {
        return optdef_next_of(options, wanted.data(), N, argument);
    }
};

// Walks the values of all the arguments of an ArgumentCursor.
template <class Arguments>
class AllValuesCursor {
public:
    explicit AllValuesCursor(Arguments arguments) : arguments_(arguments) {}

    bool next() {
        while (!values_.next()) {
            if (!arguments_.next()) return false;
            values_ = arguments_.values();
        }
        return true;
    }
    std::string_view get() const { return values_.get(); }

private:
    Arguments arguments_;
    ValueCursor values_;
};

// The base of a generated Variables.
template <class Fields>
class Struct {
protected:
    explicit Struct(const Fields *fields) : _fields(fields) {
        if (!fields) fail(OPTDEF_ERROR_WRONG_TABLE, "there are no variables to read");
    }

    // The generator gives no accessor this name.
    const Fields *_fields;
};

// The base of the generated variables of a stage or a state, which tell the library of each read.
template <class Fields>
class Reader {
protected:
    Reader(const optdef_options *options, const optdef_table *table) : _source{options, table} {}

    const Fields *_fields(optdef_id id) const {
        const auto fields =
            call<const void *>(optdef_variables_to_read, _source.first, _source.second, id);
        return static_cast<const Fields *>(fields.value());
    }

private:
    std::pair<const optdef_options *, const optdef_table *> _source;
};

// Stands for the variables of a stage or a state that has none.
struct NoVariables {
    explicit NoVariables(const optdef_options *) {}
};

// Stands for the mask of a table without [dumps], so that a dump query does not compile.
enum class NoDumps : std::uint64_t {};

template <class Table, class = void>
struct DumpFlagsOf {
    using Type = std::uint64_t;
};
template <class Table>
struct DumpFlagsOf<Table, std::void_t<typename Table::DumpFlags>> {
    using Type = typename Table::DumpFlags;
};

// What both options and a stage's view answer.
template <class Table>
class Readable {
public:
    using Id = typename Table::Id;
    using DumpFlags = typename DumpFlagsOf<Table>::Type;

    const optdef_options *get() const { return handle_; }

    Result<bool> get_bool(Id id) const { return call<bool>(optdef_get_bool, get(), number(id)); }
    Result<std::int64_t> get_int(Id id) const {
        return call<std::int64_t>(optdef_get_int, get(), number(id));
    }
    Result<std::uint64_t> get_uint(Id id) const {
        return call<std::uint64_t>(optdef_get_uint, get(), number(id));
    }
    Result<std::uint32_t> get_enum(Id id) const {
        return call<std::uint32_t>(optdef_get_enum, get(), number(id));
    }
    Result<std::string_view> get_string(Id id) const {
        return viewed(call<const char *>(optdef_get_string, get(), number(id)));
    }
    Result<std::vector<std::uint64_t>> get_uint_list(Id id) const {
        std::size_t count = 0;
        optdef_get_uint_list(get(), number(id), nullptr, 0, &count);
        std::vector<std::uint64_t> items(count);
        const auto status = optdef_get_uint_list(get(), number(id), items.data(), count, &count);
        return {status, std::move(items)};
    }

    Result<Args> sink_args(typename Table::Sink sink) const {
        return call_for_view<const char *>(optdef_sink_args, get(), number(sink));
    }
    Result<std::string_view> sink_string(typename Table::Sink sink,
                                         std::uint32_t quoting = OPTDEF_QUOTING_GNU) const {
        return viewed(call<const char *>(optdef_sink_string, get(), number(sink), quoting));
    }

    bool is_dump_flag_set(DumpFlags flags) const {
        return optdef_is_dump_flag_set(get(), static_cast<std::uint64_t>(flags));
    }
    bool is_dump_flag_set_for(const Build &build, DumpFlags flags) const {
        return optdef_is_dump_flag_set_for(get(), build.get(), static_cast<std::uint64_t>(flags));
    }
    [[nodiscard]] optdef_status reserve_dumps(Build &build, std::string *reason = nullptr) const {
        const char *text = nullptr;
        const optdef_status status = optdef_reserve_dumps(get(), build.get(), &text);
        const std::unique_ptr<const char, Free> owner(text);
        if (reason && status != OPTDEF_OK) *reason = text ? text : optdef_status_message(status);
        return status;
    }
    Result<std::string> dump_path(const Build &build, Text suffix) const {
        return call_for_text(optdef_dump_path, get(), build.get(), suffix.c_str());
    }

protected:
    template <class State, class Function>
    List<Use<Table, State>, const optdef_use *> list_uses(Function function) const {
        const auto uses = call_for_view<const optdef_use *>(function, get());
        return {uses->data(), uses->size()};
    }

    // Options own it, and a view borrows it.
    optdef_options *handle_ = nullptr;
};

// A table can give its options more methods, by naming a class derived from Readable as its Base.
template <class Table, class = void>
struct BaseOf {
    using Type = Readable<Table>;
};
template <class Table>
struct BaseOf<Table, std::void_t<typename Table::Base>> {
    using Type = typename Table::Base;
};

// The table to parse with. A specialisation may let the flags choose, and then takes those out.
template <class Table>
const optdef_table *table_for(std::uint32_t &) {
    return Table::get();
}

// The queries, each of which takes any number of the table's ids, families and tags. Derived has
// get(), and says whether it `claims`.
template <class Table, class Derived>
class Queries {
public:
    template <class... Keys>
    auto all(Keys... wanted) const {
        return Range(cursor(wanted...));
    }
    template <class... Keys>
    std::optional<Argument<Table>> last(Keys... wanted) const {
        const auto keys = covered(wanted...);
        optdef_argument argument;
        if (!found(optdef_last(source(), keys.data(), keys.size(), &argument))) return std::nullopt;
        return Argument<Table>(source(), argument);
    }
    template <class... Keys>
    std::optional<std::string_view> last_value(Keys... wanted) const {
        const auto argument = last(wanted...);
        if (!argument || argument->get().value_count == 0) return std::nullopt;
        return argument->value();
    }
    template <class... Keys>
    auto values(Keys... wanted) const {
        return Range(AllValuesCursor(cursor(wanted...)));
    }
    // Whether on came later than off, or else the default if neither was written.
    template <class On, class Off>
    bool flag(On on, Off off, bool default_value) const {
        const auto keys = covered(on, off);
        found(optdef_flag(source(), keys[0], keys[1], &default_value));
        return default_value;
    }

private:
    const optdef_options *source() const { return static_cast<const Derived *>(this)->get(); }

    template <class... Keys>
    auto covered(Keys... wanted) const {
        const auto keys = detail::keys<Table>(wanted...);
        if constexpr (Derived::claims) found(optdef_claim(source(), keys.data(), keys.size()));
        return keys;
    }
    template <class... Keys>
    auto cursor(Keys... wanted) const {
        using Step = NextOf<sizeof...(Keys)>;
        return ArgumentCursor<Table, Step>(source(), Step{covered(wanted...)});
    }
};

template <class Table, class Step>
auto walk(const optdef_options *options, Step step) {
    return Range(ArgumentCursor<Table, Step>(options, step));
}

}  // namespace detail

// ---- Options, views and parsers -----------------------------------------------------------------

// The queries of options, each of which also claims every argument that it is asked about.
template <class Table>
class Claiming : public detail::Queries<Table, Claiming<Table>> {
public:
    static constexpr bool claims = true;

    explicit Claiming(const optdef_options *options) : options_(options) {}

    const optdef_options *get() const { return options_; }
    template <class... Keys>
    void claim(Keys... wanted) const {
        this->all(wanted...);
    }
    auto unclaimed() const { return detail::walk<Table>(options_, optdef_unclaimed); }

private:
    const optdef_options *options_;
};

// What one stage may read. A generated header names one for each stage, such as stage::Back, whose
// variables() has no accessor for an option that the stage does not declare.
template <class Table, typename Table::Stage Which, class Variables = detail::NoVariables,
          class State = detail::NoVariables>
class StageView : public detail::Readable<Table> {
public:
    StageView(const optdef_options *options, const optdef_trace *trace) {
        const auto view =
            detail::call<const optdef_options *>(optdef_view, options, detail::number(Which), trace);
        this->handle_ = const_cast<optdef_options *>(view.value());
    }

    Variables variables() const { return Variables(this->get()); }
    auto inputs() const { return this->template list_uses<State>(optdef_inputs); }
    auto uses() const { return this->template list_uses<State>(optdef_uses); }
};

// The result of a parse. One that is new or moved from holds a null handle, and is not ok().
template <class Table>
class TableOptions : public detail::BaseOf<Table>::Type,
                     public detail::Queries<Table, TableOptions<Table>> {
public:
    using Id = typename Table::Id;
    using Stage = typename Table::Stage;

    static constexpr bool claims = false;

    TableOptions() = default;
    explicit TableOptions(optdef_options *owned) { this->handle_ = owned; }
    TableOptions(const TableOptions &other) : TableOptions(optdef_clone(other.get())) {}
    TableOptions(TableOptions &&other) noexcept : TableOptions(other.release()) {}
    TableOptions &operator=(TableOptions other) noexcept {
        std::swap(this->handle_, other.handle_);
        return *this;
    }
    ~TableOptions() { optdef_free(this->handle_); }

    [[nodiscard]] optdef_options *release() { return std::exchange(this->handle_, nullptr); }

    [[nodiscard]] static TableOptions parse(Text text, std::uint32_t flags = 0) {
        const optdef_table *table = detail::table_for<Table>(flags);
        return TableOptions(optdef_table_parse(table, text.c_str(), flags));
    }
    [[nodiscard]] static TableOptions parse_args(const char *const *args, std::size_t count,
                                                 std::uint32_t flags = 0) {
        const optdef_table *table = detail::table_for<Table>(flags);
        return TableOptions(optdef_table_parse_args(table, args, count, flags));
    }
    [[nodiscard]] static TableOptions parse_args(const std::vector<std::string> &args,
                                                 std::uint32_t flags = 0) {
        return parse_args(detail::pointers(args).data(), args.size(), flags);
    }
    // It answers --help, --version, --completions and errors itself, and then ends the process.
    [[nodiscard]] static TableOptions parse_main(int argc, const char *const *argv,
                                                 std::uint32_t flags = 0) {
        const optdef_table *table = detail::table_for<Table>(flags);
        return TableOptions(optdef_table_parse_main(table, argc, argv, flags));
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

    bool ok() const { return optdef_ok(this->get()); }
    std::string_view log() const { return optdef_log(this->get()); }
    Diagnostics diagnostics() const {
        return array<const optdef_diagnostic *>(optdef_diagnostics).value();
    }

    // These two are views, so they cannot be taken from options that are about to end.
    auto variables() const & {
        if (!ok()) detail::fail(OPTDEF_ERROR_REFUSED, std::string(log()) + "variables() was read");
        return Table::variables(this->get());
    }
    void variables() const && = delete;
    template <class Wanted>
    Wanted view(const Trace<Table> *trace = nullptr) const & {
        return Wanted(this->get(), trace ? trace->get() : nullptr);
    }
    template <class Wanted>
    void view(const Trace<Table> * = nullptr) const && = delete;

    Result<bool> is_seen(Id id) const { return ask<bool>(optdef_is_seen, detail::number(id)); }
    Result<bool> is_written(Id id) const { return ask<bool>(optdef_is_written, detail::number(id)); }

    auto arguments() const { return detail::walk<Table>(this->get(), optdef_next_argument); }
    Claiming<Table> claiming() const { return Claiming<Table>(this->get()); }
    auto inputs() const { return this->template list_uses<typename Table::State>(optdef_inputs); }

    Result<std::string_view> raw() const { return detail::viewed(ask<const char *>(optdef_raw)); }
    Result<std::string_view> effective_string(std::uint32_t quoting = 0) const {
        return detail::viewed(ask<const char *>(optdef_effective_string, quoting));
    }
    Result<Args> effective_args() const { return array<const char *>(optdef_effective_args); }

    Result<CacheKey> cache_key(Stage stage) const {
        CacheKey key{};
        const optdef_status status = optdef_cache_key(this->get(), detail::number(stage), key.data());
        return {status, key};
    }
    Result<Args> files(Stage stage) const {
        return array<const char *>(optdef_files, detail::number(stage));
    }
    Result<View<const optdef_unused_option *>> unused(const std::vector<Stage> &ran) const {
        std::vector<optdef_stage> numbers;
        for (Stage stage : ran) numbers.push_back(detail::number(stage));
        return array<const optdef_unused_option *>(optdef_unused, numbers.data(), numbers.size());
    }

    // Refused options are equal to none.
    bool operator==(const TableOptions &other) const {
        return ask<bool>(optdef_equal, other.get()).value_or(false);
    }
    bool operator!=(const TableOptions &other) const { return !(*this == other); }
    [[nodiscard]] optdef_status merge(const TableOptions &other) {
        return optdef_merge(this->handle_, other.get());
    }

private:
    template <class T, class Function, class... Arguments>
    Result<T> ask(Function function, Arguments... parameters) const {
        return detail::call<T>(function, this->get(), parameters...);
    }
    template <class T, class Function, class... Arguments>
    Result<View<T>> array(Function function, Arguments... parameters) const {
        return detail::call_for_view<T>(function, this->get(), parameters...);
    }
};

// How to parse with one table, set up once. An unknown flag or constant fails loudly.
template <class Table>
class Parser {
public:
    explicit Parser(std::uint32_t flags = 0) {
        const optdef_table *table = detail::table_for<Table>(flags);
        optdef_parser *made = nullptr;
        detail::require(optdef_parser_new(table, flags, &made), "a parser cannot be made");
        handle_.reset(made);
    }

    Parser &mode(typename Table::Mode mode) {
        return set(optdef_parser_set_mode, detail::number(mode));
    }
    Parser &quoting(std::uint32_t quoting) { return set(optdef_parser_set_quoting, quoting); }
    Parser &profile(Text profile) { return set(optdef_parser_set_profile, profile.c_str()); }
    Parser &source_name(Text name) { return set(optdef_parser_set_source_name, name.c_str()); }
    Parser &environment(const Settings<Table> &settings) {
        return set(optdef_parser_set_environment, settings.handle());
    }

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
    template <class Setter, class Value>
    Parser &set(Setter setter, Value value) {
        detail::require(setter(handle_.get(), value), "a parser cannot be set up");
        return *this;
    }

    std::unique_ptr<optdef_parser, detail::Free> handle_;
};

}  // namespace optdef

#endif  // OPTDEF_TABLE_HPP
