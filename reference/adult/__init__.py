"""A whole study of the Adult census data with J48, in steps that a student can follow.

Read ``study.py`` for the plan and ``steps.py`` for the ways of preparing the data.
Data: Barry Becker and Ronny Kohavi (1996), *Adult*, UCI Machine Learning Repository, CC BY 4.0.
"""
