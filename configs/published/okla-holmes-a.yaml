# Okla-Holmes-a!, by Andrew Lin and Emily Morgan (MIT Mystery Hunt 2012).
input: ../../samples/published/okla-holmes-a/input.csv
stages:
  - spell-elements: {column: answer, into: symbol}
  - split: {column: symbol}
  - compute:
      period: element(symbol, 'period')
      group: default(element(symbol, 'group'), symbol) # an actinide shares a group with no other
  # The odd one stands alone, and all the others stand together.
  - group: {by: [answer, period], count: in_period, keep_rows: true}
  - group: {by: [answer, group], count: in_group, keep_rows: true}
  - group: {by: answer, count_distinct: {periods: period, groups: group}, keep_rows: true}
  - filter: {where: (periods == 2 and in_period == 1) or (groups == 2 and in_group == 1)}
  - read: {column: upper(symbol), expect: CORNY CLUES}
