"""What is found in the text of a student's PDF."""

from specs.comp3411.reading.answers import verdict
from specs.comp3411.report.audit import findings
from specs.comp3411.report.typed_trees import find_trees

RUN = """Scheme: weka.classifiers.trees.J48 -C 0.25 -M 2
Options: -U
Instances: 100
Attributes: 3
Test mode: split 66.0% train, remainder test
age <= 30: <=50K (40.0/4.0)
age > 30
|   status = Married-civ-
spouse: >50K (35,5/5.0)
|   status = Never: <=50K (24.5)
Number of Leaves  : \t3
Size of the tree : \t5
=== Evaluation on test split ===
Correctly Classified Instances 29 85.2941 %
Incorrectly Classified Instances 5 14.7059 %
UnClassified Instances 0
Total Number of Instances 34
  a  b   <-- classified as
 9 3 |  a = >50K
  2 20 |  b = <=50K
It gets 85.29% right.
"""
TREES = [
    "Length = long: skips (7.0)\nLength = short\n| Thread = new: reads\n| Thread = followup\n"
    "| | Author = known: reads\n| | Author = unknown: skips\n",
    "So {'Length': {'long': 'skips', 'short': {\"Thread\": {'new': 'reads', 'followup': 'skips'}}}} it is.",
]


def test_any_text_has_findings_on_its_runs(fuzz):
    def read(text):
        assert list(findings(text, {}))

    fuzz(read, [RUN, RUN.replace("Evaluation on test split", "Stratified cross-validation")], long=10)


def test_any_tree_that_is_found_has_a_verdict(fuzz):
    def read(text):
        assert all(map(verdict, find_trees(text)[:10]))

    fuzz(read, TREES, long=10)
