:- set(i, 3).
:- set(clauselength, 5).
:- modeh(1, TARGET(+drug, +drug)).
:- modeb(*, x_subst(+drug, -count, -group)).
:- modeb(*, alk_groups(+drug, -count)).
:- modeb(*, r_subst_1(+drug, -first)).
:- modeb(*, r_subst_2(+drug, -second)).
:- modeb(*, r_subst_3(+drug, -count)).
:- modeb(*, ring_substitutions(+drug, -count)).
:- modeb(*, n_val(+drug, -count)).
:- modeb(*, ring_subst_2(+drug, -group)).
:- modeb(*, ring_subst_3(+drug, -group)).
:- modeb(*, ring_subst_4(+drug, -group)).
:- modeb(*, ring_subst_5(+drug, -group)).
:- modeb(*, ring_subst_6(+drug, -group)).
:- modeb(1, polar(+group, -polar)).
:- modeb(1, size(+group, -size)).
:- modeb(1, flex(+group, -flex)).
:- modeb(1, h_doner(+group, -h_doner)).
:- modeb(1, h_acceptor(+group, -h_acceptor)).
:- modeb(1, pi_doner(+group, -pi_doner)).
:- modeb(1, pi_acceptor(+group, -pi_acceptor)).
:- modeb(1, polarisable(+group, -polarisable)).
:- modeb(1, sigma(+group, -sigma)).
:- modeb(*, gt(+count, -count)).
:- modeb(*, great_polar(+polar, -polar)).
:- modeb(*, great_size(+size, -size)).
:- modeb(*, great_flex(+flex, -flex)).
:- modeb(*, great_h_don(+h_doner, -h_doner)).
:- modeb(*, great_h_acc(+h_acceptor, -h_acceptor)).
:- modeb(*, great_pi_don(+pi_doner, -pi_doner)).
:- modeb(*, great_pi_acc(+pi_acceptor, -pi_acceptor)).
:- modeb(*, great_polari(+polarisable, -polarisable)).
:- modeb(*, great_sigma(+sigma, -sigma)).
