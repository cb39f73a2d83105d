"""Cases, checks and searches that the claims of several results share. No claim is made here."""
