# Groups the clocks twice: into 23 groups, and into almost one for each row.
name: group
input: clocks.csv
stages:
  - group: {by: [hour, ampm], count: n, sum: {total: clock}, max: {latest: clock}}
  - group: {by: word, count: n, sum: {total: clock}, min: {earliest: hour}}
    from: input
