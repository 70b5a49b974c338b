// LLVM's OptTable for the Options.inc that is on the include path, and the timed loop.
//
// The table is built once, outside that loop, with its prefixes computed by TableGen as clang has
// them. LLVM only tokenizes and matches: it converts no value, and fills no variable.

#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Option/Option.h"

namespace bench {

using namespace llvm;
using namespace llvm::opt;

enum Id {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

#define PREFIX(NAME, VALUE)                      \
  constexpr StringLiteral NAME##_init[] = VALUE; \
  constexpr ArrayRef<StringLiteral> NAME(NAME##_init, std::size(NAME##_init) - 1);
#include "Options.inc"
#undef PREFIX

constexpr StringLiteral Prefixes[] =
#define PREFIX_UNION(VALUES) VALUES
#include "Options.inc"
#undef PREFIX_UNION
    ;

#define OPTTABLE_VALUES_CODE
#include "Options.inc"
#undef OPTTABLE_VALUES_CODE

constexpr OptTable::Info Infos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

struct Table : PrecomputedOptTable {
  Table() : PrecomputedOptTable(Infos, ArrayRef(Prefixes, std::size(Prefixes) - 1)) {}
};

const Table table;

// A command string, and the same as an argument array.
struct Line {
  std::string text;
  std::vector<const char *> words;
};

// Each line of the file has a command string and then its words, with a NUL after each.
inline std::vector<Line> read_lines(const char *path) {
  std::vector<Line> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back({line, {}});
  for (Line &line : lines) {
    const std::string &fields = *new std::string(line.text);
    line.text = fields.c_str();
    for (size_t at = line.text.size() + 1; at < fields.size(); at = fields.find('\0', at) + 1)
      line.words.push_back(&fields[at]);
  }
  return lines;
}

// The number of arguments, or -1 if one lacks its value.
inline long parse_args(ArrayRef<const char *> words, unsigned visibility = DefaultVis) {
  unsigned missing_index, missing_count;
  InputArgList options = table.ParseArgs(words, missing_index, missing_count, Visibility(visibility));
  return missing_count != 0 ? -1 : options.size();
}

// With no passes, prints what `work` gives for each line. Otherwise prints the nanoseconds of all
// the passes. A negative result ends the program.
template <class Work>
int run(const std::vector<Line> &lines, long passes, Work work) {
  auto repeat = [&](long times) {
    while (times-- > 0)
      for (const Line &line : lines)
        if (work(line) < 0) std::exit(1);
  };
  repeat(10);  // A new process has cold caches and an empty heap.
  if (passes == 0) {
    for (const Line &line : lines) std::printf("%ld\n", work(line));
    return 0;
  }
  auto start = std::chrono::steady_clock::now();
  repeat(passes);
  std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
  std::printf("%lld\n", static_cast<long long>(elapsed.count()));
  return 0;
}

}  // namespace bench
