import itertools
import random

import pandas as pd
from scipy import stats


def cut_points(values, labels):
    distinct = sorted(set(values))
    cuts = []
    for u, v in zip(distinct, distinct[1:]):
        here = {label for value, label in zip(values, labels) if value in (u, v)}
        if len(here) > 1:
            cuts.append((u + v) / 2)
    return cuts


def binarize(train, labels, test):
    train, test = pd.DataFrame(train), pd.DataFrame(test)
    cuts = [(a, cut) for a in reversed(train.columns) for cut in cut_points(list(train[a]), labels)]
    return [pd.DataFrame({f"{a} > {cut}": frame[a] > cut for a, cut in cuts}) for frame in (train, test)]


def is_consistent(bits, labels, level, columns):
    for i in range(len(bits)):
        for j in range(i):
            if labels[i] != labels[j]:
                need = min(level, sum(a != b for a, b in zip(bits[i], bits[j])))
                if sum(bits[i][c] != bits[j][c] for c in columns) < need:
                    return False
    return True


def eliminate(bits, labels, level):
    """A smallest mapping can have nothing to spare."""
    for size in range(len(bits[0]) + 1):
        for columns in itertools.combinations(range(len(bits[0])), size):
            if is_consistent(bits, labels, level, columns):
                return set(columns)


def count(term, rows):
    return sum(all(row[c] == bit for c, bit in term.items()) for row in rows)


def prime_patterns(positives, negatives, max_degree):
    def is_pattern(term):
        return count(term, positives) > 0 and count(term, negatives) == 0

    found = []
    for choice in itertools.product([None, 1, 0], repeat=len(positives[0])):
        term = {c: bit for c, bit in enumerate(choice) if bit is not None}
        if 1 <= len(term) <= max_degree and is_pattern(term):
            shorter = [{c: bit for c, bit in term.items() if c != gone} for gone in term]
            if not any(is_pattern(less) for less in shorter):
                found.append(term)
    return found


def dichotomy(rows, classes, signs):
    kept, targets = [], []
    for row, k in zip(rows, classes):
        if signs[k] != 0:
            kept.append(row)
            targets.append(1 if signs[k] > 0 else -1)
    return kept, targets


def losses(matrix, outputs):
    total = [0] * len(matrix[0])
    for row, output in zip(matrix, outputs):
        for k, sign in enumerate(row):
            total[k] += max(0, -sign * output)
    return total


def tabu_search(size, score, tenure, patience):
    term = set(range(size))
    best, recent, since = set(term), [], 0
    while since < patience:
        options = []
        for j in range(size):
            new = term - {j} if j in term else term | {j}
            if new and (j not in recent or score(new) > score(best)):
                options.append((score(new), j, new))
        if not options:
            break
        value, j, term = max(options)
        recent = (recent + [j])[-tenure:]
        if value > score(best):
            best, since = set(term), 0
        else:
            since += 1
    return best


def errors(learner, halves):
    rates = []
    for train, test in (halves, halves[::-1]):
        predict = learner([row for row, _ in train], [label for _, label in train])
        rates.append(sum(predict(row) != label for row, label in test) / len(test))
    return rates


def halve(rows, labels):
    examples = list(zip(rows, labels))
    random.shuffle(examples)
    examples.sort(key=lambda example: example[1])
    return examples[0::2], examples[1::2]


def five_by_two(rows, labels, first, second):
    result = []
    for _ in range(5):
        halves = halve(rows, labels)
        ours, theirs = errors(first, halves), errors(second, halves)
        result.append([ours[0] - theirs[0], ours[1] - theirs[1]])
    return result


def variance_sum(d):
    return sum((x - (a + b) / 2) ** 2 for a, b in d for x in (a, b))


def t_test(d):
    t = d[0][0] / (variance_sum(d) / 5) ** 0.5
    return t, 2 * (1 - stats.t.cdf(abs(t), 5))


def f_test(d):
    f = sum(x * x for pair in d for x in pair) / (2 * variance_sum(d))
    return f, 1 - stats.f.cdf(f, 10, 5)
