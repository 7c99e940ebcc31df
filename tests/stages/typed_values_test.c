/* Times, angles, dates and money as people write them. Expected values are worked out apart from
 * decant. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(typed_values);

Test(typed_values, parse_reads_amounts) {
    static const struct piped cases[] = {
        {"v\n\"$1,200.50\"\n(30.00)\n45%\n\"2.499,90\"\n1'234'567.5\n1 234 567\n−5\n\"1.234,5 "
         "€\"\n-$5\n$-5\n($5)\n5.00-\n\"12,34,567\"\n0x1F\n1½\nUSD 12\n\"12,50 kr\"\n-0\n+7\n1e3\n",
         "parse: v",
         "v\n1200.5\n-30\n0.45\n2499.9\n1234567.5\n1234567\n-5\n1234.5\n-5\n-5\n-5\n-"
         "5\n1234567\n31\n1.5\n12\n12.5\n0\n7\n1000\n",
         NULL},
        {"v\n\"2.499,90\"\n1.200\n\"15,5\"\n", "--decimal=,\nparse: v", "v\n2499.9\n1200\n15.5\n",
         NULL},
        {"v\n\"1,234\"\n", "parse: v", NULL, "decimal"},
        {"v\n\"1,23,4.5\"\n", "parse: v", NULL, "not grouped in thousands"},
        {"v\nNA\n", "parse: v", NULL, "unknown: ['?', NA]"},
        {"v,k\n1?5,a\n,b\n", "parse: v", "v,k\n,a\n,b\n", NULL},
        {0},
    };
    assert_piped(cases);
}

Test(typed_values, a_number_that_a_step_worked_out_keeps_its_decimal_point) {
    static const struct piped cases[] = {
        {"v\n\"1,125\"\n1.200\n",
         "--decimal=,\nparse: v\nrename: {v: w}\ncompute: {d: w * 3}\nparse: d\nsort: {by: d, as: "
         "number, order: desc}\nformat: w",
         "w,d\n1200,3600\n\"1,125\",3.375\n", NULL},
        {"v\n1.250\n", "--decimal=,\nformat: {column: v, places: 0}", "v\n1250\n", NULL},
        {"v\n€1.250\n", "--decimal=,\nformat: {column: v, places: 0}", "v\n1250\n", NULL},
        {0}};
    assert_piped(cases);
}

Test(typed_values, other_programs_spellings_are_read) {
    static const struct piped cases[] = {
        {"v\nWed Jul 14 11:05:00 2021 +0200\n2021-07-14 09:05:00 +0000 "
         "UTC\n20210714090500\n2021:07:14 09:05:00\n[14/Jul/2021:09:05:00 +0000]\n",
         "parse: {column: v, as: timestamp}\ndistinct: v", "v\n2021-07-14T09:05:00Z\n", NULL},
        {"v\n500ms\n1:30 h\n1:30 min\n1s 250ms\n", "parse: {column: v, as: duration}",
         "v\n0.5\n5400\n90\n1.25\n", NULL},
        {"v\n\"1,250 s\"\n", "parse: {column: v, as: duration}", NULL, "decimals or for thousands"},
        {"v\n12°30′ South\n", "parse: {column: v, as: angle}", "v\n-12.5\n", NULL},
        {"v\n12 30 36s\n", "parse: {column: v, as: angle}", NULL, "seconds or south"},
        {"v\n50¢\n5 руб.\n\"12,5 TL\"\n", "parse: v", "v\n0.5\n5\n12.5\n", NULL},
        {"v\n2:30-1-Sep141W2121-07-141S\n", "parse: {column: v, as: timestamp}", NULL,
         "not a timestamp"},
        {"v\n62.456\n", "format: {column: v, as: duration, format: '[h]:mm:ss.00'}",
         "v\n0:01:02.46\n", NULL},
        {"v\n2021-07-14 09:05:01.5\n",
         "format: {column: v, as: timestamp, format: 'YYYY-MM-DDTHH:mm:ss.SSSZ'}",
         "v\n2021-07-14T09:05:01.500Z\n", NULL},
        {"v\n0930\n35999\n", "format: {column: v, as: time, format: 'HH:MM', places: 0}",
         "v\n09:30\n10:00\n", NULL},
        {"v\n1\n", "format: {column: v, format: '0.0,,\"M\"'}", NULL, "no format for a number"},
        {0}};
    assert_piped(cases);
}

Test(typed_values, what_only_resembles_a_value_is_text_or_is_mentioned) {
    static const struct piped cases[] = {
        {"v\nSEPT2\nMARCH1\nDEC1\nCAD2\nBRCA1\n", "sort: v",
         "v\nBRCA1\nCAD2\nDEC1\nMARCH1\nSEPT2\n", NULL},
        {"v\nTRY 100.00\nTRY 20.00\n", "sort: v", "v\nTRY 20.00\nTRY 100.00\n", NULL},
        {"v\n45m\n1h 30m\n", "sort: v", "v\n1h 30m\n45m\n", "doubt[ambiguous]"},
        {"v\nnoon\n1:00 PM\n", "sort: v", "v\n1:00 PM\nnoon\n", "doubt[ambiguous]"},
        {"v\n<5\n7\n", "sort: v", "v\n7\n<5\n", "doubt[mixed-types]"},
        {"v\n2020/21\n2021/22\n", "sort: v", "v\n2021/22\n2020/21\n", "doubt[ambiguous]"},
        {"v\n$5\n10%\n", "group: {sum: v}", "v\n5.1\n", "doubt[units]"},
        {"v\n5°\n500%\n$5.00\n", "filter: v == '$5'", "v\n$5.00\n", NULL},
        {"v\nT?AM\nTOO\n", "filter: contains(v, 'EA')", "v\n", "warning[gap-"},
        {"v\nT?AM\nTOO\n", "sort: v", "v\nT?AM\nTOO\n", "warning[gap-"},
        {"v\nWhy?\nHow?\n", "sort: v", "v\nHow?\nWhy?\n", "warning[gap-order]"},
        {"v\nab \nab\n", "group: {count_distinct: v}", "v\n2\n", "doubt[lookalike]"},
        {"v\nab \nab\n", "runs: v", "v,count\nab ,1\nab,1\n", "doubt[lookalike]"},
        {"v\nS\u200BO\n", "morse: {column: v, to: code}", "v\n... ---\n", NULL},
        {0}};
    assert_piped(cases);
}

Test(typed_values, parse_reads_places_of_sixty) {
    static const struct piped cases[] = {
        {"v\n1:02.5\n75:00:00\n-0:30:00\n1h 30m\nPT1H30M\n\"2 days, 3:04:05\"\n",
         "parse: {column: v, as: duration}", "v\n62.5\n270000\n-1800\n5400\n5400\n183845\n", NULL},
        {"v\n28:15\n", "parse: {column: v, as: duration, format: \"H:MM\"}", "v\n101700\n", NULL},
        {"v\n1:60\n", "parse: {column: v, as: duration}", NULL, "no clock shows"},
        {"v\n9:05\n9:05 pm\n12:00 AM\n12:30 p.m.\nnoon\n21h05\n0905\n7am\n24:00\n",
         "parse: {column: v, as: time}",
         "v\n32700\n75900\n0\n45000\n43200\n75900\n32700\n25200\n86400\n", NULL},
        {"v\n13:00 AM\n", "parse: {column: v, as: time}", NULL, "no such hour"},
        {"v\n12°30′\n\"12° 30' 36\"\"\"\n12°30′S\nW 12:30\n-0°30′\n12d30m36s\n12.5°\n",
         "parse: {column: v, as: angle}", "v\n12.5\n12.51\n-12.5\n-12.5\n-0.5\n12.51\n12.5\n",
         NULL},
        {"v\n-12°S\n", "parse: {column: v, as: angle}", NULL, "both a sign and a compass letter"},
        {0},
    };
    assert_piped(cases);
}

Test(typed_values, parse_reads_dates_and_timestamps) {
    static const struct piped cases[] = {
        {"v\n5 May 2021\n\"May 5th, 2021\"\n2021-05-05\n20210505\n05-May-21\nWed 5 May "
         "2021\n2021/5/5\n",
         "parse: {column: v, as: date}",
         "v\n2021-05-05\n2021-05-05\n2021-05-05\n2021-05-05\n2021-05-05\n2021-05-05\n2021-05-05\n",
         NULL},
        {"v\n7/14/21\n1/1/69\n1/1/68\n", "parse: {column: v, as: date, format: mdy}",
         "v\n2021-07-14\n1969-01-01\n2068-01-01\n", NULL},
        {"v\n1/1/68\n", "parse: {column: v, as: date, format: dmy, first_year: 1930}",
         "v\n1968-01-01\n", NULL},
        {"v\n7/14/21\n20200313\n", "date: {column: v, format: mdy}", "v\n2021-07-14\n2020-03-13\n",
         NULL},
        {"v\n20200313\n", "date: v", "v\n2020-03-13\n", NULL},
        {"v\n20/07/1969\n", "date: v", NULL, "hint: format: dmy"},
        {"v\nMay 20219999-12\n", "date: v", NULL, "not a date"},
        {"v\n30 Feb 2021\n", "parse: {column: v, as: date}", NULL, "no day of the calendar"},
        {"v\nMon 5 May 2021\n", "parse: {column: v, as: date}", "v\n2021-05-05\n",
         "doubt[weekday]"},
        {"v\n2021-07-14 11:05\n2021-07-14T11:05+02:00\n2021-07-14 05:05 America/New_York\n14 Jul "
         "2021 11:05 AM CEST\n",
         "parse: {column: v, as: timestamp, zone: Europe/Oslo}",
         "v\n2021-07-14T09:05:00Z\n2021-07-14T09:05:00Z\n2021-07-14T09:05:00Z\n2021-07-14T09:05:"
         "00Z\n",
         NULL},
        {"v\n2021-03-28 02:30\n", "parse: {column: v, as: timestamp, zone: Europe/Oslo}", NULL,
         "never was"},
        {"v\n2021-10-31 02:30\n", "parse: {column: v, as: timestamp, zone: Europe/Oslo}", NULL,
         "came twice"},
        {"v\n2021-10-31 02:30\n", "parse: {column: v, as: timestamp, zone: Europe/Olso}", NULL,
         "no time zone"},
        {0},
    };
    assert_piped(cases);
}

Test(typed_values, rarer_dates_times_and_amounts_are_read) {
    assert_piped((const struct piped[]){
        {"v\n21:30:00\n", "parse: {column: v, as: time, format: '%H:%M:%S'}", "v\n77400\n", NULL},
        {"v\n640.00 DR\n\"1,900.50 CR\"\n", "parse: {column: v, negative: DR}", "v\n-640\n1900.5\n",
         NULL},
        {"v\n640.00 DR\n", "parse: v", NULL, "negative"},
        {"v\n2021-195\n", "parse: {column: v, as: date}", "v\n2021-07-14\n", NULL},
        {"v\n2016-12-31T23:59:60Z\n", "parse: {column: v, as: timestamp}",
         "v\n2017-01-01T00:00:00Z\n", NULL},
        {"v\n2021-07-14 12:00 MSK\n", "parse: {column: v, as: timestamp, zone: Europe/Moscow}",
         "v\n2021-07-14T09:00:00Z\n", NULL},
        {"v\n2021-07-14 12:00 WIB\n", "parse: {column: v, as: timestamp, zone: Asia/Jakarta}",
         "v\n2021-07-14T05:00:00Z\n", NULL},
        {"v\n-0044-03-15\n", "parse: {column: v, as: timestamp}", NULL, "-0044-03-15"},
        /* Ireland's summer time is its standard time, and its winter is a negative saving. */
        {"v\n2039-01-15T12:00Z\n2039-07-15T12:00Z\n",
         "format: {column: v, as: timestamp, zone: Europe/Dublin, format: '%H:%M%z'}",
         "v\n12:00+0000\n13:00+0100\n", NULL},
        {0}});
}

Test(typed_values, format_rounds_and_carries) {
    static const struct piped cases[] = {
        {"v\n14500\n86165/577\n-0.004\n0.995\n", "format: {column: v, places: 2}",
         "v\n14500.00\n149.33\n0.00\n1.00\n", NULL},
        {"v\n-1234.5\n", "format: {column: v, format: '$#,##0.00;($#,##0.00)'}",
         "v\n\"($1,234.50)\"\n", NULL},
        {"v\n29109\n3599.6\n-30\n", "format: {column: v, as: duration, places: 0}",
         "v\n8:05:09\n1:00:00\n-0:00:30\n", NULL},
        {"v\n12.99999\n-0.5\n", "format: {column: v, as: angle, places: 0}",
         "v\n13°00′00″\n-0°30′00″\n", NULL},
        {"v\n2021-07-14T09:05:00Z\n", "format: {column: v, as: timestamp, zone: Europe/Oslo}",
         "v\n2021-07-14T11:05:00+02:00\n", NULL},
        {"v\n2021-07-04\n", "format: {column: v, as: date, format: '%-d %B %Y'}",
         "v\n4 July 2021\n", NULL},
        {"v\n1:02.5\n", "compute: {v: \"format(parse(v, duration) * 60, duration)\"}",
         "v\n1:02:30\n", NULL},
        {"v\n1/3\n", "format: v", "v\n0.(3)\n", "give places"},
        {0},
    };
    assert_piped(cases);
}

Test(typed_values, stages_of_base_60_take_these_forms) {
    static const struct piped cases[] = {
        {"h,a\n3,12°30′\n", "clock: {hour: h, angle: a}\nselect: minutes", "minutes\n18.(63)\n",
         NULL},
        {"t\n1:18:05\n", "sexagesimal: {column: t, into: [h, m, s]}", "t,h,m,s\n1:18:05,1,18,5\n",
         NULL},
        {"t\n-0°30′\n", "sexagesimal: {column: t, into: [d, m], sign: s}",
         "t,d,m,s\n-0°30′,0,30,-\n", NULL},
        {"t\n3pm\n15h00\n", "hands: t", "t\n270\n270\n", NULL},
        {"t\n1:02.5\n1:02.25\n", "base: {column: t, from: 60}", "t\n62.08(3)\n62.41(6)\n",
         "doubt[sixtieths]"},
        {"t\n1:02.30\n", "base: {column: t, from: 60, separator: ':'}", "t\n62.5\n", NULL},
        {"t\n1:02.75\n", "base: {column: t, from: 60}", NULL, "use parse"},
        {"t\n1 2.30\n+1:18:05\n", "base: {column: t, from: 60}", "t\n62.5\n4685\n", NULL},
        {0},
    };
    assert_piped(cases);
}

Test(typed_values, cells_that_mean_one_thing_go_by_value) {
    static const struct piped cases[] = {
        {"d\n5 May 2021\n19 Aug 2020\n2 Feb 2022\n", "sort: d",
         "d\n19 Aug 2020\n5 May 2021\n2 Feb 2022\n", NULL},
        {"d\n5 May 2021\n19 Aug 2020\n2 Feb 2022\n", "group: {max: d}", "d\n2 Feb 2022\n", NULL},
        {"p\n\"$1,250.00\"\n$80.00\n$9.50\n", "sort: p", "p\n$9.50\n$80.00\n\"$1,250.00\"\n", NULL},
        {"p\n\"$1,250.00\"\n$80.00\n$9.50\n", "group: {max: p, sum: {s: p}}",
         "p,s\n\"$1,250.00\",1339.5\n", NULL},
        {"p\n100%\n9%\n", "sort: p", "p\n9%\n100%\n", NULL},
        {"t\n1:00 PM\n11:00 AM\n12:30 AM\n", "sort: t", "t\n12:30 AM\n11:00 AM\n1:00 PM\n", NULL},
        {"t\n10:00:00\n9:59:59\n", "sort: t", "t\n9:59:59\n10:00:00\n", NULL},
        {"a,b\n9:05,10:00\n", "compute: {x: a > b}", "a,b,x\n9:05,10:00,false\n", NULL},
        {"p\n\"4,200.50\"\n", "compute: {s: sum(p), m: max(p)}",
         "p,s,m\n\"4,200.50\",4200.5,4200.5\n", NULL},
        {"w\nMay\nMarch\nApril 1st Street\n5 Guys\n$ign\nAM\n", "sort: w",
         "w\n$ign\n5 Guys\nAM\nApril 1st Street\nMarch\nMay\n", NULL},
        {0},
    };
    assert_piped(cases);
}

Test(typed_values, a_doubt_is_settled_by_the_option_that_it_names) {
    static const struct piped cases[] = {
        {"t\n1:04:10\n28:15\n9:58\n", "sort: t", "t\n1:04:10\n9:58\n28:15\n",
         "doubt[duration-places]"},
        {"t\n1:04:10\n28:15\n9:58\n", "sort: {by: t, as: duration, format: M:SS}",
         "t\n9:58\n28:15\n1:04:10\n", NULL},
        {"d\n1/10/2012\n4/27/2006\n9/9/2009\n", "group: {min: d}", "d\n1/10/2012\n",
         "doubt[date-order]"},
        {"d\n1/10/2012\n4/27/2006\n9/9/2009\n", "group: {min: d, as: date, format: mdy}",
         "d\n4/27/2006\n", NULL},
        {"d\n2020/12\n2020/02\n2021/01\n", "sort: d", "d\n2020/12\n2020/02\n2021/01\n",
         "doubt[ambiguous]"},
        {"d\n2020/12\n2020/02\n2021/01\n", "sort: {by: d, as: date}",
         "d\n2020/02\n2020/12\n2021/01\n", NULL},
        {"p\n$5\n€4\n", "sort: p", "p\n€4\n$5\n", "doubt[units]"},
        {"p\n$5\n€4\n", "sort: {by: p, as: number}", "p\n€4\n$5\n", NULL},
        {"v\n1\nNA\n20\n", "group: {max: v}", "v\nNA\n", "doubt[mode]"},
        {"v\n1\nNA\n20\n", "--unknown=?\n--unknown=NA\ngroup: {max: v, skip_unknown: true}",
         "v\n20\n", NULL},
        {"k;p\na;15,50\nb;1.200\n", "--decimal=,\ngroup: {sum: p}", "p\n1215.5\n", NULL},
        {"k;p\na;15,50\nb;1.200\n", "--decimal=,\nparse: p\ngroup: {sum: p}", "p\n1215.5\n", NULL},
        {"k;p\na;15,50\nb;1.200\n", "--decimal=both\ngroup: {sum: p}", "p\n16.7\n", NULL},
        {"k,amt\nx,5\ny,\n", "group: {sum: amt, count: n}", "amt,n\n,2\n", "doubt[mode]"},
        {"k,amt\nx,5\ny,\n", "group: {sum: amt, count: n, skip_unknown: false}", "amt,n\n,2\n",
         NULL},
        {0},
    };
    assert_piped(cases);
}

Test(typed_values, a_note_points_from_fractions_in_the_output_to_format) {
    write_file("job.yaml",
               "input: {text: \"a,day\\n86165,3/23\\n\"}\nstages: [{compute: {m: a / 577}}]\n");
    struct result result = expect_status(0, shell("decant run job.yaml --strict -o o.csv"));
    assert_contains(result.err, "\"m\" has exact numbers such as \"86165/577\"");
    assert_contains(result.err, "format:");
    write_file("job.yaml",
               "input: {text: \"a,day\\n577,3/23\\n\"}\nstages: [{compute: {m: a / 577}}]\n");
    assert_lacks(expect_status(0, shell("decant run job.yaml -o o.csv")).err, "format:");
}

Test(typed_values, the_unit_of_an_angle_stays_within_its_cosine) {
    write_file("in.csv", "p,a\n$8,60°\n");
    assert_text(
        expect_status(0, shell("decant pipe 'compute: {a: cos(a) * p * cos(a)}' <in.csv")).out,
        "p,a\n$8,2\n");
    write_file("in.csv", "p,a,q\n$8,60°,€1\n");
    assert_contains(
        expect_status(1, shell("decant pipe 'compute: {p: p * cos(a) + q}' <in.csv")).err,
        "doubt[units]");
}

Test(typed_values, a_weekday_number_that_is_not_its_dates_is_a_doubt) {
    write_file("in.csv", "v\n2021-07-14 4\n");
    assert_contains(
        expect_status(
            1, shell("decant pipe \"parse: {column: v, as: date, format: '%%F %%u'}\" <in.csv"))
            .err,
        "doubt[weekday]");
}

Test(typed_values, a_pattern_that_would_give_wrong_dates_stops) {
    static const struct piped cases[] = {
        {"v\n2020-W53-5\n", "parse: {column: v, as: date, format: '%Y-W%V-%u'}", NULL, "Write %G"},
        {"v\n2021-01-01\n", "format: {column: v, as: date, format: '%Y-W%V'}", NULL, "Write %G"},
        {"v\n2021-01-01\n", "format: {column: v, as: date, format: '%G-%m-%d'}", NULL, "Write %Y"},
        {"v\n2021-01-01\n", "format: {column: v, as: date, format: '%Y-%M-%d'}", NULL, "Write %m"},
        {"v\n2021-01-01\n", "format: {column: v, as: date, format: '%F is in week %V'}",
         "v\n2021-01-01 is in week 53\n", NULL},
        {"v\n2021-01-01 53\n", "parse: {column: v, as: date, format: '%F %V'}", NULL,
         "beside the calendar's"},
        {"v\n2021\n", "parse: {column: v, as: date, format: '%G'}", NULL, "only one of"},
        {"v\n53-5\n", "parse: {column: v, as: date, format: '%V-%u'}", NULL, "only one of"},
        {"v\n2021 07 195\n", "parse: {column: v, as: date, format: '%Y %m %j'}", NULL, "%j beside"},
        {"v\n2021 14\n", "parse: {column: v, as: date, format: '%Y %d'}", NULL, "no month"},
        {"v\n2021-07-14 09:05\n", "parse: {column: v, as: date, format: '%F %H:%m'}", NULL,
         "twice"},
        {"v\n2021-W53-1\n", "parse: {column: v, as: date, format: '%G-W%V-%u'}", NULL,
         "year 2021, week 53"},
        {"v\n9999-W52-6\n", "parse: {column: v, as: date, format: '%G-W%V-%u'}", NULL,
         "no day of the calendar"},
        {"v\n2021-W00-1\n", "parse: {column: v, as: date, format: '%G-W%V-%u'}", NULL,
         "not in the format"},
        {"v\n2021-W01-0\n", "parse: {column: v, as: date, format: '%G-W%V-%u'}", NULL,
         "not in the format"},
        {"v\n3600\n", "format: {column: v, as: time, format: '%H %V'}", NULL,
         "no format for a time"},
        {0},
    };
    assert_piped(cases);
}

Test(typed_values, the_calendar_powers_and_trigonometry_agree_with_python) {
    assert_contains(
        expect_status(0, shell("python3 '%s'", project_path("tests/stages/functions_oracle.py")))
            .out,
        "all agree");
}

Test(typed_values, parse_and_format_agree_with_python) {
    assert_contains(
        expect_status(0, shell("python3 '%s'", project_path("tests/stages/values_oracle.py"))).out,
        "all agree");
}

Test(typed_values, a_number_pattern_is_a_spreadsheets_format) {
    static const char *const cases[][3] = {
        {"0", "0.00;(0.00);\"-\"", "-"},
        {"-0.001", "0.00;(0.00)", "0.00"},
        {"-5", "0.0;[Red]0.0", "-5.0"},
        {"12345678", "000-00-0000", "012-34-5678"},
        {"1234567.891", "# ##0.0# \"m\"", "1 234 567.89 m"},
        {"1234567", "#,##0,k", "\"1,235k\""},
        {"7", "[<10]0 \"small\";0", "7 small"},
        {"70", "[<10]0 \"small\";0", "70"},
        {"0", "_($* #,##0_);_($* (#,##0);_($* \"-\"??_)", "$-"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_text(table_after(FORMAT("n\n%s\n", cases[i][0]),
                                FORMAT("- format: {column: n, format: '%s'}\n", cases[i][1])),
                    FORMAT("n\n%s\n", cases[i][2]));
}

Test(typed_values, a_number_that_is_written_with_a_decimal_comma_is_read_back_so) {
    assert_text(table_after("n\n1.125\n2.5\n",
                            "- format: {column: n, format: '0,000'}\n- group: {sum: n}\n"),
                "n\n3.625\n");
}
