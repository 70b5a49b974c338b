// Typed settings for C++17. optdef_settings.h documents each call, and a generated header has the
// keys.
//
//     const auto settings = toy_options::Settings::from_env();
//     const auto guard = settings.scoped(toy_options::setting::ToyThreads, 8);
//     std::uint32_t threads = settings.get(toy_options::setting::ToyThreads).value();

#ifndef OPTDEF_SETTINGS_HPP
#define OPTDEF_SETTINGS_HPP

#include <algorithm>
#include <type_traits>

#include "optdef_base.hpp"

namespace optdef {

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

}  // namespace optdef

#endif  // OPTDEF_SETTINGS_HPP
