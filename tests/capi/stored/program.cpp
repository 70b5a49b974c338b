// Uses sources of format 1, as the first release generated them from the tables here and in
// tests/tables/files. They have to work with every later library, so never generate them again.

#include <string>

#include "../check.h"
#include "by_ids_options.hpp"
#include "every_key_options.h"
#include "later_keys_options.hpp"

int main() {
    optdef_options *plain = every_key_parse("-fno-inline --span -1 2 --letter=q a.c", 0);
    const every_key_variables *v = every_key_get(plain);
    CHECK(v && v->has.inline_ && !v->inline_ && v->span.items[0] == -1 && v->letter == 'q');
    CHECK(v->inputs.items[0] == std::string("a.c"));
    optdef_free(plain);

    const auto dumping = by_ids_options::Options::parse("-dump=ir");
    CHECK(dumping.is_dump_flag_set(BY_IDS_PHASE_IR) && !dumping.is_dump_flag_set(BY_IDS_PHASE_AST));
    CHECK(dumping.dump_path(optdef::Build("gfx90a", 3), ".ll").value() == "own_3_gfx90a.ll");

    using namespace later_keys_options;
    const auto settings = Settings::from_vars({"LATER_LEVEL=2"});
    const auto options =
        Parser().mode(Mode::Dos).environment(settings).parse("/? -z page=4 -g5 -fcheck=thread");
    const Variables variables = options.variables();
    CHECK(variables.usage() && variables.page() == 4u && variables.checks() == Checks::Thread);
    CHECK(options.last_value(Family::Debugging) == "5" && options.last(Tag::Slow)->alias());
    CHECK(settings.get(setting::LaterLevel).value() == 2);
    puts("passed");
}
