// Usage: harness check|llvm|c STRINGS PASSES
//
// LLVM's table is built once, outside the timed loop, with its prefixes computed by TableGen as
// clang has them. It only tokenizes and matches: no value is converted, and no variable filled.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Option/Option.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include "optdef.h"

namespace {

using namespace llvm;
using namespace llvm::opt;

enum Id {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

#define PREFIX(NAME, VALUE)                    \
  constexpr StringLiteral NAME##_init[] = VALUE; \
  constexpr ArrayRef<StringLiteral> NAME(NAME##_init, std::size(NAME##_init) - 1);
#include "Options.inc"
#undef PREFIX

constexpr StringLiteral Prefixes[] =
#define PREFIX_UNION(VALUES) VALUES
#include "Options.inc"
#undef PREFIX_UNION
    ;

constexpr OptTable::Info Infos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

struct Table : PrecomputedOptTable {
  Table() : PrecomputedOptTable(Infos, ArrayRef(Prefixes, std::size(Prefixes) - 1)) {}
};

const Table table;

// The number of options, or 0 if the string is refused.
size_t parse_with_llvm(const std::string &text) {
  BumpPtrAllocator allocator;
  StringSaver saver(allocator);
  SmallVector<const char *, 128> words;
  cl::TokenizeGNUCommandLine(text, saver, words);
  unsigned missing_index, missing_count;
  InputArgList options = table.ParseArgs(words, missing_index, missing_count);
  bool refused = missing_count != 0 || options.hasArgNoClaim(OPT_UNKNOWN, OPT_INPUT);
  return refused ? 0 : options.size();
}

size_t parse_with_optdef(const std::string &text) {
  optdef_options *options = optdef_parse(text.c_str(), 0);
  bool ok = optdef_ok(options);
  optdef_free(options);
  return ok;
}

}  // namespace

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  std::string task = argv[1];
  std::vector<std::string> strings;
  std::ifstream file(argv[2]);
  for (std::string line; std::getline(file, line);) strings.push_back(line);

  if (task == "check") {
    for (const std::string &text : strings) {
      if (!parse_with_optdef(text)) return 1;
      std::printf("%zu\n", parse_with_llvm(text));
    }
    return 0;
  }

  auto parse = task == "llvm" ? parse_with_llvm : parse_with_optdef;
  auto run = [&](long passes) {
    while (passes-- > 0)
      for (const std::string &text : strings)
        if (!parse(text)) std::exit(1);
  };
  run(10);  // A new process has cold caches and an empty heap.
  auto start = std::chrono::steady_clock::now();
  run(std::atol(argv[3]));
  std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
  std::printf("%lld\n", static_cast<long long>(elapsed.count()));
}
