// Usage: clr TASK LINES PASSES
//
// Strings that have something to say in the log, through clr's `options.hpp`. Each task gives -1 if
// the string does not fare as the task expects.

#include "llvm.hpp"
#include "options.hpp"

namespace {

using bench::Line;

bool parse(const Line &line, amd::option::Options &options) {
  // clr's interface takes a string that it could change, and does not.
  return amd::option::parseAllOptions(const_cast<std::string &>(line.text), options, false);
}

// A refusal whose log is read, and has a suggestion.
long refused(const Line &line) {
  amd::option::Options options;
  if (parse(line, options)) return -1;
  return options.optionsLog().find("did you mean") == std::string::npos ? -1 : 0;
}

// An accepted string whose warnings nobody reads.
long unread(const Line &line) {
  amd::option::Options options;
  return parse(line, options) ? 0 : -1;
}

}  // namespace

int main(int argc, char **argv) {
  const std::pair<std::string, long (*)(const Line &)> tasks[] = {{"refused", refused},
                                                                  {"unread", unread}};
  for (const auto &[name, work] : tasks)
    if (argc == 4 && name == argv[1])
      return bench::run(bench::read_lines(argv[2]), std::atol(argv[3]), work);
  return 2;
}
