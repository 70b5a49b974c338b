// Usage: clang default|cc1 LINES PASSES
//
// LLVM's ParseArgs on clang's own table, in one of its modes.

#include "clang/Driver/Options.h"

using namespace clang::driver::options;

#include "llvm.hpp"

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  unsigned mode = argv[1] == std::string("cc1") ? CC1Option : ClangOption;
  auto work = [mode](const bench::Line &line) { return bench::parse_args(line.words, mode); };
  return bench::run(bench::read_lines(argv[2]), std::atol(argv[3]), work);
}
