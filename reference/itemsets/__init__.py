"""Frequent, closed and maximal itemsets, and association rules."""

from reference.itemsets.baskets import read_baskets
from reference.itemsets.mining import (
    Association,
    association_rules,
    closed_itemsets,
    frequent_itemsets,
    maximal_itemsets,
)
from reference.itemsets.transactions import Interval, Transactions

__all__ = [
    "Association",
    "Interval",
    "Transactions",
    "association_rules",
    "closed_itemsets",
    "frequent_itemsets",
    "maximal_itemsets",
    "read_baskets",
]
