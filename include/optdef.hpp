// optdef for C++17: classes that own the handles of optdef.h, which documents each call.
//
//     auto options = optdef::Options::parse("-cl-std=CL2.0 -g");
//     if (!options.ok()) std::cerr << options.log();
//     bool debug = options.get_bool(OPTDEF_OPENCL_ID_DEBUG).value();
//
// Nothing here throws, apart from a std::string or std::vector that runs out of memory. A
// std::string_view or Args lives as long as the Options that it came from, and its strings are
// terminated.

#ifndef OPTDEF_HPP
#define OPTDEF_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "optdef.h"

namespace optdef {

// A value, or the status that says why there is none. It does not convert to bool, since for a
// Result<bool> that could mean either of two things.
template <class T>
class [[nodiscard]] Result {
public:
    Result(optdef_status status, T value) : status_(status), value_(std::move(value)) {}

    optdef_status status() const { return status_; }
    bool has_value() const { return status_ == OPTDEF_OK; }

    // Without a value, this is false, zero or empty.
    const T &value() const & { return value_; }
    T value() && { return std::move(value_); }

    T value_or(T other) const { return has_value() ? value_ : std::move(other); }

private:
    optdef_status status_;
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

// The arguments of a sink. A null pointer follows the last.
using Args = View<const char *>;

using Diagnostics = View<const optdef_diagnostic *>;

using CacheKey = std::array<std::uint8_t, OPTDEF_CACHE_KEY_SIZE>;

namespace detail {

struct Free {
    void operator()(optdef_options *options) const { optdef_free(options); }
    void operator()(optdef_build *build) const { optdef_build_free(build); }
    void operator()(const optdef_descriptor *option) const { optdef_descriptor_free(option); }
    void operator()(optdef_parser *parser) const { optdef_parser_free(parser); }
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
    const std::unique_ptr<const char, Free> owner(text.value());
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

}  // namespace detail

// One build for one device.
class Build {
public:
    // With unknown flags there is no build: get() is null, and each use gives OPTDEF_ERROR_NULL.
    explicit Build(Text target, std::uint32_t number = 0, std::uint32_t flags = 0)
        : handle_(detail::call<optdef_build *>(optdef_build_new, target.c_str(), number, flags)
                      .value()) {}

    optdef_status set_number(std::uint32_t number) {
        return optdef_build_set_number(handle_.get(), number);
    }
    optdef_status set_kernel(Text kernel) {
        return optdef_build_set_kernel(handle_.get(), kernel.c_str());
    }

    const optdef_build *get() const { return handle_.get(); }

private:
    std::unique_ptr<optdef_build, detail::Free> handle_;
};

// The result of a parse. One that is new or moved from holds a null handle, and is not ok().
class Options {
public:
    Options() = default;
    explicit Options(optdef_options *owned) : handle_(owned) {}
    Options(const Options &other) : handle_(optdef_clone(other.get())) {}
    Options(Options &&) noexcept = default;
    Options &operator=(const Options &other) { return *this = Options(other); }
    Options &operator=(Options &&) noexcept = default;
    ~Options() = default;

    [[nodiscard]] static Options parse(Text text, std::uint32_t flags = 0) {
        return Options(optdef_parse(text.c_str(), flags));
    }
    [[nodiscard]] static Options parse_with_profile(Text text, Text profile,
                                                    std::uint32_t flags = 0) {
        return Options(optdef_parse_with_profile(text.c_str(), profile.c_str(), flags));
    }
    [[nodiscard]] static Options parse_args(const char *const *args, std::size_t count,
                                            std::uint32_t flags = 0) {
        return Options(optdef_parse_args(args, count, flags));
    }
    [[nodiscard]] static Options parse_args(const std::vector<std::string> &args,
                                            std::uint32_t flags = 0) {
        return parse_args(detail::pointers(args).data(), args.size(), flags);
    }

    const optdef_options *get() const { return handle_.get(); }
    [[nodiscard]] optdef_options *release() { return handle_.release(); }

    bool ok() const { return optdef_ok(get()); }
    std::string_view log() const { return optdef_log(get()); }
    Result<std::string_view> raw() const {
        return detail::viewed(detail::call<const char *>(optdef_raw, get()));
    }
    Diagnostics diagnostics() const {
        return detail::call_for_view<const optdef_diagnostic *>(optdef_diagnostics, get()).value();
    }
    Result<std::string_view> effective_string(std::uint32_t quoting = 0) const {
        return detail::viewed(detail::call<const char *>(optdef_effective_string, get(), quoting));
    }
    Result<Args> effective_args() const {
        return detail::call_for_view<const char *>(optdef_effective_args, get());
    }

    Result<bool> is_seen(optdef_id id) const {
        return detail::call<bool>(optdef_is_seen, get(), id);
    }
    Result<bool> is_written(optdef_id id) const {
        return detail::call<bool>(optdef_is_written, get(), id);
    }
    Result<bool> get_bool(optdef_id id) const {
        return detail::call<bool>(optdef_get_bool, get(), id);
    }
    Result<std::int64_t> get_int(optdef_id id) const {
        return detail::call<std::int64_t>(optdef_get_int, get(), id);
    }
    Result<std::uint64_t> get_uint(optdef_id id) const {
        return detail::call<std::uint64_t>(optdef_get_uint, get(), id);
    }
    Result<std::uint32_t> get_enum(optdef_id id) const {
        return detail::call<std::uint32_t>(optdef_get_enum, get(), id);
    }
    Result<std::string_view> get_string(optdef_id id) const {
        return detail::viewed(detail::call<const char *>(optdef_get_string, get(), id));
    }
    Result<std::vector<std::uint64_t>> get_uint_list(optdef_id id) const {
        std::size_t count = 0;
        optdef_get_uint_list(get(), id, nullptr, 0, &count);
        std::vector<std::uint64_t> items(count);
        const optdef_status status = optdef_get_uint_list(get(), id, items.data(), count, &count);
        return {status, std::move(items)};
    }

    Result<Args> sink_args(optdef_sink sink) const {
        return detail::call_for_view<const char *>(optdef_sink_args, get(), sink);
    }
    Result<CacheKey> cache_key(optdef_stage stage) const {
        CacheKey key{};
        const optdef_status status = optdef_cache_key(get(), stage, key.data());
        return {status, key};
    }

    bool is_dump_flag_set(std::uint32_t dump_flags) const {
        return optdef_is_dump_flag_set(get(), dump_flags);
    }
    bool is_dump_flag_set_for(const Build &build, std::uint32_t dump_flags) const {
        return optdef_is_dump_flag_set_for(get(), build.get(), dump_flags);
    }
    Result<std::string> dump_path(const Build &build, Text suffix) const {
        return detail::call_for_text(optdef_dump_path, get(), build.get(), suffix.c_str());
    }
    Result<std::array<std::uint32_t, 3>> work_group_size(const Build &build) const {
        std::array<std::uint32_t, 3> size{};
        const optdef_status status = optdef_work_group_size(get(), build.get(), size.data());
        return {status, size};
    }
    Result<std::uint32_t> available_registers(const Build &build) const {
        return detail::call<std::uint32_t>(optdef_available_registers, get(), build.get());
    }

    Result<bool> equal(const Options &other) const {
        return detail::call<bool>(optdef_equal, get(), other.get());
    }
    Result<bool> equal_ignoring_frontend(const Options &other) const {
        return detail::call<bool>(optdef_equal_ignoring_frontend, get(), other.get());
    }
    [[nodiscard]] optdef_status merge(const Options &other) {
        return optdef_merge(handle_.get(), other.get());
    }
    [[nodiscard]] optdef_status merge_link(const Options &link, std::uint32_t unit) {
        return optdef_merge_link(handle_.get(), link.get(), unit);
    }

private:
    std::unique_ptr<optdef_options, detail::Free> handle_;
};

using Descriptor = std::unique_ptr<const optdef_descriptor, detail::Free>;

// Null if no table has the id.
inline Descriptor describe(optdef_id id) {
    return Descriptor(detail::call<const optdef_descriptor *>(optdef_describe, id).value());
}

inline Result<View<optdef_id>> table_ids(std::uint32_t table) {
    return detail::call_for_view<optdef_id>(optdef_table_ids, table);
}

inline Result<optdef_id> find_id(std::uint32_t table, Text name) {
    return detail::call<optdef_id>(optdef_find_id, table, name.c_str());
}

}  // namespace optdef

#endif  // OPTDEF_HPP
