"""“Learning Shuffle Ideals Under Restricted Distributions” (Chen, NIPS 2014), from its appendix."""

from limitcheck.spec.shuffle.distributions import IID, Markov, Product
from limitcheck.spec.shuffle.iid import iid_learner
from limitcheck.spec.shuffle.instances import ImpossibleCondition, Instance, Sample
from limitcheck.spec.shuffle.learning import Setting
from limitcheck.spec.shuffle.markov import markov_learner
from limitcheck.spec.shuffle.oracles import Oracle, shifting
from limitcheck.spec.shuffle.patterns import Pattern, match_index, matches, principal
from limitcheck.spec.shuffle.queries import Query
from limitcheck.spec.shuffle.skipping import tree_learner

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
    "Setting",
    "iid_learner",
    "markov_learner",
    "match_index",
    "matches",
    "principal",
    "shifting",
    "tree_learner",
]
