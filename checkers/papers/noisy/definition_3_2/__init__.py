"""Definition 3.2: our closed form for NC_n of a finite class, and how witnesses behave."""
