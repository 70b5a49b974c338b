// optdef for C++17 with its bundled tables: the build options of OpenCL and of hiprtc.
//
//     auto options = optdef::Options::parse("-cl-std=CL2.0 -g");
//     std::cerr << options.log();
//     if (options.ok()) debug = options.get_bool(OPTDEF_OPENCL_ID_DEBUG).value();
//
// optdef_table.hpp has the methods that all options have, and optdef.h documents those below.

#ifndef OPTDEF_HPP
#define OPTDEF_HPP

#include "optdef.h"
#include "optdef_table.hpp"

namespace optdef {

// The further methods of the options of the OpenCL table, and of any table that extends it.
template <class Table>
class OpenClOperations : public detail::Readable<Table> {
public:
    Result<std::array<std::uint32_t, 3>> work_group_size(const Build &build) const {
        std::array<std::uint32_t, 3> size{};
        const optdef_status status = optdef_work_group_size(this->get(), build.get(), size.data());
        return {status, size};
    }
    Result<std::uint32_t> available_registers(const Build &build) const {
        return detail::call<std::uint32_t>(optdef_available_registers, this->get(), build.get());
    }
    Result<bool> equal_ignoring_frontend(const OpenClOperations &other) const {
        return detail::call<bool>(optdef_equal_ignoring_frontend, this->get(), other.get());
    }
    [[nodiscard]] optdef_status merge_link(const OpenClOperations &link, std::uint32_t unit) {
        return optdef_merge_link(this->handle_, link.get(), unit);
    }
};

// Stands for the bundled tables in the templates of optdef_table.hpp: OpenCL's, or with the flag
// OPTDEF_PARSE_HIP hiprtc's. Their keys are the constants of optdef.h, and getters read their variables.
struct Bundled {
    using Id = optdef_id;
    using Mode = optdef_mode;
    using Sink = optdef_sink;
    using Stage = optdef_stage;
    using Family = optdef_family;
    using Tag = optdef_tag;
    using State = detail::NoVariables;
    using Base = OpenClOperations<Bundled>;

    static const optdef_table *get() { return optdef_opencl_table(); }
};

template <>
inline const optdef_table *detail::table_for<Bundled>(std::uint32_t &flags) {
    const bool is_hip = std::exchange(flags, flags & ~OPTDEF_PARSE_HIP) & OPTDEF_PARSE_HIP;
    return is_hip ? optdef_hip_table() : optdef_opencl_table();
}

using Options = TableOptions<Bundled>;

}  // namespace optdef

#endif  // OPTDEF_HPP
