#include "pipeline/language/stage/registry.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(registry);

Test(registry, lists_every_stage_of_each_folder) {
    for (const struct stage_family *family = stage_families; family->name; family++) {
        size_t count = 0;
        for (size_t i = 0; family->stages[i]; i++)
            count += 1 + (family->stages[i]->variant.stage != NULL);
        struct result defined =
            shell("cat '%s'/%s/*.c | grep -cE '^(static )?const struct stage .*= [{]'",
                  project_path("stages"), family->name);
        assert_text(defined.out, FORMAT("%zu\n", count));
    }
}
