"""What the claims of several results share: their cases, searches and arguments."""
