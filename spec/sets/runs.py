from limitcheck.spec.sets.periodic import joined as joined
