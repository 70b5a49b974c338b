// The arguments of a generated table, for C++17. optdef_arguments.h documents each call, and the
// queries are methods of TableOptions. All that is here lives as long as the options do.

#ifndef OPTDEF_ARGUMENTS_HPP
#define OPTDEF_ARGUMENTS_HPP

#include <iterator>
#include <optional>
#include <type_traits>

#include "optdef.hpp"

namespace optdef {

namespace detail {

inline std::string_view view(optdef_span span) { return {span.data, span.size}; }

// The numbers of some ids, families and tags of the table. Anything else does not compile.
template <class Table, class... Keys>
constexpr std::array<optdef_key, sizeof...(Keys)> keys(Keys... wanted) {
    static_assert(((std::is_same_v<Keys, typename Table::Id> ||
                    std::is_same_v<Keys, typename Table::Family> ||
                    std::is_same_v<Keys, typename Table::Tag>) && ...),
                  "a query takes the ids, families and tags of its own table");
    return {static_cast<optdef_key>(wanted)...};
}

}  // namespace detail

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

namespace detail {

// Walks the arguments that Step, a function such as optdef_next_argument, finds.
template <class Table, class Step>
class ArgumentCursor {
public:
    ArgumentCursor(const optdef_options *options, Step step) : options_(options), step_(step) {}

    bool next() { return step_(options_, &argument_) == OPTDEF_OK; }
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

}  // namespace detail

}  // namespace optdef

#endif  // OPTDEF_ARGUMENTS_HPP
