"""One module for each question: its function, and the answer that the function returns."""
