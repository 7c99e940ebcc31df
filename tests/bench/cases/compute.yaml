input: clocks.csv
stages:
  - compute:
      turn: (clock * 7 + hour) % 26 + 1
      half: 'if(ampm == "PM" and angle > 0, "late", "early")'
