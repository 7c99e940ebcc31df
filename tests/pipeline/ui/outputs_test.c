/* A job's `outputs`. */
#include "pipeline/base/files.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(outputs);

static struct result run_with(const char *outputs, const char *flags) {
    write_file("job.yaml",
               FORMAT("input: {files: 'in*.csv'}\nstages: [sort: k]\noutputs: {%s}\n", outputs));
    return shell("decant run job.yaml %s", flags);
}

Test(outputs, a_cell_cannot_steer_a_file_name) {
    write_file("in.csv", "k,n\n../../x,1\n/etc/y,2\nA,3\n,4\na,5\n..,6\nA,7\n");
    expect_status(0, run_with("'by/{k}.csv': input, all.tsv: 1", ""));
    assert_text(shell("LC_ALL=C ls -A by").out,
                "%2E%2E.csv\n%2E.%2F..%2Fx.csv\n%2Fetc%2Fy.csv\n(blank).csv\nA.csv\na.csv\n");
    assert_text(read_file("by/A.csv"), "k,n\nA,3\nA,7\n");
    write_file("in.csv", "k,n\nb,1\n");
    write_file("by/A.csv", "mine now\n");
    expect_status(0, shell("decant run job.yaml --memory 1K"));
    assert_text(shell("LC_ALL=C ls -A by").out, "A.csv\nb.csv\n");
}

Test(outputs, they_stay_under_the_jobs_folder_and_off_what_it_reads) {
    static const char *const names[] = {"../x.csv", "/tmp/x.csv", ".git/config",
                                        "up/x.csv", "link.csv",   "in.csv",
                                        "in2.csv",  "job.yaml",   "'{k}.yaml'"};
    write_file("in.csv", "k\njob\n");
    expect_status(0, shell("ln -s .. up && echo mine >mine.csv && ln -s mine.csv link.csv"));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(
            expect_status(2, run_with(FORMAT("first.csv: 1, %s: 1", names[i]), "--overwrite")).err,
            "the output ");
    cr_expect(!path_exists("first.csv"));
    assert_text(read_file("mine.csv"), "mine\n");
}

Test(outputs, only_decants_own_files_are_replaced) {
    write_file("in.csv", "k\n1\n");
    write_file("b.csv", "mine\n");
    assert_contains(expect_status(2, run_with("new/a.csv: 1, b.csv: 1", "")).err, "--overwrite");
    cr_expect(!path_exists("new"));
    expect_status(0, shell("decant run job.yaml --overwrite"));
    write_file("in.csv", "k\n2\n");
    expect_status(0, shell("decant run job.yaml"));
    assert_text(read_file("b.csv"), "k\n2\n");
    write_file("b.csv", "k\n2\nmy note\n");
    expect_status(2, shell("decant run job.yaml"));
    assert_text(read_file("b.csv"), "k\n2\nmy note\n");
}

Test(outputs, none_is_written_unless_the_whole_job_holds) {
    write_file("job.yaml", "input: {text: \"k\\n1\\n1\\n\"}\nstages: [sort: k, assert: {unique: "
                           "k}]\noutputs: {a.csv: sort}\n");
    assert_contains(expect_status(1, shell("decant run job.yaml")).err, "outputs are not written");
    expect_status(0, shell("decant run job.yaml --until sort"));
    cr_expect(!path_exists("a.csv"));
}

Test(outputs, the_monthly_job_gives_the_totals_that_were_added_up_apart) {
    expect_status(0, shell("mkdir configs samples && cp '%s' configs && cp -r '%s' samples",
                           project_path("configs/monthly-exports.yaml"),
                           project_path("samples/exports")));
    expect_status(0, shell("decant run --strict configs/monthly-exports.yaml"));
    assert_text(shell("decant show configs/results/2025-totals.xlsx --to csv").out,
                read_file("samples/exports/totals.csv"));
    assert_contains(shell("gzip -dc configs/results/2025-orders.csv.gz").out,
                    "\n2025-01-29,ACME LTD,NORTH,-30,,../samples/exports/2025-01.csv.gz\n");
}

Test(outputs, no_old_file_is_left_among_the_new_without_a_word) {
    write_file("in.csv", "k\nnorth\nsouth\n");
    expect_status(0, run_with("'by/{k}.csv': input", ""));
    write_file("in.csv", "k\nNorth\n");
    write_file("by/south.csv", "mine now\n");
    assert_contains(expect_status(0, run_with("'by/{k}.csv': input", "")).err,
                    "by/south.csv any more, but it was changed");
    assert_text(shell("cat by/?orth.csv").out, "k\nNorth\n");
}

Test(outputs, the_flag_may_not_name_a_future_input_or_a_file_of_a_split) {
    write_file("in.csv", "k\nnorth\n");
    assert_contains(expect_status(2, run_with("", "-o ./in2.csv")).err, "inputs of the next run");
    assert_contains(expect_status(2, run_with("'by/{k}.csv': input", "-o by/north.csv")).err,
                    "one of the job's outputs");
    expect_status(0, run_with("'by/{k}.csv': input", "-o all.csv"));
}

Test(outputs, a_run_removes_only_what_the_same_parameters_and_input_wrote) {
    write_file("job.yaml", "params: {m: 1}\ninput: $m.csv\noutputs: {'by/{k}.csv': input}\n");
    expect_status(
        0, shell("for k in 1 2 3; do printf 'k\\n%%s\\n' $k >$k.csv; done; decant run job.yaml && "
                 "decant run job.yaml --set m=2 && decant run job.yaml --input 3.csv"));
    write_file("1.csv", "k\n4\n");
    assert_text(shell("decant run job.yaml; ls by").out, "2.csv\n3.csv\n4.csv\n");
}

Test(outputs, a_value_has_the_same_name_whichever_others_there_are) {
    const char *start = "01234567890123456789012345678901234567890123456789";
    write_file("in.csv", FORMAT("k\n%sa\n%sb\n(blank)\n\"\"\n", start, start));
    expect_status(0, run_with("'by/{k}.csv': input", ""));
    assert_text(shell("ls by | wc -l").out, "4\n");
    const char *name = shell("grep -l 9b by/*").out;
    write_file("in.csv", FORMAT("k\n%sb\n", start));
    assert_text(shell("decant run job.yaml; ls by/*").out, name);
    write_file("in.csv", "k,n\na-b,c\na,b-c\n");
    assert_contains(expect_status(2, run_with("'{k}-{n}.tsv': input", "")).err,
                    "would go to one file");
}

Test(outputs, a_users_file_with_the_same_bytes_is_not_adopted) {
    write_file("in.csv", "k\n1\n");
    write_file("backup.csv", "k\n1\n");
    expect_status(0, run_with("backup.csv: 1", ""));
    write_file("in.csv", "k\n2\n");
    assert_contains(expect_status(2, shell("decant run job.yaml")).err, "--overwrite");
    assert_text(read_file("backup.csv"), "k\n1\n");
}

Test(outputs, a_clone_replaces_and_removes_the_outputs_that_came_with_it) {
    write_file("in.csv", "k\n1\n");
    expect_status(0, run_with("all.csv: 1, 'by/{k}.csv': 1", ""));
    expect_status(0, shell("mkdir clone && cp -r .job* job.yaml *.csv by clone"));
    write_file("clone/in.csv", "k\n2\n");
    assert_text(
        expect_status(
            0, shell("decant run clone/job.yaml --out other; cat clone/all.csv; ls clone/by"))
            .out,
        "k\n2\n2.csv\n");
}

/* The line is the one that the first format has for "k\n1\n". */
Test(outputs, a_list_of_the_first_format_still_says_which_files_may_be_replaced) {
    write_file("in.csv", "k\n2\n");
    write_file("all.csv", "k\n1\n");
    expect_status(0, shell("mkdir -p out/job"));
    write_file("out/job/.outputs", "f11801d1c5f79f981abc8c81dca395f7\tall.csv\tall.csv\n");
    expect_status(0, run_with("all.csv: 1", ""));
    assert_text(read_file("all.csv"), "k\n2\n");
}

Test(outputs, two_jobs_with_one_name_leave_each_others_files_alone) {
    for (int i = 1; i <= 2; i++)
        write_file(
            FORMAT("%d.yaml", i),
            FORMAT("name: same\ninput: {text: \"k\\n%d\"}\noutputs: {'by/{k}.csv': input}\n", i));
    assert_text(shell("decant run 1.yaml; decant run 2.yaml; ls by").out, "1.csv\n2.csv\n");
}

Test(outputs, a_kill_at_any_write_leaves_only_whole_files_that_the_next_run_owns) {
    write_file("in.csv", "k,n\na,1\nb,1\n");
    expect_status(0, run_with("'by/{k}.csv': 1", ""));
    expect_status(0, shell("mkdir before; cp -a out by .job.yaml.outputs before"));
    int at = 0;
    for (bool was_killed = true; was_killed;) {
        write_file("in.csv", "k,n\nb,2\nc,2\n");
        was_killed =
            shell("rm -rf out by; cp -a before/. .; LD_PRELOAD='%s' FAULT_AT=%d FAULT_KIND=kill "
                  "exec '%s' run job.yaml",
                  project_path("build/faults/writes.so"), ++at, project_path("build/decant"))
                .status;
        assert_text(shell("ls -A . by | grep part; wc -l by/* | grep -v '2 by\\|total'").out, "");
        write_file("in.csv", "k,n\nc,3\n");
        assert_text(expect_status(0, shell("'%s' run job.yaml && cat by/* && find . -name '*.part'",
                                           project_path("build/decant")))
                        .out,
                    "k,n\nc,3\n");
    }
    cr_assert(at > 20);
}

Test(outputs, runs_at_once_leave_the_outputs_of_the_last) {
    write_file("job.yaml", "params: {n: 0}\ninput: {text: \"k\\n$n\"}\nhistory: {keep: "
                           "1}\noutputs: {a.xlsx: input, b.csv: input}\n");
    assert_text(shell("for n in 1 2 3 4 5 6; do (decant run job.yaml -q --set n=$n || echo failed) "
                      "& done; wait")
                    .out,
                "");
    const char *last = shell("decant show out/job/latest --to csv").out;
    assert_text(read_file("b.csv"), last);
    assert_text(shell("decant show a.xlsx --to csv").out, last);
}

Test(outputs, no_copy_is_more_readable_than_the_input) {
    write_file("in.csv", "k\n1\n");
    write_file("last.csv", "old\n");
    expect_status(0, shell("umask 022; chmod 644 last.csv; chmod 600 in.csv"));
    expect_status(0, run_with("'by/{k}.xlsx': 1", "-o last.csv"));
    expect_status(0,
                  shell("chmod 644 job.yaml; sed -i s/1$/2/ out/job/latest/01*; decant fix "
                        "job.yaml && decant run job.yaml && decant report job.yaml -o page.html"));
    assert_text(shell("find . -type f -perm /077 ! -name .lock").out, "./job.yaml\n");
}
