/* prime: the nth prime, a prime's place, and factors. */
#include "stages/shared/signs.h"

#include <pthread.h>

enum {
    PRIME_COUNT = 1000000,
    LAST_PRIME = 15485863,
};

enum prime_property {
    GET_NTH,
    GET_PLACE,
    GET_FACTORS,
    GET_TEST,
};

struct prime {
    struct cell_options cells;
    int get;
    bool states_get;
    int to;
};

static const struct option options[] = {
    CELL_OPTIONS("whole numbers, or lists of them"),
    {OPTION(struct prime, get, CHOICE), .choices = CHOICES("nth", "place", "factors", "test"),
     .fallback = "nth", .stated = offsetof(struct prime, states_get),
     .help = "the nth prime; a prime's place, in which 2 is 1; a list of the prime factors; or "
             "`true` for a prime and `false` for any other"},
    GET_BY_DIRECTION_OPTION(struct prime, "`code` is `get: nth`, and `text` is `get: place`"),
    {0},
};

static bool prime_bind(void *state, struct binding *binding) {
    struct prime *prime = state;
    if (prime->to == TO_TEXT)
        prime->get = GET_PLACE;
    return check_get_or_to(binding, prime->states_get, prime->to);
}

/* Filled once, by the first thread that needs it. */
static uint32_t primes[PRIME_COUNT];

static void sieve(void) {
    static uint8_t is_composite[LAST_PRIME / 16 + 1]; /* a bit for each odd number */
    size_t count = 0;
    primes[count++] = 2;
    for (uint64_t odd = 3; odd <= LAST_PRIME; odd += 2) {
        if (is_composite[odd / 16] >> (odd / 2 % 8) & 1)
            continue;
        primes[count++] = (uint32_t)odd;
        for (uint64_t multiple = odd * odd; multiple <= LAST_PRIME; multiple += 2 * odd)
            is_composite[multiple / 16] |= (uint8_t)(1 << (multiple / 2 % 8));
    }
}

/* The place of the first prime that is not below `number`, from 0. */
static size_t place_of(int64_t number) {
    size_t low = 0;
    for (size_t high = PRIME_COUNT - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (primes[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool factorize(struct context *context, int64_t number, text_list *factors) {
    for (size_t i = 0; (int64_t)primes[i] * primes[i] <= number;) {
        context->work++;
        if (number % primes[i] == 0) {
            signs_add(context, factors, count_text(context, primes[i]));
            number /= primes[i];
        } else if (++i == PRIME_COUNT) {
            return FAIL(context->error, "too large to factor with the primes up to %d", LAST_PRIME);
        }
    }
    if (number > 1)
        signs_add(context, factors, count_text(context, (uint64_t)number));
    return true;
}

static bool convert(const void *state, struct context *context, struct text sign,
                    struct text *result) {
    const struct prime *prime = state;
    int64_t number;
    TRY(read_integer(context, context->field, sign, &number));
    if (prime->get == GET_NTH) {
        if (number < 1 || number > PRIME_COUNT)
            return FAIL(context->error, "not from 1 to %d", PRIME_COUNT);
        *result = count_text(context, primes[number - 1]);
    } else if (prime->get == GET_PLACE) {
        if (number > LAST_PRIME)
            return FAIL(context->error, "past the millionth prime, %d", LAST_PRIME);
        size_t place = place_of(number);
        if (primes[place] != number)
            return FAIL(context->error, "not a prime; the next is %" PRIu32, primes[place]);
        *result = count_text(context, place + 1);
    } else {
        if (prime->get == GET_FACTORS && number < 2)
            return FAIL(context->error, "below 2, so it has no prime factors");
        text_list factors = {0};
        TRY(factorize(context, number, &factors));
        *result = prime->get == GET_TEST ? text_of(factors.count == 1 ? "true" : "false")
                                         : signs_join(context, factors, TEXT(" "));
    }
    return true;
}

static bool prime_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, sieve);
    return signs_map(state, context, signs_split_numbers(context, cell, NO_TEXT), convert, result);
}

const struct stage stage_prime = {
    .name = "prime",
    .summary = "Find the nth prime, a prime's place, or a number's factors.",
    .details = "It knows the first million primes, which settle the factors of any number of up to "
               "14 digits.",
    OPTIONS_INTO(options, struct prime),
    .example = {.step = "prime: {column: p, get: place, into: n}",
                .input = "p\n19\n23 2\n",
                .output = "p,n\n19,8\n23 2,9 1\n"},
    .bind = prime_bind,
    .cell = prime_cell,
};
