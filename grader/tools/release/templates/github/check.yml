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
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "{{python}}"
      - uses: actions/cache/restore@v5
        id: cache
        with:
          path: ~/.cache/ilp-grader
          key: checks-${{ hashFiles('checks/constraints.txt') }}-${{ env.pythonLocation }}
      - run: python check.py
      # What was installed is kept even when a check fails.
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() && steps.cache.outputs.cache-hit != 'true' }}
        with:
          path: ~/.cache/ilp-grader
          key: ${{ steps.cache.outputs.cache-primary-key }}
