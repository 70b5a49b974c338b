#include <iostream>

#include "toy_options.hpp"

namespace toy = toy_options;

int main(int argc, char **argv) {
    const auto options = toy::Options::parse_main(argc, argv, OPTDEF_PARSE_ENVIRONMENT);
    std::cerr << options.log();
    if (!options.ok()) return 2;

    const toy::Variables variables = options.variables();
    if (variables.inputs().empty()) {
        std::cout << toy::Options::help();
        return 0;
    }
    std::cout << variables.jobs() << " jobs write " << variables.output().value_or("a.out") << '\n';
    if (variables.level() == toy::Level::Thorough) std::cout << "this will take a while\n";
    for (std::string_view input : variables.inputs()) {
        std::cout << "cc";
        for (const char *arg : options.sink_args(toy::Sink::Cc)) std::cout << ' ' << arg;
        std::cout << ' ' << input << '\n';
    }
}
