/* Declared types, and those that steps and formats give. typed_jobs_test.c sends them through every
 * stage. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(types);

#define ORDERS                                                                                     \
    "invoice,day,amount,zip\nb,3/4/21,\"$1,120.50\",007\na,1/5/21,90,7\nc,2/4/21,(5.00),10\n"
#define COLUMNS "columns: {day: {as: date, format: dmy}, amount: number, zip: text}"

static struct result run_typed(const char *csv, const char *input, const char *steps) {
    write_file("in.csv", csv);
    write_file("job.yaml",
               FORMAT("mode: data\ninput: {file: in.csv, %s}\nstages:\n%s\n", input, steps));
    return shell("decant run job.yaml -q --strict -o -");
}

static const char *orders_after(const char *steps) {
    return expect_status(0, run_typed(ORDERS, "decimal: '.', " COLUMNS, steps)).out;
}

static const char *types_of_last_step(void) {
    return shell("python3 -c \"import json; "
                 "print(*json.load(open('out/job/latest/run.json'))['steps'][-1]['types'])\"")
        .out;
}

Test(types, cells_stay_as_typed_and_go_by_value) {
    assert_text(orders_after(""), ORDERS);
    assert_text(orders_after("- sort: day\n- select: day"), "day\n2/4/21\n3/4/21\n1/5/21\n");
    assert_text(orders_after("- sort: zip\n- select: zip"), "zip\n007\n10\n7\n");
    assert_text(orders_after("- group: {sum: amount, max: day}"), "amount,day\n1205.5,1/5/21\n");
    assert_text(orders_after("- filter: day < 2021-05-01 and amount > 0\n- select: invoice"),
                "invoice\nb\n");
    assert_text(orders_after("- filter: zip == '7'\n- select: invoice"), "invoice\na\n");
    assert_text(orders_after("- join: {with: ledger, on: amount}\n- select: [invoice, line]\n"
                             "inputs: {ledger: {text: \"amount,line\\n1120.5,x\\n-5,y\"}}"),
                "invoice,line\nb,x\nc,y\n");
}

Test(types, each_step_has_them_in_its_record) {
    orders_after("- compute: {late: day > 2021-04-02, half: amount / 2, tag: invoice & zip}");
    assert_text(types_of_last_step(), "number None date number text boolean number None\n");
}

Test(types, the_calendar_and_trigonometry_give_them) {
    assert_text(orders_after("- compute:\n    due: add_months(day, 1)\n    week: date(day, week)\n "
                             "   quarter: date(day, quarter)\n"
                             "    end: date(day, month_end)\n    slope: atan(1)\n- select: [due, "
                             "week, quarter, end, slope]\n- head: 1"),
                "due,week,quarter,end,slope\n2021-05-03,2021-W13,2,2021-04-30,45\n");
    assert_text(types_of_last_step(), "number date text number date angle\n");
}

/* Oslo's clocks went from 02:00 to 03:00 on 28 March 2021, and back on 31 October. */
Test(types, a_timestamp_that_is_moved_keeps_its_zone_and_its_clock) {
    const char *input = "columns: {at: {as: timestamp, zone: Europe/Oslo}}";
    const char *steps = "- compute:\n    at: add_days(at, n)\n- format: at\n- select: at";
    assert_text(
        expect_status(0, run_typed("at,n\n2021-03-27 09:00:00.25,1\n2021-10-31 02:30+01:00,0\n",
                                   input, steps))
            .out,
        "at\n2021-03-28T09:00:00.25+02:00\n2021-10-31T02:30:00+01:00\n");
    assert_contains(expect_status(2, run_typed("at,n\n2021-03-27 02:30,1\n", input, steps)).err,
                    "2021-03-28 02:30 is a local time that never was");
    assert_contains(expect_status(2, run_typed("at,n\n2021-11-01 02:30,-1\n", input, steps)).err,
                    "2021-10-31 02:30 is a local time that came twice");
}

Test(types, check_finds_a_type_error) {
    static const char *const mistakes[][2] = {
        {"- compute: {x: zip + 1}", "\"zip\" is text"},
        {"- group: {sum: day}", "\"day\" is a date"},
        {"- filter: day > amount", "cannot be compared"},
        {"- filter: add_days(amount, 1) > day", "\"amount\" is a number, not a date"},
        {"- filter: add_days(zip, 1) > day", "\"zip\" is text, not a date"},
        {"- filter: add_months(day, day) > day", "\"day\" is a date, not a number"},
        {"- filter: add_days(day, parse(invoice, duration)) > day", "not a number of days"},
        {"- filter: add_days(day, 1) > amount", "cannot be compared"},
        {"- filter: sin(radians(amount)) > 0", "Angles are in degrees"},
        {"- filter: day == 'soon'", "\"soon\""},
        {"- rename: {zip: code}\n- previous: code\n- filter: code > amount", "cannot be compared"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        run_typed(ORDERS, COLUMNS, mistakes[i][0]);
        assert_contains(expect_status(2, shell("decant check job.yaml")).err, mistakes[i][1]);
    }
    assert_contains(expect_status(2, run_typed(ORDERS, "columns: {dya: date}", "")).err,
                    "Did you mean \"day\"");
    assert_contains(expect_status(2, run_typed(ORDERS, "key: invoce", "")).err,
                    "Did you mean \"invoice\"");
}

Test(types, a_column_that_the_data_names_has_none_until_it_is_seen) {
    assert_text(orders_after("- pivot: {label: invoice, value: day}\n- select: [a, b]\n"
                             "- filter: a > 2021-04-30"),
                "a,b\n1/5/21,3/4/21\n");
}

Test(types, a_cell_that_does_not_fit_is_an_error_that_can_be_corrected) {
    struct result result = run_typed("id,n\na,1\nb,1O\n", "key: id, columns: {n: number}", "");
    assert_contains(expect_status(2, result).err, "in.csv:3: column \"n\" is \"1O\"");
    assert_text(result.out, "");
    expect_status(0, shell("sed -i s/1O/10/ out/job/0001/00-input.csv; decant fix job.yaml"));
    assert_text(expect_status(0, shell("decant run job.yaml -o -")).out, "id,n\na,1\nb,10\n");
}

Test(types, they_come_back_on_reuse_and_after_an_edit) {
    const char *sorted = "day\n2/4/21\n3/4/21\n1/5/21\n";
    orders_after("- select: day");
    assert_text(orders_after("- select: day\n- sort: day"), sorted);
    assert_text(
        run_typed(ORDERS, "columns: {day: {as: date, format: mdy}}", "- select: day\n- sort: day")
            .out,
        "day\n1/5/21\n2/4/21\n3/4/21\n");
    write_file("edited.csv", "day\n10/1/21\n9/5/21\n");
    assert_text(shell("decant run job.yaml -q -o - --after select --with edited.csv").out,
                "day\n9/5/21\n10/1/21\n");
}

Test(types, json_gives_them) {
    write_file("in.json", "[{\"zip\": \"007\", \"n\": 1.5, \"ok\": true, \"day\": \"2021-01-02\"},"
                          " {\"zip\": \"7\", \"n\": 1.50, \"ok\": null, \"day\": \"2021-01-03\"}]");
    write_file("job.yaml", "input: in.json\nstages: []");
    expect_status(0, shell("decant run job.yaml"));
    assert_text(types_of_last_step(), "number text number boolean None\n");
    assert_text(shell("decant pipe 'group: {count_distinct: [zip, n]}' --input in.json").out,
                "zip,n\n2,1\n");
}

Test(types, a_number_that_a_step_worked_out_is_the_same_wherever_it_is_copied) {
#define EIGHTH "--decimal=,\ncompute: {x: n / 8}\n"
    assert_piped((const struct piped[]){
        {"n\n9\n", EIGHTH "previous: {column: x, wrap: true}\nparse: x", "n,x\n9,1.125\n", NULL},
        {"n\n9\n", EIGHTH "compute: {x: \"x & ''\"}\nparse: x", "n,x\n9,1.125\n", NULL},
        {"n\n9.000\n9\n", EIGHTH "unpivot: [n, x]\nparse: value\nselect: value",
         "value\n9000\n1125\n9\n1.125\n", NULL},
        {"n\n9\n", EIGHTH "join: {with: compute, on: n}\nparse: other_x\nselect: other_x",
         "other_x\n1.125\n", NULL},
        {"n\n10\n", EIGHTH "format: {column: x, places: 3}\ngroup: {sum: x}", "x\n1.25\n", NULL},
        {"n\n8\n", "--decimal=,\nlookup: {on: n, map: {8: 1.125}, into: x}\ncompute: {x: x * n}",
         "n,x\n8,9\n", NULL},
        {0}});
}

Test(types, an_option_that_is_a_columns_name_is_that_column) {
    const char *years = "land,2006,2007\nx,5,30\ny,7,10\n";
    assert_piped(
        (const struct piped[]){{years, "group: {sum: 2007, max: {top: 2006}, mean: {m: 2007}}",
                                "2007,top,m\n40,7,20\n", NULL},
                               {years, "pivot: {label: land, value: 2007}", "x,y\n30,10\n", NULL},
                               {years, "group: {sum: {s: (2007)}}", "s\n4014\n", NULL},
                               {0}});
}

Test(types, a_column_with_none_has_one_reading_or_is_in_doubt) {
    assert_piped((const struct piped[]){
        {"day\n2021-11-10\n2021-11-11\n", "filter: day == 2021-11-10", "day\n2021-11-10\n", NULL},
        {"day\n2021-11-10 09:00\n", "filter: day == 2021-11-10", "day\n", "doubt[time-of-day]"},
        {"d;b\n1.200;1\n950,5;2\n1.350,25;3\n", "group: {sum: d}", "d\n2301.95\n",
         "doubt[decimal] decimal: ','"},
        {"d;b\n1.200;1\n950,5;2\n1.350,25;3\n", "--decimal=,\ngroup: {sum: d}", "d\n3500.75\n",
         NULL},
        {"a,b\n2021/01,2021/12\n", "compute: {a: \"max(a, b)\"}\nselect: b", "b\n2021/12\n",
         "doubt[ambiguous]"},
        {"a\n1 200\n", "compute: {a: sum(a)}", "a\n201\n", "doubt[list-or-number]"},
        {"a\n8:30\n", "parse: {column: a, as: duration}", "a\n510\n", "doubt[duration-places]"},
        {0}});
}

Test(types, a_timestamp_is_on_the_day_of_its_zone) {
    const char *csv = "t,n\n2024-02-01 00:30,10\n2024-01-31 12:00,5\n";
    const char *oslo = "columns: {t: {as: timestamp, zone: Europe/Oslo}}";
    static const char *const cases[][2] = {
        {"- compute: {t: date(parse(t))}", "t,n\n2024-02-01,10\n2024-01-31,5\n"},
        {"- format: {column: t, format: '%Y-%m'}", "t,n\n2024-02,10\n2024-01,5\n"},
        {"- compute: {t: 'default(t, 2024-03-01)'}\n- date: t",
         "t,n\n2024-02-01,10\n2024-01-31,5\n"},
        {"- filter: t >= 2024-02-01\n- select: n", "n\n10\n"},
        {"- parse: t\n- filter: t < 2024-02-01\n- select: n", "n\n5\n"},
        {"- append: more\n- group: {by: date(t), sum: n}\n- select: n\n"
         "inputs: {more: {text: \"t,n\\n2024-02-01 00:30,7\", columns: {t: {as: timestamp, zone: "
         "Asia/Tokyo}}}}",
         "n\n17\n5\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_text(expect_status(0, run_typed(csv, oslo, cases[i][0])).out, cases[i][1]);
    static const char *const whole_day_or_not[] = {"t == 2024-01-31", "t <= 2024-01-31",
                                                   "2024-02-01 < t"};
    for (size_t i = 0; i < COUNT_OF(whole_day_or_not); i++)
        assert_contains(
            expect_status(1, run_typed(csv, oslo, FORMAT("- filter: %s", whole_day_or_not[i]))).err,
            "doubt[time-of-day]");
    assert_contains(
        expect_status(2, run_typed(csv, oslo, "- filter: {column: t, equals: 2024-01-31}")).err,
        "date(NAME)");
    assert_contains(
        expect_status(
            2, run_typed(csv, oslo,
                         "- compute: {d: date(t)}\n- join: {with: compute, on: t, equals: d}"))
            .err,
        "cannot match");
}

Test(types, a_duration_keeps_its_unit) {
    const char *csv = "h\n7:30\n9:15\n";
    const char *hours = "columns: {h: {as: duration, format: H:MM}}";
    assert_contains(expect_status(2, run_typed(csv, hours, "- filter: h > 8")).err, "has no unit");
    assert_text(run_typed(csv, hours, "- filter: h > '8:00' and h / 3600 > 8").out, "h\n9:15\n");
    assert_text(run_typed(csv, hours, "- group: {sum: h}\n- format: h").out, "h\n16:45:00\n");
    assert_text(run_typed(csv, hours, "- group: {sum: h}\n- format: {column: h, format: H:MM}").out,
                "h\n16:45\n");
    assert_text(run_typed(csv, hours, "- group: {sum: h}\n- format: {column: h, places: 1}").out,
                "h\n60300.0\n");
}
