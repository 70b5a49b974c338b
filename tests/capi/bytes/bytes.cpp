// An application's include folder in code page 1252 reaches clang's options unchanged.

#include <algorithm>
#include <string>

#include "../check.h"
#include "options.hpp"

int main() {
    const std::string folder = "C:\\Users\\Ren\xe9\\inc";
    std::string text = "-I " + folder;
    amd::option::Options options;
    CHECK(amd::option::parseAllOptions(text, options, false));
    CHECK(options.origOptionStr == "-I " + folder);
    const auto &words = options.clangOptions;
    CHECK(std::count(words.begin(), words.end(), "-I" + folder) == 1);
    puts("done");
}
