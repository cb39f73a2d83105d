"""How the nine notions of generatability are related. These results are ours, not the paper's."""
