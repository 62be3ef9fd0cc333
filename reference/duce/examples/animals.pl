% Eleven animals, after the taxonomy in Muggleton's paper on Duce (IJCAI 1987).

:- op(300, xfx, <-).

blackbird <- [beak, black, legs2, tail, wings].
chimp <- [brown, hairy, legs2, tail, no_wings].
eagle <- [beak, golden, legs2, tail, wings].
elephant <- [grey, legs4, big, tail, trunk, no_wings].
elephant <- [grey, legs4, small, tail, trunk, no_wings].
falcon <- [beak, brown, legs2, big, tail, wings].
gorilla <- [black, hairy, legs2, no_tail, no_wings].
lemur <- [grey, legs2, tail, no_wings].
man <- [brown, not_hairy, legs2, big, no_tail, no_wings].
man <- [pink, not_hairy, legs2, small, no_tail, no_wings].
sparrow <- [beak, brown, legs2, small, tail, wings].
