/* Each cipher is learnt by running its steps on the alphabet. */
#include "pipeline/tools/suggest/search.h"

bool find_ciphers(struct search *search) {
    struct inquiry *inquiry = search->inquiry;
    struct text alphabet = TEXT(ROW_COLUMN ",new\n1,ABCDEFGHIJKLMNOPQRSTUVWXYZ? \n");
    recipe_list recipes;
    TRY(recipes_list_weighed(search, (struct listing){.methods = extractions.ciphers}, &recipes));
    struct text_set *seen = text_set_in(inquiry->arena);
    FOR_EACH (recipe, recipes) {
        string_list steps = {0};
        struct run_record run;
        struct table last;
        recipe_add_steps(search, inquiry->scratch, recipe,
                         &(struct blank_names){.made = {TEXT("new")}}, &steps);
        TRY(try_steps(inquiry, alphabet, steps, &run) &&
            step_load_table(&last, inquiry->scratch, run_last_step(&run), inquiry->error));
        struct symbols swapped = symbols_of(inquiry->scratch, table_cell(&last, 0, 1), TEXT(""));
        if (swapped.count != SYMBOLS)
            return FAIL(inquiry->error, "%s does not swap letter for letter",
                        recipe->method->wording);
        if (text_set_add(seen, symbols_text(swapped)) == inquiry->ciphers.count) {
            struct letter_swap *cipher = LIST_PUSH(inquiry->arena, inquiry->ciphers);
            cipher->recipe = recipe;
            memcpy(cipher->swap, swapped.items, SYMBOLS);
        }
        arena_reset(inquiry->scratch);
    }
    return true;
}
