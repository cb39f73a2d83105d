"""What is computed for each kind of class: NC_n, and the notions of generatability."""
