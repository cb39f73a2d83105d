"""The claims of the appendix of “Learning Shuffle Ideals Under Restricted Distributions”."""

from limitcheck.checkers.claims.papers import NumberedResult, Paper, claims_of

_RESULTS = [
    NumberedResult(
        "lemma-1",
        "One scan of a string x from the left decides whether x holds a pattern U as a "
        "subsequence, and finds the shortest prefix of x that does.",
        headline="one scan matches a pattern",
    ),
    NumberedResult(
        "lemma-5",
        "Under i.i.d. letters, if positive strings and the letter a are not rare, then the query "
        "“how likely is a positive label if a follows the part learnt so far?” has a condition of "
        "polynomially large probability.",
        headline="i.i.d.: the next-letter query is legitimate",
    ),
    NumberedResult(
        "lemma-2",
        "Under i.i.d. strings of n letters from an alphabet of s, O(sn) conditional statistical "
        "queries identify the target pattern exactly, at a tolerance that depends on the target.",
        headline="i.i.d.: exact learning in O(sn) queries",
    ),
    NumberedResult(
        "lemma-6",
        "Call a distribution strongly unimodal if its convolution with every unimodal one is "
        "unimodal. The convolution of two strongly unimodal distributions is strongly unimodal.",
        headline="convolution keeps strong unimodality",
    ),
    NumberedResult(
        "lemma-7",
        "A distribution H on the integers is strongly unimodal exactly when it is log-concave: "
        "H(i)² ≥ H(i−1)·H(i+1) for all i. The paper quotes this from earlier work.",
        headline="strongly unimodal means log-concave",
    ),
    NumberedResult(
        "corollary-3",
        "Every strongly unimodal distribution is unimodal.",
        headline="strongly unimodal implies unimodal",
    ),
    NumberedResult(
        "lemma-8",
        "The number of i.i.d. letters that it takes to match the first j elements of a pattern has "
        "a strongly unimodal distribution.",
        headline="the time to match is strongly unimodal",
    ),
    NumberedResult(
        "corollary-4",
        "The number of i.i.d. letters that it takes to match the first j elements of a pattern has "
        "a unimodal distribution.",
        headline="the time to match is unimodal",
    ),
    NumberedResult(
        "lemma-9",
        "The likeliest number of i.i.d. letters that it takes to match the first j elements of a "
        "pattern grows strictly with j. Of two equally likely numbers, the larger counts.",
        headline="the likeliest time to match grows",
    ),
    NumberedResult(
        "theorem-1",
        "Under i.i.d. strings of n letters from an alphabet of s, any shuffle ideal can be learnt "
        "with error at most ε from O(sn) conditional statistical queries of tolerance "
        "ε²/(40sn² + 4ε), or from O(sn) plain ones of a smaller polynomial tolerance.",
        headline="i.i.d.: error ε in O(sn) queries",
        main=True,
    ),
    NumberedResult(
        "lemma-3",
        "Under a Markov chain on s letters in which every start, transition and length up to n is "
        "possible, O(sn²) conditional statistical queries identify a target word exactly, at a "
        "tolerance that depends on the target.",
        headline="Markov: exact learning in O(sn²) queries",
    ),
    NumberedResult(
        "lemma-10",
        "Under a Markov chain whose transitions and lengths are not rare, if positive strings are "
        "not rare, then the learner finds a position at which each query about the next letter has "
        "a condition of polynomially large probability.",
        headline="Markov: the next-letter query is legitimate",
    ),
    NumberedResult(
        "theorem-2",
        "Under a Markov chain on s letters in which every start, transition and length up to n is "
        "possible, the shuffle ideal of any word can be learnt with error at most ε from O(sn²) "
        "conditional statistical queries of tolerance ε/(3n² + 2n + 2), or from O(sn²) plain ones "
        "of a smaller tolerance.",
        headline="Markov: error ε in O(sn²) queries",
        main=True,
    ),
    NumberedResult(
        "lemma-11",
        "Under a product distribution on n positions, each of which can hold any of s letters, "
        "O(sn) conditional statistical queries identify the target pattern exactly, at a tolerance "
        "that depends on the target.",
        headline="product laws: exact learning",
    ),
    NumberedResult(
        "theorem-4",
        "Under a product distribution on n positions, each of which can hold any of s letters, the "
        "learner of Figure 2 skips intervals that say little about the label. With O(sn^{C+2}) "
        "statistical queries, it errs with probability at most ε on the strings that skip at most "
        "C intervals.",
        headline="product laws: error ε within C skips",
        main=True,
    ),
    NumberedResult(
        "lemma-4",
        "When any distribution is allowed, a class can be PAC learnt from strings of length at "
        "most n exactly when it can be PAC learnt from strings of one length.",
        headline="it is enough to learn each length alone",
    ),
    NumberedResult(
        "experiment",
        "Among uniform strings of n letters from an alphabet of s, about half hold a given word of "
        "⌈n/s⌉ letters. The paper's experiment chooses its targets for that reason.",
        headline="the experiment's labels are about even",
        title="Appendix D.3",
    ),
]

PAPER = Paper(
    "shuffle",
    "Learning Shuffle Ideals Under Restricted Distributions (Chen, NIPS 2014), appendix",
    claims=claims_of(__name__),
    results=_RESULTS,
    caveats=[
        "We have read only the appendix. Theorem 3 and Corollaries 1 and 2 are not in our copy, "
        "and are not checked.",
        "The query condition θ and all learners but Figure 2 are reconstructed from the proofs, so "
        "“as printed” means as the proofs describe them.",
    ],
)
