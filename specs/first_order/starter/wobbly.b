% Q5  Settings, modes, determinations and background knowledge

:- [world].

:- modeh(1, wobbly(+tower)).
