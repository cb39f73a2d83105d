"""Learning shuffle ideals from data. These are measurements, not verdicts."""
