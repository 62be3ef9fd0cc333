# Passing the public checks does not mean full marks: marking uses hidden ones too.
name: Public checks

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    if: ${{ !github.event.repository.is_template }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "{{python}}"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ilp-grader
          key: checks-${{ hashFiles('checks/constraints.txt') }}-${{ env.pythonLocation }}
      - run: python check.py
