"""The compiled steps of C4.5. Start reading at ``build.py``.

Sums that end up in the tree are added in Weka's order, one term at a time, because their last bits can
decide a tie or a rounded count. No step recurses, so a tree may be as deep as memory allows.
"""
