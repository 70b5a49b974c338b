// The choice of solver from examples/solver-choice, as a shared library in C++.

#ifndef SEARCH_HPP
#define SEARCH_HPP

#include <string>
#include <vector>

#include "miopen_options.hpp"

#define EXPORTED __attribute__((visibility("default")))

// The library's one snapshot of the environment, which its tests override.
EXPORTED const miopen_options::Settings &environment();

// Tries Naive, Gemm and Winograd, of which only the `working` succeed. For each it gives its name
// and + if it succeeded, - if it failed, or ~ if it was skipped.
EXPORTED std::string search(const std::vector<std::string> &working);

#endif  // SEARCH_HPP
