// Reads the last setting of each type in a table of 200, for callgrind to count.

#include "../check.h"
#include "many_options.hpp"

using namespace many_options::setting;

extern "C" __attribute__((noinline)) bool read_four(const many_options::Settings &settings) {
    return settings.get(Flag49).value() && settings.get(Count49).value() == 7 &&
           settings.get_if_set(Bias49).value_or(-1) == -1 &&
           settings.get(Level49).value() == many_options::Level::High;
}

int main() {
    const auto settings = many_options::Settings::from_vars({"FLAG49=1", "LEVEL49=high"});
    const auto count = settings.scoped(Count49, 7);
    for (int round = 0; round < 1000; ++round) CHECK(read_four(settings));
}
