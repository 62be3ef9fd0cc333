% An invented family, from which to learn ancestor/2. Try: reference induce family

:- modeh(*, ancestor(+person, +person)).
:- modeb(*, parent(+person, -person)).
:- modeb(*, ancestor(+person, +person)).

:- determination(ancestor/2, parent/2).
:- determination(ancestor/2, ancestor/2).

parent(ada, ben).   parent(ada, cleo).
parent(ben, dev).   parent(ben, eli).
parent(cleo, fay).  parent(dev, gus).
parent(fay, hal).   parent(gus, ivy).
