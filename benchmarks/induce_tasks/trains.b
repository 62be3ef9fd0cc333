:- set(i, 3).
:- set(clauselength, 7).
:- modeh(1, TARGET(+train)).
:- modeb(*, has_car(+train, -car)).
:- modeb(*, has_load(+car, -load)).
:- modeb(1, short(+car)).
:- modeb(1, long(+car)).
:- modeb(1, two_wheels(+car)).
:- modeb(1, three_wheels(+car)).
:- modeb(1, roof_open(+car)).
:- modeb(1, roof_flat(+car)).
:- modeb(1, roof_closed(+car)).
:- modeb(1, zero_load(+load)).
:- modeb(1, one_load(+load)).
:- modeb(1, two_load(+load)).
:- modeb(1, three_load(+load)).
:- modeb(1, circle(+load)).
:- modeb(1, triangle(+load)).
:- modeb(1, rectangle(+load)).
:- modeb(1, diamond(+load)).
:- modeb(1, hexagon(+load)).
:- modeb(1, inverted_triangle(+load)).
