#include "search.hpp"

#include <algorithm>

using namespace miopen_options::setting;

const miopen_options::Settings &environment() {
    static const auto snapshot = miopen_options::Settings::from_env();
    return snapshot;
}

std::string search(const std::vector<std::string> &working) {
    const auto &settings = environment();
    const bool naive_is_last_resort = settings.get(MiopenNaiveDisableIfAlt).value();
    const std::string only = settings.get(MiopenDebugFindOnlySolver).value();

    std::vector<std::string> solvers;
    if (settings.get_if_set(MiopenDebugConvGemm).value_or(true)) solvers.push_back("Gemm");
    if (settings.get_if_set(MiopenDebugConvWinograd).value_or(true)) solvers.push_back("Winograd");
    solvers.insert(naive_is_last_resort ? solvers.end() : solvers.begin(), "Naive");

    std::string attempts;
    bool has_alternative = false;
    for (const std::string &solver : solvers) {
        if (!only.empty() && only.find(solver) == std::string::npos) continue;
        const bool is_skipped = naive_is_last_resort && solver == "Naive" && has_alternative;
        const bool works = std::count(working.begin(), working.end(), solver) != 0;
        has_alternative = has_alternative || works;
        attempts += solver + (is_skipped ? '~' : works ? '+' : '-');
    }
    return attempts;
}
