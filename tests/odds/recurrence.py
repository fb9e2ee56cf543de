"""The textbook recurrence in plain Python: the tests' oracle and the benchmark's yardstick."""

# Attack and defence, in the order of loss.
VALUES = {"infantry": (1, 2), "armor": (3, 2), "fighter": (3, 4), "bomber": (4, 1)}

# Attackers and defenders as counts of the kinds above, and the attacker's chance to win.
TABLE = [
    ((6, 2, 0, 0), (5, 0, 1, 0), 0.6627242722),
    ((20, 8, 4, 1), (25, 4, 3, 0), 0.4935842862),
    ((60, 25, 10, 5), (80, 10, 10, 0), 0.3349918301),
]


def spelled(counts):
    return ", ".join(f"{n} {kind}" for kind, n in zip(VALUES, counts, strict=True) if n)


def _hits(counts, side):
    """For each number of units left, the chance of each number of hits."""
    needs = [pair[side] for pair, n in zip(VALUES.values(), counts, strict=True) for _ in range(n)]
    table = [[1.0]]
    for need in reversed(needs):
        p, last = need / 6, table[-1]
        table.append([a * (1 - p) + b * p for a, b in zip([*last, 0], [0, *last], strict=True)])
    return table


def attacker_wins(attackers, defenders):
    attack, defence = _hits(attackers, 0), _hits(defenders, 1)
    wins = [[float(a > 0 and d == 0) for d in range(len(defence))] for a in range(len(attack))]
    for a in range(1, len(attack)):
        for d in range(1, len(defence)):
            total = 0.0
            for lost, q in enumerate(defence[d][:a]):
                row = wins[a - lost]
                for killed, p in enumerate(attack[a]):
                    total += p * q * row[d - killed if killed < d else 0]
            wins[a][d] = total / (1 - attack[a][0] * defence[d][0])
    return wins[-1][-1]
