"""“Learning Shuffle Ideals Under Restricted Distributions” (Chen, NIPS 2014), from its appendix."""

from limitcheck.spec.shuffle.distributions import IID, Markov, Product
from limitcheck.spec.shuffle.instances import ImpossibleCondition, Instance, Sample
from limitcheck.spec.shuffle.oracles import Oracle, shifting
from limitcheck.spec.shuffle.patterns import Pattern, match_index, matches, principal
from limitcheck.spec.shuffle.queries import Query

__all__ = [
    "IID",
    "ImpossibleCondition",
    "Instance",
    "Markov",
    "Oracle",
    "Pattern",
    "Product",
    "Query",
    "Sample",
    "match_index",
    "matches",
    "principal",
    "shifting",
]
