// The small types of optdef's C++17 interface: results, errors, strings and ranges. Programs include a
// generated header or optdef.hpp, which include this file.
//
// No call makes up a value. One that may have no answer returns a Result or a std::optional, and to
// read an answer that is not there fails loudly: it throws optdef::Error, or without exceptions prints
// the message and aborts.

#ifndef OPTDEF_BASE_HPP
#define OPTDEF_BASE_HPP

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

#include "optdef_settings.h"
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

}  // namespace optdef

#endif  // OPTDEF_BASE_HPP
