#include <fstream>
#include <iostream>

#include "toy_options.hpp"

namespace toy = toy_options;

// Each stage gets only its view. Here stage.variables().fuse() would not compile.
static void parse(const toy::stage::Parse &stage) {
    for (std::string_view input : stage.variables().inputs()) {
        std::cout << "cc " << stage.sink_string(toy::Sink::Cc).value() << ' ' << input << '\n';
    }
}

static bool emit(const toy::stage::Emit &stage, const optdef::Build &build) {
    if (stage.variables().level() == toy::Level::Thorough) std::cout << "this will take a while\n";
    if (!stage.is_dump_flag_set(toy::Phase::Ir)) return true;

    const std::string path = stage.dump_path(build, ".ll").value();
    std::cout << "dump to " << path << '\n';
    return (std::ofstream(path) << "; fuse: " << stage.variables().fuse() << std::endl).good();
}

int main(int argc, char **argv) {
    const auto options = toy::Options::parse_main(argc, argv, OPTDEF_PARSE_ENVIRONMENT);
    const toy::Variables variables = options.variables();
    std::cout << variables.jobs() << " jobs write " << variables.output().value_or("a.out") << '\n';

    optdef::Build build;
    if (std::string reason; options.reserve_dumps(build, &reason) != OPTDEF_OK) {
        std::cerr << reason << '\n';
        return 1;
    }
    parse(options.view<toy::stage::Parse>());
    if (!emit(options.view<toy::stage::Emit>(), build)) return 1;

    for (const auto *unused : options.unused({toy::Stage::Parse, toy::Stage::Emit})) {
        std::cerr << "warning: " << unused->message << '\n';
    }
}
