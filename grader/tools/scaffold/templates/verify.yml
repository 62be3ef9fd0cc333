name: Verify

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install ilp-grader
        env:
          SOURCE: ${{ vars.ILP_GRADER }}
        run: pip install "${SOURCE:?Set the repository variable ILP_GRADER to a git+https address or a wheel}"
      - run: grader verify . --junit verify.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: verify
          path: verify.xml
