"""C4.5 release 8 (Quinlan, 1993 and 1996), as Weka's J48 computes it.

``reference.j48`` is the public face of this package. It is apart from it so that the command starts
without importing scikit-learn.
"""
