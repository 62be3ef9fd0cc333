:- set(i, 3).
:- set(clauselength, 7).
:- modeh(1, TARGET(+state)).
:- modeb(*, piece(+state, -piece)).
:- modeb(*, contact(+piece, -piece)).
:- modeb(1, coord1(+piece, -number)).
:- modeb(1, coord2(+piece, -number)).
:- modeb(1, size(+piece, -number)).
:- modeb(1, blue(+piece)).
:- modeb(1, green(+piece)).
:- modeb(1, red(+piece)).
:- modeb(1, upright(+piece)).
:- modeb(1, lhs(+piece)).
:- modeb(1, rhs(+piece)).
:- modeb(1, strange(+piece)).
:- modeb(1, small(+number)).
:- modeb(1, medium(+number)).
:- modeb(1, large(+number)).
