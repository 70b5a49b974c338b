// What the test programs share.
#pragma once

#include <cstdlib>

#include "options.hpp"

#define CHECK(condition)                                                                 \
    do {                                                                                 \
        if (!(condition)) {                                                              \
            std::fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition); \
            std::exit(1);                                                                \
        }                                                                                \
    } while (false)

using Words = std::vector<std::string>;

inline bool is(const char* text, const std::string& wanted) { return text && text == wanted; }

inline bool has(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

inline bool parse(std::string text, amd::option::Options& options) {
    return amd::option::parseAllOptions(text, options, false);
}

inline amd::option::Options parsed(const std::string& text) {
    amd::option::Options options;
    CHECK(parse(text, options));
    return options;
}
