from limitcheck.spec.kinds.families.ceilings import is_ceiling as is_ceiling
