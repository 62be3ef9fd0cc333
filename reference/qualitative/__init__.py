"""Learning qualitative models, after Bratko and Šuc, "Learning Qualitative Models", AI Magazine 24(4), 2003.

``quin`` learns qualitative trees from numeric tables. ``qde`` learns qualitative differential equations from
behaviours.
"""
