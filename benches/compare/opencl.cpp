// Usage: opencl TASK LINES PASSES
//
// The contenders in C and C++ for the OpenCL options. Each gives a count, or -1 if it is refused.

#include "llvm.hpp"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include "optdef.h"
#include "options.hpp"

namespace {

using bench::Line;

long llvm_string(const Line &line) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *, 128> words;
  llvm::cl::TokenizeGNUCommandLine(line.text, saver, words);
  return bench::parse_args(words);
}

long llvm_array(const Line &line) { return bench::parse_args(line.words); }

long finish(optdef_options *options, long count) {
  bool ok = optdef_ok(options);
  optdef_free(options);
  return ok ? count : -1;
}

long c_string(const Line &line) { return finish(optdef_parse(line.text.c_str(), 0), 0); }

long c_array(const Line &line) {
  return finish(optdef_parse_args(line.words.data(), line.words.size(), 0), 0);
}

// Where results go that nothing else uses, so that the compiler cannot drop their work.
volatile size_t unused;

// All that a runtime does for one build. It counts the arguments for clang.
long c_job(const Line &line) {
  optdef_options *options = optdef_parse(line.text.c_str(), OPTDEF_PARSE_ENVIRONMENT);
  const char *const *arguments;
  size_t count = 0;
  optdef_sink_args(options, OPTDEF_OPENCL_SINK_CLANG, &arguments, &count);
  unused = *optdef_log(options) + optdef_is_dump_flag_set(options, OPTDEF_DUMP_ISA);
  return finish(options, static_cast<long>(count));
}

// The same as clr does it. Its own code reads the environment, once, when it starts.
long clr_job(const Line &line) {
  amd::option::Options options;
  // clr's interface takes a string that it could change, and does not.
  std::string &text = const_cast<std::string &>(line.text);
  if (!amd::option::parseAllOptions(text, options, false)) return -1;
  unused = options.optionsLog().size() + options.isDumpFlagSet(amd::option::DUMP_ISA);
  return static_cast<long>(options.clangOptions.size());
}

}  // namespace

int main(int argc, char **argv) {
  const std::pair<std::string, long (*)(const Line &)> tasks[] = {
      {"llvm-string", llvm_string}, {"llvm-array", llvm_array}, {"c-string", c_string},
      {"c-array", c_array},         {"c-job", c_job},           {"clr-job", clr_job},
  };
  for (const auto &[name, work] : tasks)
    if (argc == 4 && name == argv[1])
      return bench::run(bench::read_lines(argv[2]), std::atol(argv[3]), work);
  return 2;
}
