// optdef for C++17: the classes of any table, as templates over it. A method has the name of its C
// function without optdef_, and optdef_table.h documents that. optdef_base.hpp has the rule on errors.
//
//     const auto options = toy_options::Options::parse_main(argc, argv);
//     std::uint32_t jobs = options.variables().jobs();
//
// What a method returns lives as long as the options, unless it is a std::string or a std::vector.
//
// Users store generated headers. So whatever those refer to must stay, in namespace detail too, and a
// new member of Table may be needed only by a new method.

#ifndef OPTDEF_TABLE_HPP
#define OPTDEF_TABLE_HPP

#include "optdef_base.hpp"
#include "optdef_settings.hpp"

namespace optdef {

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
