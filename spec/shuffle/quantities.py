"""The quantities in which the proofs are written: U′, Q, R, R_ℓ, Q̃, and the tolerances τ′."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from limitcheck.spec.shuffle.distributions import IID, Law, Markov, Product
from limitcheck.spec.shuffle.patterns import Pattern


def rearranged(target: Pattern, learned: int) -> Pattern:
    """U′[1,L]: the target with the element after the first `learned` moved to the end."""
    return (*target[:learned], *target[learned + 1 :], target[learned])


def chances(pattern: Pattern, letters: Law) -> list[Fraction]:
    """p_1, p_2, …: how likely a letter is to lie in each element."""
    return [sum((letters[a] for a in element), Fraction(0)) for element in pattern]


def _progress(size: int, steps: Iterable[Sequence[Fraction]]) -> list[list[Fraction]]:
    """The law of the number of elements matched after 0, 1, 2, … letters.

    A step gives one letter's chance to match each element.
    """
    rows = [[Fraction(1), *[Fraction(0)] * size]]
    for step in steps:
        rows.append(masses := rows[-1].copy())
        for j in reversed(range(size)):
            if moved := masses[j] and masses[j] * step[j]:
                masses[j] -= moved
                masses[j + 1] += moved
    return rows


def progress(p: Sequence[Fraction], i: int) -> list[Fraction]:
    """Q(j,i) for each j: i letters match exactly j elements. The last entry is "all of them"."""
    return _progress(len(p), [p] * i)[i]


def completion(p: Sequence[Fraction], horizon: int) -> list[list[Fraction]]:
    """R[j][i] for i ≤ horizon: the j-th element is matched exactly at letter i (Equation 5)."""
    rows = [[Fraction(1), *[Fraction(0)] * horizon]]
    for chance in p:
        row, miss = [Fraction(0)], 1 - chance
        for i in range(horizon):
            row.append(chance * rows[-1][i] + miss * row[i])
        rows.append(row)
    return rows


def chain_completion(chain: Markov, letter: str, rest: Pattern, horizon: int) -> list[Fraction]:
    """R_ℓ(|rest|, i) for i ≤ horizon: after `letter`, the chain completes `rest` at step i."""
    done, masses = [], {(0, letter): Fraction(1)}
    for _ in range(horizon + 1):
        done.append(sum((m for (j, _), m in masses.items() if j == len(rest)), Fraction(0)))
        following: dict[tuple[int, str], Fraction] = defaultdict(Fraction)
        for (j, last), mass in masses.items():
            if j < len(rest):
                for a, probability in chain.transitions[last].items():
                    following[j + (a in rest[j]), a] += mass * probability
        masses = following
    return done


def lead(target: Pattern, chain: Markov, learned: int, h: int) -> Fraction:
    """G(ℓ,h) = Σ_{i<n−h} R_{ℓ+1}(L−ℓ−1, i): by at least this much the right letter leads in Ψ."""
    (letter,) = target[learned]
    steps = chain_completion(chain, letter, target[learned + 1 :], chain.n - h - 1)
    return sum(steps, Fraction(0))


def suffix_progress(target: Pattern, product: Product, i: int) -> list[Fraction]:
    """Q̃(j,i) for j ≤ L: the longest suffix of U in the last i letters has length j."""
    return suffix_rows(target, product, i)[i]


def suffix_rows(target: Pattern, product: Product, most: int) -> list[list[Fraction]]:
    """`suffix_progress` for each i up to `most`."""
    laws = reversed(product.positions[product.n - most :])
    return _progress(len(target), (chances(target[::-1], law) for law in laws))


def iid_gap(target: Pattern, iid: IID, learned: int) -> Fraction:
    """Q(L−1,n−1), which depends on ℓ through U′."""
    return progress(chances(rearranged(target, learned), iid.letters), iid.n - 1)[-2]


def _partial_elements(target: Pattern, alphabet: str) -> list[int]:
    """Each ℓ for which U_{ℓ+1} is not all of Σ, so that there are two clusters to tell apart."""
    return [learned for learned, element in enumerate(target) if element != set(alphabet)]


def exact_iid_tolerance(target: Pattern, iid: IID) -> Fraction:
    """τ′ of Lemma 2, at the worst ℓ that has two clusters. Any tolerance does if none has."""
    gaps = (iid_gap(target, iid, learned) for learned in _partial_elements(target, iid.alphabet))
    return min(gaps, default=Fraction(1)) / 5


def exact_markov_tolerance(target: Pattern, chain: Markov) -> Fraction:
    """τ′ of Lemma 3, with h = ℓ."""
    return min(lead(target, chain, h, h) / (3 * (chain.n - h)) for h in range(len(target)))


def exact_product_tolerance(target: Pattern, product: Product) -> Fraction:
    """τ′ of Lemma 11, at the worst ℓ < L that has two clusters, and the best h that can occur.

    While V holds only elements that are all of Σ, it always ends at h = ℓ.
    """
    size, n, partial = len(target), product.n, _partial_elements(target, product.alphabet)
    rows = suffix_rows(target, product, n - 1)[::-1]

    def gap(learned: int) -> Fraction:
        last = learned if learned == partial[0] else n - 1
        return max(row[size - learned - 1] for row in rows[learned : last + 1])

    return min(map(gap, partial), default=Fraction(1)) / 5
