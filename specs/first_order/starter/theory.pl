% Q4  prized(+Tower), and any predicates that it needs

:- [world].
