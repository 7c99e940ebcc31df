#!/bin/sh
# run PROGRAM: takes a build with ThreadSanitizer through every part that uses threads.
set -eu

program=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export TSAN_OPTIONS='halt_on_error=1 exitcode=66'

# Older versions of the sanitizer cannot start where addresses are widely randomised.
launcher=
if setarch -R true 2>/dev/null; then launcher='setarch -R'; fi

passed=0
expect() {
    wanted=$1
    shift
    status=0
    $launcher "$program" "$@" >log 2>&1 || status=$?
    if [ "$status" != "$wanted" ]; then
        head -c 20000 log
        echo "decant $*: status $status, not $wanted" >&2
        exit 1
    fi
    passed=$((passed + 1))
}

awk 'BEGIN {
    print "n,word,note"
    for (i = 1; i <= 50000; i++) printf "%d,w%d,%s\n", i * 7 % 29, i * 7919 % 1000, i % 9 ? "ok" : "\"a \"\"b\"\"\""
}' >in.csv
printf 'n,said\n1,"say ""one"""\n2,two\n' >names.csv
cat >job.yaml <<'JOB'
input: in.csv
inputs: {names: names.csv}
stages:
  - a1z26: {column: n, into: letter}
    on_error: blank
  - sort: [word, letter]
  - filter: {column: note, match: 'o|b'}
  - element: {column: n, into: symbol}
  - read: letter
JOB

expect 2 run job.yaml --threads 4 --batch 2K
expect 0 run job.yaml --threads 4 --keep-going
expect 0 run job.yaml --threads 4 --keep-going
expect 0 run job.yaml --threads 8 --keep-going --force --batch 4K --memory 256K
cat >keyed.yaml <<'JOB'
mode: data
input: in.csv
stages:
  - number: {by: word, order_by: n}
  - previous: {column: n, into: before, by: word}
  - group: {by: word, mean: {usual: n}, keep_rows: true}
  - group: {by: [word, number], sum: n, max: before, stddev: usual}
JOB
expect 0 run keyed.yaml --threads 4 --batch 8K
expect 0 run keyed.yaml --threads 4 --force --memory 16M

awk 'BEGIN { for (i = 1; i <= 150000; i++) printf "{\"n\": %d, \"k%d\": {\"w\": \"é%d\"}}\n", i, i % 3, i }' | gzip >in.jsonl.gz
echo 'input: in.jsonl.gz' >lines.yaml
expect 0 run lines.yaml --threads 4
echo "ThreadSanitizer: $passed passed, 0 failed"
